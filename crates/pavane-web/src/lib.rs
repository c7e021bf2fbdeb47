//! What the page in `web/` can ask, with one module for each of its parts. It holds conversions only.
//!
//! Every function runs in a worker and keeps nothing between calls, so the page stops a search by
//! ending its worker. The types that cross over also reach TypeScript, through `tsify`.

mod dance;
mod fault;
mod host;
mod packing;
mod problem;
mod sudoku;
mod text;
mod wording;
