//! The JSON of f-puzzles, and the links that hold it. `docs/links.md` describes both.
//!
//! A `link` is JSON that `lz` has packed. `keys` says what each key stands for, to `read` and
//! `write` alike. Reading takes the `grid`, then the `clues`, and then looks among the `drawings`
//! for signs of a rule that no key states.

mod clues;
mod drawings;
mod grid;
mod keys;
pub mod link;
mod lz;
mod object;
mod read;
mod ruleset;
mod write;

pub use read::read;
pub use write::write;

/// A row and a column, from 0.
type Position = (usize, usize);

/// The sizes of grid that f-puzzles has.
const SIZES: std::ops::RangeInclusive<usize> = 3..=16;

/// A mark between each two neighbours of the largest grid makes 480.
const MOST_CONSTRAINTS: usize = 1000;
