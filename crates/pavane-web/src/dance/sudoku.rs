//! The dance of a Sudoku: the model of the empty grid, with the givens' options taken.

use pavane_puzzles::sudoku::{Puzzle, ReadError, Reader};
use serde::Serialize;
use tsify::Tsify;

use super::{Dance, DanceLimits};
use crate::fault::Fault;

/// Past this size, a cell's digits are too small to point at.
const LARGEST_SIZE: usize = 9;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DanceSudoku {
    size: usize,
    box_rows: usize,
    box_columns: usize,
    /// For each cell, its given or 0.
    givens: Vec<u8>,
    /// For each cell, the option of each digit.
    cells: Vec<Vec<usize>>,
}

pub fn dance(text: &str, limits: &DanceLimits) -> Result<Dance, Fault> {
    let mut reader = Reader::new(text.as_bytes());
    let entry = reader.single().map_err(|error| match error {
        ReadError::Malformed(remark) => remark.into(),
        other => Fault::new(other),
    })?;
    let puzzle = entry.puzzle();
    check(puzzle)?;

    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let empty = Puzzle::new(shape, &vec![0; shape.cell_count()]).map_err(Fault::new)?;
    let options_of = |cell| Vec::from_iter(cell * size..(cell + 1) * size);
    let cells = Vec::from_iter((0..shape.cell_count()).map(options_of));
    let taken = puzzle.givens().zip(&cells).filter(|&(given, _)| given > 0);
    let taken = taken.map(|(given, options)| options[usize::from(given) - 1]);
    let dance = Dance::of(&empty.model(), taken, limits)?;
    Ok(Dance {
        warnings: reader
            .take_warnings()
            .into_iter()
            .map(Fault::from)
            .collect(),
        sudoku: Some(DanceSudoku {
            size,
            box_rows: shape.box_rows(),
            box_columns: shape.box_columns(),
            givens: puzzle.givens().collect(),
            cells,
        }),
        ..dance
    })
}

fn check(puzzle: &Puzzle) -> Result<(), Fault> {
    let shape = puzzle.shape();
    let message = if shape.size() > LARGEST_SIZE {
        format!("this grid is {shape}, and the dance shows those up to 9×9")
    } else if !puzzle.rules().is_classic() {
        "this puzzle has extra rules, and the dance shows only the classic ones".into()
    } else if puzzle.has_pencil_marks() {
        "this puzzle has pencil marks, and the dance starts from givens alone".into()
    } else if let Some(clash) = puzzle.clashes().first() {
        format!("{} is given twice in {}", clash.value, clash.house)
    } else {
        return Ok(());
    };
    Err(Fault::new(message))
}
