//! Packing puzzles.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use pavane::BigUint;
use pavane_puzzles::packing::{self, Builder, Model, Puzzle};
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
pub struct Packing(Arc<Model>, Vec<String>);

impl Packing {
    fn checked<'a>(&self, options: &'a [usize]) -> PyResult<&'a [usize]> {
        match self.0.problem().query().force(options.iter().copied()) {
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
            let builder = Puzzle::builder().text(&text)?;
            let builder = size
                .iter()
                .try_fold(builder, |builder, size| builder.size(size))?;
            let builder = sets
                .iter()
                .try_fold(builder, |builder, sets| builder.pieces(sets))?;
            let builder = if partial {
                Builder::partial(builder)
            } else {
                builder
            };
            let puzzle = builder.build()?.leave(leave)?;
            let warnings = puzzle.warnings().iter().map(ToString::to_string).collect();
            puzzle.model().map(|model| Self(Arc::new(model), warnings))
        };
        run(py, Terms::default(), |_| build().map_err(bad_input))
    }

    fn warnings(&self) -> Vec<String> {
        self.1.clone()
    }

    fn problem(&self) -> Problem {
        Problem(Arc::new(self.0.problem().clone()))
    }

    fn board(&self) -> Picture {
        Picture(self.0.picture())
    }

    fn picture(&self, options: Vec<usize>) -> PyResult<Picture> {
        Ok(Picture(self.0.packing(self.checked(&options)?).picture()))
    }

    /// Whether the board is flat, and the pieces that some options place.
    fn placements(&self, options: Vec<usize>) -> PyResult<(bool, Vec<Placement>)> {
        let packing = self.0.packing(self.checked(&options)?);
        let own = packing
            .placements()
            .iter()
            .map(|own| (own.name().into(), own.option(), own.cells().collect()));
        Ok((packing.is_flat(), own.collect()))
    }

    /// The options of a solution that a hint shows, with the new one last.
    fn hint(&self, solution: Vec<usize>, known: Vec<usize>) -> PyResult<Option<Vec<usize>>> {
        let hint = self.0.hint(self.checked(&solution)?, &known);
        Ok(hint.map(|hint| hint.placements().iter().map(|own| own.option()).collect()))
    }

    fn count_classes(&self, py: Python, terms: Terms) -> PyResult<BigUint> {
        let model = Arc::clone(&self.0);
        run(py, terms, move |conditions| {
            Ok(model.classes(&conditions.query(model.problem())?).count()?)
        })
    }

    fn representatives(&self, terms: Terms) -> PyResult<Stream> {
        let model = Arc::clone(&self.0);
        Stream::start(terms, move |conditions, channel| {
            let query = channel.query(conditions, model.problem())?;
            let classes = model.classes(&query);
            channel.send_all(&query, |options| classes.is_representative(options))
        })
    }

    fn explain(&self, py: Python, terms: Terms) -> PyResult<Option<(String, Option<Picture>)>> {
        let model = Arc::clone(&self.0);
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
