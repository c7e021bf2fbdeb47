//! Where the solutions of a listing go, and what is left of it.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use crate::matrix::Piece;

/// Where one thread puts its solutions.
pub(crate) trait Sink: Send {
    /// Takes a solution. `Break` asks for the slice to end, though a few more may still come.
    fn accept(&mut self, chosen: &[u32]) -> ControlFlow<()>;

    /// Passes on the first `kept` solutions of the slice; a limit cuts off any others. `Break`
    /// ends the listing.
    fn flush(&mut self, kept: u64) -> ControlFlow<()>;
}

/// The sink that keeps nothing, for when the number of solutions is enough.
impl Sink for () {
    fn accept(&mut self, _: &[u32]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn flush(&mut self, _: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// The sink that keeps every solution.
#[derive(Default)]
pub(crate) struct Kept {
    pub solutions: Vec<Vec<u32>>,
    flushed: usize,
}

impl Sink for Kept {
    fn accept(&mut self, chosen: &[u32]) -> ControlFlow<()> {
        self.solutions.push(chosen.to_vec());
        ControlFlow::Continue(())
    }

    fn flush(&mut self, kept: u64) -> ControlFlow<()> {
        self.flushed += kept as usize;
        self.solutions.truncate(self.flushed);
        ControlFlow::Continue(())
    }
}

/// A listing between two rounds. Checkpoints store this, so its fields are fixed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rest {
    /// What is still to be listed.
    pub pieces: Vec<Piece>,
    /// How many solutions have been listed, and the ticks that it took.
    pub solutions: u64,
    pub work: u64,
}

impl Rest {
    pub fn new(pieces: Vec<Piece>) -> Self {
        Self {
            pieces,
            ..Self::default()
        }
    }
}
