//! What all the methods and threads of one question share while it runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use web_time::Instant;

use super::heartbeat::Heartbeat;
use super::memory::LEAST_FOR_TABLES;
use super::progress::Reporter;
use super::{Engine, Memory, Meter, Method, Progress, SLICE, Settings, Stop, Tuning};

/// A user who asks for one solution does not expect it to take gigabytes.
const MOST_BYTES_ON_THE_SIDE: usize = 1 << 28;

/// The limits of a running question, and its accounts of work and memory. Its clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Control {
    pub settings: Arc<Settings>,
    pub memory: Arc<Memory>,
    deadline: Option<Instant>,
    threads: usize,
    work: Arc<AtomicU64>,
    /// The work of the whole question, if this is for some work on the side of it.
    whole: Option<Arc<AtomicU64>>,
    reporter: Option<Arc<Reporter>>,
    heartbeat: Option<Arc<Heartbeat>>,
}

impl Control {
    /// Starts the clock for a question about a matrix of this size.
    pub fn start(settings: Settings, size: usize) -> Self {
        let (memory, threads) = Memory::new(settings.memory, settings.threads, size);
        let heartbeat = settings.progress.clone().map(Heartbeat::new);
        let reporter = heartbeat.as_ref().map(Heartbeat::relay).map(Reporter::new);
        Self {
            memory: Arc::new(memory),
            deadline: settings.deadline_from_now(),
            threads,
            work: Arc::default(),
            whole: None,
            reporter: reporter.map(Arc::new),
            heartbeat,
            settings: Arc::new(settings),
        }
    }

    /// For methods that run on one thread, beside those that the question is meant for. It has the
    /// same limits, but counts their work apart, gives them little memory and has no reports of its own.
    pub fn on_the_side(&self) -> Self {
        let bytes = (self.memory_per_thread() / 4).min(MOST_BYTES_ON_THE_SIDE);
        Self {
            memory: Arc::new(Memory::for_tables(Some(bytes))),
            threads: 1,
            work: Arc::default(),
            whole: Some(Arc::clone(self.whole.as_ref().unwrap_or(&self.work))),
            reporter: None,
            ..self.clone()
        }
    }

    /// The same question with what every run of it has: no engine named, one thread and the least memory.
    /// So its work takes the same steps in all of them.
    pub fn repeatable(&self) -> Self {
        let settings = Settings {
            engine: Engine::Auto,
            seed: None,
            ..Settings::clone(&self.settings)
        };
        Self {
            settings: Arc::new(settings),
            memory: Arc::new(Memory::for_tables(Some(LEAST_FOR_TABLES as usize))),
            threads: 1,
            ..self.clone()
        }
    }

    /// The reason to stop, if there is one. A [`Meter`] asks this as it counts.
    pub fn check(&self) -> Result<(), Stop> {
        let work = self.whole.as_ref().unwrap_or(&self.work);
        let checked = match self.settings.work_limit {
            Some(limit) if work.load(Relaxed) >= limit => Err(Stop::TimeLimit),
            _ => self.settings.cancel.check(self.deadline),
        };
        checked.inspect_err(|_| self.forget_answer())
    }

    /// A meter for one thread's work on a method.
    pub fn meter(&self, method: Method) -> Meter<'_> {
        Meter::new(self, method)
    }

    /// The ticks of all methods and threads. A meter that is in use may be a slice ahead of this.
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub(super) fn record(&self, method: Method, ticks: u64) {
        let own = self.work.fetch_add(ticks, Relaxed);
        let whole = self.whole.as_ref();
        let before = whole.map_or(own, |whole| whole.fetch_add(ticks, Relaxed));
        if let Some(stats) = &self.settings.stats {
            stats.record(method, ticks);
        }
        // A browser's clock is slow to read, so that is done once a slice.
        if let Some(heartbeat) = &self.heartbeat
            && ticks >= SLICE - before % SLICE
        {
            heartbeat.beat(before.saturating_add(ticks));
        }
    }

    /// Notes which method has settled the question, or the latest part of it.
    pub fn answered_by(&self, method: Method) {
        if let Some(stats) = &self.settings.stats {
            stats.set_answer(Some(method));
        }
    }

    /// The method that was last noted, if the caller keeps a record.
    pub fn answerer(&self) -> Option<Method> {
        self.settings.stats.as_ref()?.answerer()
    }

    /// Notes that nothing has settled the question: it has just begun, or has been stopped.
    pub fn forget_answer(&self) {
        if let Some(stats) = &self.settings.stats {
            stats.set_answer(None);
        }
    }

    pub fn tuning(&self) -> &Tuning {
        &self.settings.tuning
    }

    /// At least one, and no more than the memory has room for.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Each thread's part of the memory for tables, which is all there is unless that is bounded.
    pub fn memory_per_thread(&self) -> usize {
        self.memory.bound().unwrap_or(usize::MAX) / self.threads
    }

    /// Tells the caller how far the search has come, if it asked and a report is due; only then is
    /// `progress` called. Any thread may call this after each slice. The elapsed time and the
    /// work are filled in, and so is the time left if there is a share.
    pub fn report(&self, progress: impl FnOnce() -> Progress) {
        if let Some(reporter) = &self.reporter {
            reporter.send_if_due(|| self.with_work(progress()));
        }
    }

    /// Reports the state in which a search ends, due or not.
    pub fn report_last(&self, progress: Progress) {
        if let Some(reporter) = &self.reporter {
            reporter.send(self.with_work(progress));
        }
    }

    fn with_work(&self, progress: Progress) -> Progress {
        let work = progress.work.or(Some(self.work()));
        Progress { work, ..progress }
    }

    /// When the next report is due, if anyone is listening.
    pub fn next_report(&self) -> Option<Instant> {
        self.reporter.as_ref()?.due()
    }
}

#[cfg(test)]
impl Control {
    /// With exactly these bytes for tables, however few.
    pub fn with_memory(settings: Settings, bytes: usize) -> Self {
        let memory = Arc::new(Memory::for_tables(Some(bytes)));
        Self {
            memory,
            ..Self::start(settings, 0)
        }
    }
}

#[cfg(test)]
impl Default for Control {
    fn default() -> Self {
        Self::start(Settings::default(), 0)
    }
}
