//! Solutions and problems as text.

mod problem;
mod render;

pub use problem::{save_problem, write_problem};
pub use render::{Renderer, Style};
