//! `pavane verify`.

use crate::failure::{Failure, Status};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<Status, Failure> {
    Err(Failure::new("`verify` is not written yet"))
}
