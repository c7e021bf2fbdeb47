//! The solutions that every method and thread has found.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};

use crate::run::{Control, Method, lock};

/// Different solutions, in original option numbers.
pub(crate) type Found = Vec<Vec<u32>>;

/// Its clones are the same collector.
#[derive(Clone)]
pub(super) struct Collector {
    wanted: usize,
    found: Arc<Mutex<Found>>,
    /// The first method that made it complete, or showed that there are no more.
    settled_by: Arc<OnceLock<Method>>,
}

impl Collector {
    pub fn new(wanted: usize) -> Self {
        Self {
            wanted,
            found: Arc::default(),
            settled_by: Arc::default(),
        }
    }

    /// Breaks once there are enough.
    pub fn add(&self, mut solution: Vec<u32>) -> ControlFlow<()> {
        solution.sort_unstable();
        let mut found = lock(&self.found);
        if found.len() < self.wanted && !found.contains(&solution) {
            found.push(solution);
        }
        if found.len() < self.wanted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    pub fn settle(&self, method: Method) {
        self.settled_by.get_or_init(|| method);
    }

    pub fn found(&self) -> Found {
        lock(&self.found).clone()
    }

    /// The solutions once the turns are over. Unless a method has settled it, every piece of the
    /// listing is exhausted.
    pub fn finish(&self, control: &Control) -> Found {
        control.answered_by(self.settled_by.get().copied().unwrap_or(Method::Listing));
        self.found()
    }
}
