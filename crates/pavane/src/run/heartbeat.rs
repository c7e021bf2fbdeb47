//! Keeps reports coming from work that sends none of its own, or sends them seldom.
//!
//! A browser has no second thread to show that a search is alive, so the search itself must. All
//! work is counted, and the count is what drives this.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::{Callback, Progress, lock};

/// Well above the usual time between two reports, so that those are not repeated.
const LONGEST_SILENCE: Duration = Duration::from_millis(400);

/// Stands between a question and the caller's function, and repeats the latest report in a silence.
#[derive(Debug)]
pub(super) struct Heartbeat {
    callback: Callback<Progress>,
    started: Instant,
    latest: Mutex<Progress>,
}

impl Heartbeat {
    pub fn new(callback: Callback<Progress>) -> Arc<Self> {
        Arc::new(Self {
            callback,
            started: Instant::now(),
            latest: Mutex::default(),
        })
    }

    /// The function to send reports to, in place of the caller's.
    pub fn relay(self: &Arc<Self>) -> Callback<Progress> {
        let heartbeat = Arc::clone(self);
        Callback(Arc::new(move |progress| {
            let mut latest = lock(&heartbeat.latest);
            latest.clone_from(progress);
            (heartbeat.callback.0)(progress);
        }))
    }

    /// Repeats the latest report if it is old. Before the first, it reports the time and this work.
    pub fn beat(&self, work: u64) {
        if let Ok(mut latest) = self.latest.try_lock()
            && let elapsed = self.started.elapsed()
            && elapsed >= latest.elapsed + LONGEST_SILENCE
        {
            latest.elapsed = elapsed;
            (self.callback.0)(&Progress {
                work: latest.work.or(Some(work)),
                ..latest.clone()
            });
        }
    }
}
