//! Knuth's DLX text: a line of items, then a line for each option.

mod read;

pub(super) use read::read;
