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

pub use cheapest::Unproved;
pub use checkpoint::{Checkpoint, CheckpointError, CheckpointFault};
pub(crate) use control::{Callback, Control, SLICE};
pub use control::{Cancel, Progress};
pub use count::OptionCounts;
pub use estimate::{Estimate, Interval};
pub use first::Uniqueness;
pub use job::{Job, JobError};
pub use list::Solutions;
pub use outcome::{Outcome, Stop, Stopped};
pub use part::{BadPart, Part};
pub use query::{Query, UnknownOption};
pub use sample::Samples;
pub use simplify::Simplified;
pub use subtotal::{MergeError, Subtotal};
pub use symmetry::Symmetry;
