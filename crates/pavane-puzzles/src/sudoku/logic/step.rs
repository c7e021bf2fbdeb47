//! One deduction, as data and as a sentence.

use std::fmt;

use super::Technique;
pub(super) use crate::sudoku::relation::bits;

/// The values that some marks allow, from 1.
pub(in crate::sudoku) fn values(marks: u64) -> impl Iterator<Item = u8> {
    bits(marks).map(|bit| bit as u8 + 1)
}

/// One deduction. It displays as a sentence. Cells are numbered from 0, and values from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) cells: Vec<usize>,
    /// The cells of the houses that the sentence speaks of.
    pub(super) houses: Vec<Vec<usize>>,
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

    /// The houses in which the pattern is found, each as its cells.
    pub fn houses(&self) -> impl Iterator<Item = &[usize]> {
        self.houses.iter().map(Vec::as_slice)
    }

    /// The cell that it fills and the value, if it fills one.
    pub fn placement(&self) -> Option<(usize, u8)> {
        self.placement
    }

    /// The candidates that it removes, each a cell and a value.
    pub fn eliminations(&self) -> impl Iterator<Item = (usize, u8)> {
        let each = |&(cell, marks)| values(marks).map(move |value| (cell, value));
        self.losses.iter().flat_map(each)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.technique.to_string();
        let (first, rest) = name.split_at(1);
        write!(f, "{}{rest}: {}.", first.to_uppercase(), self.reason)
    }
}
