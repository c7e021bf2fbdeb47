//! A puzzle and a solved grid, as values without a spelling.

use std::fmt;

use super::{Alphabet, House, Shape};

/// The values that each cell may take. A cell with only one is a *given*.
///
/// It parses from text in any form that a [`Reader`](super::Reader) knows, and displays as one
/// line of givens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    shape: Shape,
    candidates: Vec<u64>,
}

/// Why some cells do not make a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There are too few cells or too many.
    #[error("a {shape} grid has {} cells, not {found}", shape.cell_count())]
    CellCount {
        /// The grid.
        shape: Shape,
        /// How many cells there were.
        found: usize,
    },
    /// A value is greater than the size of the grid.
    #[error("{} holds a value too large for a {shape} grid", shape.cell_name(*cell))]
    TooLarge {
        /// The grid.
        shape: Shape,
        /// The cell that holds the value.
        cell: usize,
    },
}

impl Puzzle {
    /// A puzzle from its cells in reading order: 0 for an empty one, otherwise a value from 1.
    pub fn new(shape: Shape, givens: &[u8]) -> Result<Self, PuzzleError> {
        let candidates = givens
            .iter()
            .enumerate()
            .map(|(cell, &value)| match usize::from(value) {
                0 => Ok(shape.every_value()),
                value if value <= shape.size() => Ok(1 << (value - 1)),
                _ => Err(PuzzleError::TooLarge { shape, cell }),
            });
        Self::with_candidates(shape, candidates.collect::<Result<_, _>>()?)
    }

    /// A pencil-mark puzzle, in which bit `v - 1` of a cell allows the value `v`.
    pub fn with_candidates(shape: Shape, candidates: Vec<u64>) -> Result<Self, PuzzleError> {
        if candidates.len() != shape.cell_count() {
            return Err(PuzzleError::CellCount {
                shape,
                found: candidates.len(),
            });
        }
        match candidates
            .iter()
            .position(|&marks| marks > shape.every_value())
        {
            Some(cell) => Err(PuzzleError::TooLarge { shape, cell }),
            None => Ok(Self { shape, candidates }),
        }
    }

    /// The proportions of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// For each cell, the values that it may take: bit `v - 1` allows the value `v`.
    pub fn candidates(&self) -> &[u64] {
        &self.candidates
    }

    /// For each cell, its given, or 0.
    pub fn givens(&self) -> impl ExactSizeIterator<Item = u8> + '_ {
        let given = |marks: &u64| {
            if marks.is_power_of_two() {
                marks.ilog2() as u8 + 1
            } else {
                0
            }
        };
        self.candidates.iter().map(given)
    }

    /// Whether the puzzle rules out more than its givens do.
    pub fn has_pencil_marks(&self) -> bool {
        let is_plain = |&marks: &u64| marks.is_power_of_two() || marks == self.shape.every_value();
        !self.candidates.iter().all(is_plain)
    }

    /// Each given that repeats an earlier one of its row, column or box.
    pub fn clashes(&self) -> Vec<Clash> {
        let size = self.shape.size();
        let mut holders = vec![None; 3 * size * size];
        let mut clashes: Vec<Clash> = Vec::new();
        for (cell, value) in self.givens().enumerate().filter(|&(_, value)| value != 0) {
            for house in self.shape.houses(cell) {
                let slot = self.shape.house_index(house) * size + usize::from(value) - 1;
                let cells = [*holders[slot].get_or_insert(cell), cell];
                // Two cells of one line may share a box as well.
                let named = clashes
                    .iter()
                    .rev()
                    .take(2)
                    .any(|clash| clash.cells == cells);
                if cells[0] != cell && !named {
                    clashes.push(Clash {
                        value,
                        house,
                        cells,
                    });
                }
            }
        }
        clashes
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Alphabet::usual(self.shape).line(self.givens()))
    }
}

/// A value that is given twice in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The value, from 1.
    pub value: u8,
    /// The house.
    pub house: House,
    /// The two cells that hold the value.
    pub cells: [usize; 2],
}

/// A solution: a value in every cell. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) shape: Shape,
    pub(super) values: Vec<u8>,
}

impl Grid {
    /// The proportions of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The value of each cell, from 1, in reading order.
    pub fn values(&self) -> &[u8] {
        &self.values
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Alphabet::usual(self.shape).line(self.values.iter().copied()))
    }
}
