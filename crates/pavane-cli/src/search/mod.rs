//! What every search shares: its flags, its limits, and what it says while it runs and stops.
//!
//! A command starts a [`Run`] from its flags before anything else, reads through it, asks it
//! for a query, and runs the question under [`Run::watch`].

mod display;
mod flags;
mod job;
mod outlet;
mod run;
mod seed;
mod watchdog;

pub use display::{grouped, span};
pub use flags::{Flags, Limits};
pub use job::JobFlags;
pub use run::Run;
pub use seed::Seed;
