//! `sudoku`.
