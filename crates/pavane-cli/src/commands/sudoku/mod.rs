//! `pavane sudoku`.

use crate::failure::{Failure, Status};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<Status, Failure> {
    Err(Failure::new("`sudoku` is not written yet"))
}
