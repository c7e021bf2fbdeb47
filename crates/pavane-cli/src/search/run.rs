//! One run of a command that searches, from its flags to its last words.

use std::io::{self, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use pavane::{Cancel, Problem, Query, Stats, Stop, Stopped, UnknownOption};

use super::display::{Display, Mode, percent, solutions};
use super::outlet::outlet;
use super::watchdog::{Watchdog, Watched, outcome};
use super::{Flags, grouped};
use crate::failure::{Failure, Status, note};
use crate::input::Input;
use crate::output::is_capable;

/// In a problem of this many entries, one pass to set up a search can outlast the time allowed for
/// stopping.
const LARGE: usize = 500_000;

/// Prints the statistics, if they were asked for, when it is dropped.
pub struct Run {
    flags: Flags,
    started: Instant,
    reading_took: OnceLock<Duration>,
    stats: Stats,
    pub(super) watchdog: Arc<Watchdog>,
}

impl Run {
    pub(super) fn start(flags: Flags) -> Result<Self, Failure> {
        let (limits, started) = (&flags.limits, Instant::now());
        let redraws = is_capable(&io::stderr());
        let mode = match (limits.no_progress, redraws, limits.progress) {
            (false, true, _) => Mode::Terminal,
            (false, false, true) => Mode::Log,
            _ => Mode::Silent,
        };
        let deadline = (limits.timeout).and_then(|timeout| started.checked_add(timeout));
        Ok(Self {
            watchdog: Watchdog::start(deadline, Display::new(mode))?,
            flags,
            started,
            reading_took: OnceLock::new(),
            stats: Stats::new(),
        })
    }

    /// Reads the problem. A stop meanwhile ends the process.
    pub fn read(&self, input: &Input) -> Result<Problem, Failure> {
        let problem = self.abandonable("reading the problem", || input.read())?;
        self.reading_took.get_or_init(|| self.started.elapsed());
        Ok(problem)
    }

    /// The same for input that is read bit by bit, between answers.
    pub fn abandonable_stream<R: Read>(&self, stream: R) -> impl Read + use<R> {
        Watched(stream, Arc::clone(&self.watchdog))
    }

    /// The query that the flags describe, with the time that is left as its limit.
    pub fn query<'a>(&self, problem: &'a Problem) -> Result<Query<'a>, Failure> {
        let Flags {
            force,
            forbid,
            memory,
            limits,
        } = &self.flags;
        let unknown = |flag, UnknownOption { option, count, .. }| {
            let number = option + 1;
            Failure::new(format!(
                "--{flag} {number}: the problem has {count} options"
            ))
        };
        let mut query = (problem.query().threads(limits.threads()))
            .engine(limits.engine())
            .cancel(&self.watchdog.cancel)
            .force(force.iter().copied())
            .map_err(|error| unknown("force", error))?
            .forbid(forbid.iter().copied())
            .map_err(|error| unknown("forbid", error))?;
        if let Some(bytes) = *memory {
            query = query.memory(bytes);
        }
        if let Some(deadline) = self.watchdog.deadline {
            let left = deadline.saturating_duration_since(Instant::now());
            query = query.time_limit(left).start_clock();
        }
        if limits.stats {
            query = query.stats(&self.stats);
        }
        let shown = limits.stats || self.watchdog.display.mode != Mode::Silent;
        if shown || problem.entry_count() >= LARGE {
            let watchdog = Arc::clone(&self.watchdog);
            query = query.progress(move |progress| watchdog.display.update(progress));
        }
        Ok(query)
    }

    /// Shows progress while `question` runs. It must print nothing, except through [`Self::outlet`].
    pub fn watch<T>(&self, question: impl FnOnce() -> T) -> T {
        self.watchdog.display.show();
        let answer = question();
        self.watchdog.display.hide();
        answer
    }

    /// As [`Run::watch`], for a question that has nothing to show after a stop but a tally. If
    /// the problem is so large that it is slow to stop, the process ends with the last one reported.
    pub fn watch_briskly<T>(&self, problem: &Problem, question: impl FnOnce() -> T) -> T {
        if problem.entry_count() >= LARGE && !self.watchdog.saving.load(Relaxed) {
            self.watch(|| self.abandonable("searching", question))
        } else {
            self.watch(question)
        }
    }

    /// Runs `wait`, which may block. A stop meanwhile soon ends the process, with its status and
    /// the words "Interrupted while `what`".
    pub fn abandonable<T>(&self, what: &'static str, wait: impl FnOnce() -> T) -> T {
        self.watchdog.abandonable(what, wait)
    }

    /// Standard output, for writes of whole solutions. It keeps clear of the progress display, and
    /// a slow reader cannot hold up a stop.
    pub fn outlet(&self) -> io::Result<impl Write + Send + '_> {
        outlet(&self.watchdog)
    }

    pub fn threads(&self) -> usize {
        self.flags.limits.threads()
    }

    /// The handle that a signal uses.
    pub fn cancel(&self) -> &Cancel {
        &self.watchdog.cancel
    }

    /// When the time is up.
    pub fn deadline(&self) -> Option<Instant> {
        self.watchdog.deadline
    }

    /// Says that the search was stopped, and gives the status to exit with.
    pub fn stopped(&self, reason: Stop) -> Status {
        self.announce(reason, None)
    }

    /// As [`Run::stopped`], with the number of solutions so far.
    pub fn stopped_after(&self, stopped: &Stopped) -> Status {
        self.announce(
            stopped.reason,
            Some(solutions(&stopped.tally).replace(',', "")),
        )
    }

    fn announce(&self, reason: Stop, tally: Option<String>) -> Status {
        let (words, status) = outcome(reason);
        let mut message = format!(
            "{words} after {:.1} s",
            self.started.elapsed().as_secs_f64()
        );
        message.extend(tally.map(|tally| format!(", with {tally} so far")));
        let share = self.watchdog.display.share();
        message.extend(share.map(|share| format!(" (by estimate, {} done)", percent(share))));
        note(message);
        status
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let limits = &self.flags.limits;
        if !limits.stats {
            return;
        }
        let (latest, reading) = (self.watchdog.display.latest(), self.reading_took.get());
        let searching = self.started.elapsed() - reading.copied().unwrap_or_default();
        let seconds = |time: &Duration| format!("{:.3} s", time.as_secs_f64());
        let rows = [
            ("engine", Some(limits.engine().to_string())),
            ("threads", Some(limits.threads().to_string())),
            ("reading", reading.map(seconds)),
            ("searching", Some(seconds(&searching))),
            (
                "work",
                (latest.work()).map(|work| format!("{} ticks", grouped(work))),
            ),
        ];
        for (name, value) in rows {
            if let Some(value) = value {
                note(format_args!("{name:<10} {value}"));
            }
        }
        for (method, ticks) in self.stats.methods() {
            let answered = self.stats.answered_by() == Some(method);
            let mark = if answered { ", answered" } else { "" };
            note(format_args!("{:<10} {method}: {} ticks{mark}", "method", grouped(ticks)));
        }
    }
}
