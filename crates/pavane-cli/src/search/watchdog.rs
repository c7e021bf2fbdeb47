//! Signals, and a thread that draws the progress and ends the process if it is stopped while it
//! waits for input or for a slow reader, where nothing else would notice.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pavane::{Cancel, Stop};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::display::Display;
use crate::failure::{Status, note};

/// The time between two looks at the signals and the clock.
const NAP: Duration = Duration::from_millis(10);

/// How long a stopped command may go on waiting, as for a reader to take the last solutions.
const GRACE: Duration = Duration::from_millis(40);

/// For the sake of a checkpoint it waits longer, until the reader has taken nothing for this long.
const STALLED: Duration = Duration::from_secs(1);

/// A second signal ends the process at once, but not this soon after the first: `timeout` and job
/// schedulers send one to the process and another to its group.
const ECHO: Duration = Duration::from_millis(500);

/// What the command is busy with and since when, if it may be abandoned there.
type Waiting = Option<(&'static str, Instant)>;

pub struct Watchdog {
    pub cancel: Cancel,
    pub deadline: Option<Instant>,
    pub display: Display,
    /// Whether there is a checkpoint, which can be saved only once the output is written.
    pub saving: AtomicBool,
    /// Whether some thread is waiting for more of the input, while others may be at work.
    pub reading: AtomicBool,
    impatient: Arc<AtomicBool>,
    waiting: Mutex<Waiting>,
}

impl Watchdog {
    pub fn start(deadline: Option<Instant>, display: Display) -> io::Result<Arc<Self>> {
        let signalled = Arc::new(AtomicBool::new(false));
        let watchdog = Arc::new(Self {
            cancel: Arc::clone(&signalled).into(),
            deadline,
            display,
            saving: AtomicBool::new(false),
            reading: AtomicBool::new(false),
            impatient: Arc::default(),
            waiting: Mutex::new(None),
        });
        for signal in [SIGINT, SIGTERM] {
            let status = Status::Interrupted as i32;
            flag::register_conditional_shutdown(signal, status, watchdog.impatient.clone())?;
            flag::register(signal, signalled.clone())?;
        }
        let own = Arc::clone(&watchdog);
        std::thread::Builder::new().spawn(move || own.run())?;
        Ok(watchdog)
    }

    /// Why the command must stop, if it must.
    pub fn stop(&self) -> Option<Stop> {
        if self.cancel.is_cancelled() {
            Some(Stop::Cancelled)
        } else {
            let late = (self.deadline).is_some_and(|deadline| Instant::now() >= deadline);
            late.then_some(Stop::TimeLimit)
        }
    }

    /// Runs `wait`, during which a stop ends the process, saying that it came while `what`.
    pub fn abandonable<T>(&self, what: &'static str, wait: impl FnOnce() -> T) -> T {
        self.during(Some((what, Instant::now())), wait)
    }

    /// Runs `write` to its end, even within something that may be abandoned.
    pub fn shielded<T>(&self, write: impl FnOnce() -> T) -> T {
        self.during(None, write)
    }

    fn during<T>(&self, waiting: Waiting, act: impl FnOnce() -> T) -> T {
        let outer = std::mem::replace(&mut *self.waiting(), waiting);
        let result = act();
        *self.waiting() = outer;
        result
    }

    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run(&self) -> ! {
        let mut stopped = None;
        loop {
            std::thread::sleep(NAP);
            let Some(stop) = self.stop() else {
                self.display.refresh();
                continue;
            };

            let since = stopped.get_or_insert_with(Instant::now).elapsed();
            self.impatient.store(since >= ECHO, Relaxed);
            // The lock is held to the end, so the command cannot go on to anything else.
            let reading =
                (self.reading.load(Relaxed)).then(|| ("waiting for input", Instant::now()));
            if let Some((what, begun)) = self.waiting().or(reading)
                && since >= GRACE
                && (!self.saving.load(Relaxed) || begun.elapsed() >= STALLED)
            {
                let (words, status) = outcome(stop);
                self.display.hide();
                let mut message = format!("{words} while {what}");
                let latest = self.display.latest();
                message.extend(
                    (latest.solutions())
                        .map(|tally| format!(", with at least {tally} solutions so far")),
                );
                note(message);
                std::process::exit(status as i32);
            }
        }
    }
}

/// A stream in whose reads, on whichever thread, a stop ends the process.
pub struct Watched<R>(pub R, pub Arc<Watchdog>);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.reading.store(true, Relaxed);
        let read = self.0.read(buffer);
        self.1.reading.store(false, Relaxed);
        read
    }
}

/// How to announce a stop, and the status to exit with.
pub fn outcome(stop: Stop) -> (&'static str, Status) {
    match stop {
        Stop::TimeLimit => ("Out of time", Status::OutOfTime),
        _ => ("Interrupted", Status::Interrupted),
    }
}
