//! One deduction, as data and as a sentence.

use std::fmt;

use super::Technique;
use super::board::values;

/// One deduction. It displays as a sentence. Cells are numbered from 0, and values from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) cells: Vec<usize>,
    pub(super) placement: Option<(usize, u8)>,
    /// Cells, each with the candidates that it loses.
    pub(super) losses: Vec<(usize, u64)>,
    /// What follows the name of the technique.
    pub(super) reason: String,
}

impl Step {
    /// The technique.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The cells that make up the pattern.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The cell that it fills and the value, if it fills one.
    pub fn placement(&self) -> Option<(usize, u8)> {
        self.placement
    }

    /// The candidates that it removes, each a cell and a value.
    pub fn eliminations(&self) -> impl Iterator<Item = (usize, u8)> {
        (self.losses.iter())
            .flat_map(|&(cell, marks)| values(marks).map(move |value| (cell, value)))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.technique.to_string();
        write!(
            f,
            "{}{}: {}.",
            name[..1].to_uppercase(),
            &name[1..],
            self.reason
        )
    }
}
