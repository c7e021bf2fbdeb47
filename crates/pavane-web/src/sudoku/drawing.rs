//! The constraints of a puzzle and their pictures, in terms of SVG. Lengths are in cells.

use std::fmt::Write;

use pavane_puzzles::sudoku::drawing::{Drawing, Element, Form};
use pavane_puzzles::sudoku::{ConstraintKind, Entry};
use serde::Serialize;
use tsify::Tsify;

use crate::fault::Fault;

/// Constraints can be any number. This lets them cover the largest grid twice.
const MOST_CELLS: usize = 8192;

#[derive(Serialize, Tsify)]
pub struct SudokuDrawing {
    constraints: Vec<SudokuConstraint>,
    elements: Vec<SudokuElement>,
    /// How far the clues outside the grid reach.
    margin: f32,
    /// For a key: the name of a kind in the puzzle, and a sample that is two cells wide.
    samples: Vec<(String, Vec<SudokuElement>)>,
}

#[derive(Serialize, Tsify)]
pub struct SudokuConstraint {
    kind: String,
    /// Its line in a rule file.
    text: String,
    numbers: Vec<usize>,
    /// Rows and columns, from 0.
    cells: Vec<(usize, usize)>,
    /// The centre of its symbol, across and down, if that is not in a cell.
    spot: Option<(f32, f32)>,
}

#[derive(Serialize, Tsify)]
pub struct SudokuElement {
    /// The number of its constraint.
    owner: usize,
    #[tsify(type = r#""Shade" | "Parity" | "Band" | "Line" | "Symbol""#)]
    layer: String,
    ink: String,
    form: SudokuForm,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum SudokuForm {
    Lines {
        path: String,
        width: f32,
        dash: Option<f32>,
    },
    Area {
        path: String,
    },
    Text {
        text: String,
        x: f32,
        y: f32,
        size: f32,
    },
}

impl SudokuDrawing {
    pub fn new(entry: &Entry) -> Result<Self, Fault> {
        let constraints = entry.puzzle().constraints();
        let parts = constraints.iter().flat_map(|own| own.parts());
        if parts.map(Vec::len).sum::<usize>() > MOST_CELLS {
            return Err(Fault::new(format!(
                "the page draws cages and other constraints of up to {MOST_CELLS} cells in all"
            )));
        }
        let drawing = Drawing::new(entry);
        let listed = drawing.constraints.iter().zip(drawing.spots);
        let listed = listed.map(|(constraint, spot)| SudokuConstraint {
            kind: constraint.kind().to_string(),
            text: constraint.to_string(),
            numbers: constraint.numbers().to_vec(),
            cells: constraint.parts().concat(),
            spot: spot.map(|[x, y]| (x, y)),
        });
        let is_used = |&kind: &_| constraints.iter().any(|own| own.kind() == kind);
        let sample =
            |kind: ConstraintKind| Some((kind.to_string(), elements(Drawing::sample(kind)?)));
        Ok(Self {
            constraints: listed.collect(),
            elements: elements(drawing.elements),
            margin: drawing.margin,
            samples: Vec::from_iter(ConstraintKind::all().filter(is_used).filter_map(sample)),
        })
    }
}

fn elements(elements: Vec<Element>) -> Vec<SudokuElement> {
    let converted = |element: Element| SudokuElement {
        owner: element.owner,
        layer: format!("{:?}", element.layer),
        ink: format!("{:?}", element.ink),
        form: match element.form {
            Form::Lines { lines, width, dash } => {
                let path = path(&mut lines.iter().map(|ends| &ends[..]));
                SudokuForm::Lines { path, width, dash }
            }
            Form::Area(polygons) => SudokuForm::Area {
                path: path(&mut polygons.iter().map(Vec::as_slice)),
            },
            Form::Text {
                text,
                at: [x, y],
                size,
            } => SudokuForm::Text { text, x, y, size },
        },
    };
    elements.into_iter().map(converted).collect()
}

/// After a move, each further point is a line to it.
fn path(runs: &mut dyn Iterator<Item = &[[f32; 2]]>) -> String {
    let mut path = String::new();
    for points in runs {
        path.push('M');
        for &length in points.as_flattened() {
            write!(path, "{:.3} ", f64::from(length)).expect("a string takes any text");
        }
    }
    path
}
