//! Puzzles on top of the [`pavane`] exact cover solver.

pub mod sudoku;
