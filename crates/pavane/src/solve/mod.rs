//! The public questions, one a file, and the limits that they run under.

mod cheapest;
mod checkpoint;
mod control;
mod count;
mod estimate;
mod explain;
mod first;
mod list;
mod outcome;
mod part;
mod query;
mod sample;
mod simplify;
mod symmetry;

pub use cheapest::*;
pub use checkpoint::*;
pub use control::*;
pub use count::*;
pub use estimate::*;
pub use explain::*;
pub use first::*;
pub use list::*;
pub use outcome::*;
pub use part::*;
pub use query::*;
pub use sample::*;
pub use simplify::*;
pub use symmetry::*;
