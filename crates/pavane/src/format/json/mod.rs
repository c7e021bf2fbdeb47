//! The JSON form, which spells every problem. `docs/problem.schema.json` is its schema.

mod read;
mod write;

pub(super) use read::{read, resembles};
pub(super) use write::write;

/// The newest version of the form. Every earlier one must stay readable. Version 2 added
/// weights, and `null` for an open upper bound.
const VERSION: u32 = 2;
