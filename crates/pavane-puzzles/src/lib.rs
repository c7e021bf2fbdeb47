//! Puzzles on top of the [`pavane`] exact cover solver: [`sudoku`] and [`packing`].

pub mod packing;
pub mod sudoku;

mod canvas;
mod input;
mod picture;
mod space;

pub use input::InputError;
