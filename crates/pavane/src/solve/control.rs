//! How running code learns that it must stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::Stop;

/// Ticks of work between two calls of [`Control::check`]: a millisecond or two.
pub(crate) const SLICE: u64 = 1 << 20;

/// A handle that stops searches from another thread. Its clones are the same handle.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this handle, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The limits of one question while it runs. The default has none, and one thread.
#[derive(Clone, Debug, Default)]
pub(crate) struct Control {
    pub(super) deadline: Option<Instant>,
    pub(super) cancel: Option<Cancel>,
    pub(super) threads: usize,
}

impl Control {
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            Err(Stop::TimeLimit)
        } else {
            Ok(())
        }
    }

    pub fn threads(&self) -> usize {
        self.threads.max(1)
    }
}
