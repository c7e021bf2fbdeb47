//! Sudoku through its public interface.

mod batches;
mod counting;
mod doubts;
mod forms;
mod generating;
mod grading;
mod printing;
mod published;
mod reading;
mod samples;
mod solving;
mod variants;
