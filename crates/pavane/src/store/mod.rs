//! What a long search keeps on disk: checkpoints, the file of solutions that goes with one, and the
//! fingerprints that tie them to their search.

mod checkpoint;
mod file;
mod identity;
mod journal;
mod part;
mod replace;
mod solutions;
mod subtotal;

pub use checkpoint::{Checkpoint, CheckpointError, CheckpointFault};
pub(crate) use identity::Identity;
pub(crate) use journal::Journal;
pub use part::{BadPart, Part};
pub use replace::replace_file;
pub(crate) use solutions::{ManagedFile, Mark};
pub use subtotal::{MergeError, Subtotal};
