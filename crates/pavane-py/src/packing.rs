//! Packing puzzles.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use pavane::BigUint;
use pavane_puzzles::packing::{self, Model, Puzzle};
use pyo3::prelude::*;

use crate::failure::{bad_input, unreadable};
use crate::problem::Problem;
use crate::stream::Stream;
use crate::task::{Terms, run};

/// The name of a piece, its option, and the layer, row and column of each of its cells.
type Placement = (String, usize, Vec<[usize; 3]>);

#[pyclass(frozen, module = "pavane._native")]
pub struct Picture(packing::Picture);

#[pymethods]
impl Picture {
    fn text(&self) -> String {
        self.0.text(false)
    }

    fn svg(&self) -> String {
        self.0.svg()
    }
}

#[pyclass(frozen, module = "pavane._native")]
pub struct Packing {
    model: Arc<Model>,
    warnings: Vec<String>,
}

impl Packing {
    fn checked<'a>(&self, options: &'a [usize]) -> PyResult<&'a [usize]> {
        match self.model.problem().query().force(options.iter().copied()) {
            Ok(_) => Ok(options),
            Err(error) => Err(bad_input(error).into()),
        }
    }
}

#[pymethods]
impl Packing {
    #[new]
    fn new(
        py: Python,
        text: String,
        size: Option<String>,
        sets: Vec<String>,
        leave: Vec<String>,
        partial: bool,
    ) -> PyResult<Self> {
        let build = move || {
            let mut builder = Puzzle::builder().text(&text)?;
            if let Some(size) = size {
                builder = builder.size(&size)?;
            }
            for sets in &sets {
                builder = builder.pieces(sets)?;
            }
            if partial {
                builder = builder.partial();
            }
            let puzzle = builder.build()?.leave(leave)?;
            let warnings = puzzle.warnings().iter().map(ToString::to_string).collect();
            let model = puzzle.model().map(Arc::new);
            model.map(|model| Self { model, warnings })
        };
        run(py, Terms::default(), |_| build().map_err(bad_input))
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn problem(&self) -> Problem {
        Problem(Arc::new(self.model.problem().clone()))
    }

    fn board(&self) -> Picture {
        Picture(self.model.picture())
    }

    fn picture(&self, options: Vec<usize>) -> PyResult<Picture> {
        Ok(Picture(
            self.model.packing(self.checked(&options)?).picture(),
        ))
    }

    /// Whether the board is flat, and the pieces that some options place.
    fn placements(&self, options: Vec<usize>) -> PyResult<(bool, Vec<Placement>)> {
        let packing = self.model.packing(self.checked(&options)?);
        let own = packing
            .placements()
            .iter()
            .map(|own| (own.name().into(), own.option(), own.cells().collect()));
        Ok((packing.is_flat(), own.collect()))
    }

    /// The options of a solution that a hint shows, with the new one last.
    fn hint(&self, solution: Vec<usize>, known: Vec<usize>) -> PyResult<Option<Vec<usize>>> {
        let hint = self.model.hint(self.checked(&solution)?, &known);
        Ok(hint.map(|hint| hint.placements().iter().map(|own| own.option()).collect()))
    }

    fn count_classes(&self, py: Python, terms: Terms) -> PyResult<BigUint> {
        let model = Arc::clone(&self.model);
        run(py, terms, move |conditions| {
            Ok(model.classes(&conditions.query(model.problem())?).count()?)
        })
    }

    fn representatives(&self, terms: Terms) -> PyResult<Stream> {
        let model = Arc::clone(&self.model);
        Stream::start(terms, move |conditions, channel| {
            let query = channel.query(conditions, model.problem())?;
            let classes = model.classes(&query);
            channel.send_all(&query, |options| classes.is_representative(options))
        })
    }

    fn explain(&self, py: Python, terms: Terms) -> PyResult<Option<(String, Option<Picture>)>> {
        let model = Arc::clone(&self.model);
        let obstacle = run(py, terms, move |conditions| {
            Ok(model.explain(&conditions.query(model.problem())?)?)
        })?;
        Ok(obstacle.map(|own| (own.to_string(), own.picture().cloned().map(Picture))))
    }
}

/// The text of a puzzle file.
#[pyfunction]
pub fn read_text(path: PathBuf) -> PyResult<String> {
    File::open(&path)
        .and_then(Puzzle::read_text)
        .map_err(|error| unreadable(&path, error))
}
