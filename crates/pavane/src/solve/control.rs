//! How running code learns that it must stop, and how it says how far it has come.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::Stop;

/// Ticks of work between two calls of [`Control::check`]: a millisecond or two.
pub(crate) const SLICE: u64 = 1 << 20;

/// The time between two reports: often enough to look alive, seldom enough to cost nothing.
const REPORT_EVERY: Duration = Duration::from_millis(250);

/// A handle that stops searches from another thread. Its clones are the same handle.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    parent: Option<Arc<Cancel>>,
}

impl Cancel {
    /// A handle that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new handle that is cancelled whenever this one is. Cancelling it leaves this one alone.
    #[must_use]
    pub fn child(&self) -> Self {
        Self {
            flag: Arc::default(),
            parent: Some(Arc::new(self.clone())),
        }
    }

    /// Stops every search that has this handle, now and later.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.parent.as_deref().is_some_and(Self::is_cancelled)
    }

    /// The reason why a search with this handle and this deadline must stop now, if there is one.
    pub fn check(&self, deadline: Option<Instant>) -> Result<(), Stop> {
        if self.is_cancelled() {
            Err(Stop::Cancelled)
        } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::TimeLimit)
        } else {
            Ok(())
        }
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    /// A handle that is used by setting `flag`, as a signal handler can.
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, parent: None }
    }
}

/// How far a search has come. Each question fills in what it knows.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(crate) elapsed: Duration,
    pub(crate) solutions: Option<BigUint>,
    pub(crate) share: Option<f64>,
    pub(crate) time_left: Option<Duration>,
    pub(crate) work: Option<u64>,
    pub(crate) best_cost: Option<i128>,
    pub(crate) cost_bound: Option<i128>,
}

impl Progress {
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

    /// The work that a listing has done, in ticks, which are counted rather than timed.
    pub fn work(&self) -> Option<u64> {
        self.work
    }

    /// The cost of the cheapest solution so far.
    pub fn best_cost(&self) -> Option<i128> {
        self.best_cost
    }

    /// A cost that no solution is below.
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
    pub fn new(callback: Callback<Progress>) -> Arc<Self> {
        let started = Instant::now();
        Arc::new(Self {
            callback,
            started,
            due: Mutex::new(started + REPORT_EVERY),
            first_share: OnceLock::new(),
        })
    }

    fn send(&self, mut progress: Progress) {
        progress.elapsed = self.started.elapsed();
        if let (None, Some(share)) = (progress.time_left, progress.share) {
            let (first, then) = *self.first_share.get_or_init(|| (share, progress.elapsed));
            let pace = progress.elapsed.saturating_sub(then).as_secs_f64() / (share - first);
            progress.time_left = Duration::try_from_secs_f64(pace * (1.0 - share)).ok();
        }
        (self.callback.0)(&progress);
    }
}

/// The limits of one question while it runs. The default has none, and one thread.
#[derive(Clone, Debug, Default)]
pub(crate) struct Control {
    pub(super) deadline: Option<Instant>,
    pub(super) cancel: Cancel,
    pub(super) threads: usize,
    pub(super) reporter: Option<Arc<Reporter>>,
}

impl Control {
    pub fn check(&self) -> Result<(), Stop> {
        self.cancel.check(self.deadline)
    }

    pub fn threads(&self) -> usize {
        self.threads.max(1)
    }

    /// Tells the caller how far the search has come, if it asked and a report is due; only then is
    /// `progress` called. Any thread may call this after each slice. The elapsed time is filled
    /// in, and so is the time left if there is a share.
    pub fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(reporter) = &self.reporter
            && let Ok(mut due) = reporter.due.try_lock()
            && Instant::now() >= *due
        {
            reporter.send(progress());
            *due = Instant::now() + REPORT_EVERY;
        }
    }

    /// Reports the state in which a search ends, due or not.
    pub fn report_last(&self, progress: Progress) {
        if let Some(reporter) = &self.reporter {
            reporter.send(progress);
        }
    }

    /// When the next report is due, if anyone is listening.
    pub fn next_report(&self) -> Option<Instant> {
        Some(*self.reporter.as_ref()?.due.lock().ok()?)
    }
}
