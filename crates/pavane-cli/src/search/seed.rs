//! The flag that makes a random choice repeatable.

use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

use crate::failure::note;

#[derive(clap::Args)]
#[group(skip)]
pub struct Seed {
    /// The same seed gives the same output [default: a new one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[arg(skip)]
    drawn: OnceLock<u64>,
}

impl Seed {
    pub fn value(&self) -> u64 {
        let draw = || *self.drawn.get_or_init(|| RandomState::new().hash_one(()));
        self.seed.unwrap_or_else(draw)
    }

    /// Tells the user how to get the same again, unless they know.
    pub fn report(&self) {
        if self.seed.is_none() {
            note(format_args!("Drawn with --seed {}", self.value()));
        }
    }
}
