//! The `pavane` command.

fn main() {}
