//! Pieces of work, and what is built on them: threads, checkpoints, parts and estimates.

mod gauge;
mod identity;
mod journal;
mod listing;
mod lot;
mod magnitude;
mod piece;
mod pool;
mod probe;
mod split;
mod store;
mod survey;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod walk;

pub(crate) use gauge::Gauge;
pub(crate) use identity::Identity;
pub(crate) use journal::Journal;
pub(crate) use listing::{Listing, Rest, Sink};
pub use magnitude::Magnitude;
pub(crate) use piece::Piece;
pub(crate) use pool::{Pool, Worker};
pub(crate) use probe::Prober;
pub(crate) use split::pieces_of;
pub(crate) use survey::{Survey, Surveyed, Totals};
pub(crate) use text::{ManagedFile, Mark, Text};
pub(crate) use walk::{Walk, whole_search};
