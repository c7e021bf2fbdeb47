//! The planner and the runtime as a whole, through the public questions.

mod memory;
mod stops;
mod trace;
mod tunings;
