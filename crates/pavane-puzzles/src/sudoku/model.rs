//! Sudoku as exact cover.
//!
//! An option puts one value in one cell, and holds four items: the cell is filled, and its row,
//! its column and its box have that value. In a grid of size n, the option for the value v in the
//! cell c has the number `c·n + v − 1`.

use pavane::{BuildError, Problem};

use super::{Grid, Puzzle, Shape};

/// The secondary item that stands in an option that would otherwise be empty.
const FILLER: &str = "never";

impl Puzzle {
    /// The puzzle as an exact cover problem: for 9×9, 324 items and 729 options.
    ///
    /// The items say that a cell is filled (`r1c2`), and that a row, a column or a box has a value
    /// (`r1#5`, `c2#5`, `b1#5`), in that order. The option that puts the value v in the cell c has
    /// the number `c·size + v − 1`. If the puzzle rules that out, the option is empty.
    pub fn model(&self) -> Problem {
        build(self.shape(), self.candidates(), None)
    }

    /// As [`model`](Self::model), for formats that cannot spell an empty option: such an option
    /// holds the secondary item `never` instead, and is never chosen either.
    pub fn padded_model(&self) -> Problem {
        let is_open = |&marks: &u64| marks == self.shape().every_value();
        let filler = (!self.candidates().iter().all(is_open)).then_some(FILLER);
        build(self.shape(), self.candidates(), filler)
    }

    /// The options that the givens take, and those that the other pencil marks rule out.
    pub(super) fn decisions(&self) -> (Vec<usize>, Vec<usize>) {
        let size = self.shape().size();
        let (mut forced, mut forbidden) = (Vec::new(), Vec::new());
        for (cell, &marks) in self.candidates().iter().enumerate() {
            if marks.is_power_of_two() {
                forced.push(cell * size + marks.ilog2() as usize);
            } else {
                let unmarked = (0..size).filter(|bit| marks >> bit & 1 == 0);
                forbidden.extend(unmarked.map(|bit| cell * size + bit));
            }
        }
        (forced, forbidden)
    }
}

impl Grid {
    /// The grid that these options of the model fill.
    pub(super) fn from_options(shape: Shape, options: &[usize]) -> Self {
        let mut values = vec![0; shape.cell_count()];
        for option in options {
            values[option / shape.size()] = (option % shape.size()) as u8 + 1;
        }
        Self { shape, values }
    }
}

/// The model of the empty grid, which serves every puzzle of its shape.
pub(super) fn of_empty_grid(shape: Shape) -> Problem {
    build(shape, &vec![shape.every_value(); shape.cell_count()], None)
}

fn build(shape: Shape, candidates: &[u64], filler: Option<&str>) -> Problem {
    let (size, cells) = (shape.size(), shape.cell_count());
    let attempt = || -> Result<Problem, BuildError> {
        let mut builder = Problem::builder();
        for cell in 0..cells {
            builder.primary(shape.cell_name(cell))?;
        }
        for kind in ['r', 'c', 'b'] {
            for pair in 0..cells {
                builder.primary(format!("{kind}{}#{}", pair / size + 1, pair % size + 1))?;
            }
        }
        let filler = filler.map(|name| builder.secondary(name)).transpose()?;
        for (cell, marks) in candidates.iter().enumerate() {
            let [row, column, block] = shape
                .houses(cell)
                .map(|house| cells + shape.house_index(house) * size);
            for bit in 0..size {
                if marks >> bit & 1 == 1 {
                    builder.option([cell, row + bit, column + bit, block + bit])?;
                } else {
                    builder.option(filler)?;
                }
            }
        }
        Ok(builder.build())
    };
    attempt().expect("the items have distinct names, and each option has distinct items")
}
