//! Sudoku through its public interface.

mod batches;
mod reading;
mod samples;
mod solving;
