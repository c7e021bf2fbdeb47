//! Knuth's DLX text: a line of items, then a line for each option.

mod read;
mod write;

pub(super) use read::{add_option, declare_items, opens, read};
pub(super) use write::write;
