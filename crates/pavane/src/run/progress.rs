//! Reports of how far a search has come.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;

/// The time between two reports: often enough to look alive, seldom enough to cost nothing.
const REPORT_EVERY: Duration = Duration::from_millis(250);

/// How far a search has come. Each question fills in what it knows.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(crate) elapsed: Duration,
    pub(crate) solutions: Option<BigUint>,
    pub(crate) share: Option<f64>,
    pub(crate) time_left: Option<Duration>,
    pub(crate) work: Option<u64>,
    pub(crate) best_cost: Option<i128>,
    pub(crate) best_options: Option<Vec<usize>>,
    pub(crate) cost_bound: Option<i128>,
    pub(crate) maximises: bool,
}

impl Progress {
    /// For a search outside this crate, which knows only how many solutions it has listed.
    #[doc(hidden)]
    pub fn of_listing(elapsed: Duration, solutions: u64) -> Self {
        Self {
            elapsed,
            solutions: Some(solutions.into()),
            ..Self::default()
        }
    }

    /// The time since the question was asked.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How many solutions there have been, those from before a checkpoint included.
    pub fn solutions(&self) -> Option<&BigUint> {
        self.solutions.as_ref()
    }

    /// The estimated share of the work that is done, from 0 to 1. It falls when the estimate grows.
    pub fn share(&self) -> Option<f64> {
        self.share
    }

    /// The estimated time to the end, unless that is unknown or too long for a [`Duration`].
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// The work so far, in ticks, which are counted rather than timed.
    pub fn work(&self) -> Option<u64> {
        self.work
    }

    /// The cost of the best solution so far.
    pub fn best_cost(&self) -> Option<i128> {
        self.best_cost
    }

    /// The options of the best solution so far, in ascending order, if the method tells them.
    pub fn best_options(&self) -> Option<&[usize]> {
        self.best_options.as_deref()
    }

    /// Whether the best solution is the dearest, rather than the cheapest.
    pub fn maximises(&self) -> bool {
        self.maximises
    }

    /// A cost that no solution is below, or above if the search [maximises](Self::maximises).
    pub fn cost_bound(&self) -> Option<i128> {
        self.cost_bound
    }
}

/// A caller's function that wants to hear of something.
pub(crate) struct Callback<T>(pub Arc<dyn Fn(&T) + Send + Sync>);

impl<T> Clone for Callback<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Callback<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}

/// Spaces out the reports of one question.
#[derive(Debug)]
pub(super) struct Reporter {
    callback: Callback<Progress>,
    started: Instant,
    due: Mutex<Instant>,
    /// The first share that was reported, and when. A resumed search does not start from 0.
    first_share: OnceLock<(f64, Duration)>,
}

impl Reporter {
    pub fn new(callback: Callback<Progress>) -> Self {
        let started = Instant::now();
        Self {
            callback,
            started,
            due: Mutex::new(started + REPORT_EVERY),
            first_share: OnceLock::new(),
        }
    }

    pub fn due(&self) -> Option<Instant> {
        Some(*self.due.lock().ok()?)
    }

    /// Does nothing while another thread is reporting.
    pub fn send_if_due(&self, progress: impl FnOnce() -> Progress) {
        if let Ok(mut due) = self.due.try_lock()
            && Instant::now() >= *due
        {
            self.send(progress());
            *due = Instant::now() + REPORT_EVERY;
        }
    }

    pub fn send(&self, mut progress: Progress) {
        progress.elapsed = self.started.elapsed();
        if let (None, Some(share)) = (progress.time_left, progress.share) {
            let (first, then) = *self.first_share.get_or_init(|| (share, progress.elapsed));
            let pace = progress.elapsed.saturating_sub(then).as_secs_f64() / (share - first);
            progress.time_left = Duration::try_from_secs_f64(pace * (1.0 - share)).ok();
        }
        (self.callback.0)(&progress);
    }
}
