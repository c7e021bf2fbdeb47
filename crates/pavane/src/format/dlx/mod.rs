//! Knuth's DLX text: a line of items, then a line for each option.

mod read;
mod short;
mod write;

pub(super) use read::{is_comment, opens, read, read_lines};
pub(super) use write::write;
