//! The public questions, one a file, and the limits that they run under.

mod cheapest;
mod checkpoint;
mod control;
mod count;
mod estimate;
mod explain;
mod first;
mod job;
mod list;
mod outcome;
mod part;
mod query;
mod sample;
mod simplify;
mod subtotal;
mod symmetry;

pub use cheapest::*;
pub use checkpoint::*;
pub use control::*;
pub use count::*;
pub use estimate::*;
pub use explain::*;
pub use first::*;
pub use job::*;
pub use list::*;
pub use outcome::*;
pub use part::*;
pub use query::*;
pub use sample::*;
pub use simplify::*;
pub use subtotal::*;
pub use symmetry::*;
