//! Sudoku through its public interface.

mod batches;
mod counting;
mod doubts;
mod forms;
mod generating;
mod grading;
mod links;
mod playing;
mod printing;
mod published;
mod reading;
mod samples;
mod saved;
mod solving;
mod strays;
mod variants;
mod writing;
