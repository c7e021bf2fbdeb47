//! Solutions and problems as text.

mod file;
mod problem;
mod render;
mod sort;
mod terminal;

pub use file::save;
pub use problem::{save_problem, write_problem};
pub use render::{Renderer, Style, TextOrJson, total_cost};
pub use terminal::{is_capable, is_coloured};
