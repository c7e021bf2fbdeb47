//! How far a batch has come: a bar at a terminal, and a line now and then in a log.

use std::io::{self, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use pavane_puzzles::sudoku::Summary;

use crate::failure::note;
use crate::output::is_capable;
use crate::search::{Limits, grouped};

/// A batch that is over sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(500);

/// The time between two drawings of the bar.
const REDRAW: Duration = Duration::from_millis(200);

const SPINNER: &str = "{spinner} {msg}, {elapsed} so far";
const BAR: &str = "{wide_bar} {percent:>3}%  {msg}, about {eta} left";

/// How much of the input has been read, as it is stored and as text: gzip and UTF-16 part the two.
pub struct Position {
    stored: Arc<AtomicU64>,
    decoded: Arc<AtomicU64>,
    /// `None` for a stream.
    length: Option<u64>,
}

impl Position {
    pub fn new(length: Option<u64>) -> Self {
        Self {
            stored: Arc::default(),
            decoded: Arc::default(),
            length,
        }
    }

    pub fn meter_stored<R>(&self, stream: R) -> Metered<R> {
        Metered(stream, Arc::clone(&self.stored))
    }

    pub fn meter_decoded<R>(&self, stream: R) -> Metered<R> {
        Metered(stream, Arc::clone(&self.decoded))
    }

    /// The stored bytes that stand for so many bytes of text.
    fn stored_for(&self, text: u64) -> u64 {
        let ratio = self.stored.load(Relaxed) as f64 / self.decoded.load(Relaxed) as f64;
        (text as f64 * ratio) as u64
    }
}

/// A stream that counts its bytes.
pub struct Metered<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}

pub struct Progress {
    position: Position,
    started: Instant,
    bar: Option<ProgressBar>,
    /// When the log gets its next line, if there is a log.
    next_line: Option<Duration>,
}

impl Progress {
    pub fn new(limits: &Limits, position: Position) -> Self {
        let redraws = is_capable(&io::stderr());
        // A bar would get in a typist's way.
        let is_typed = position.length.is_none() && io::stdin().is_terminal();
        let bar =
            (redraws && !limits.no_progress && (limits.progress || !is_typed)).then(delayed_bar);
        let next_line = (limits.progress && !redraws).then_some(DELAY);
        Self {
            position,
            started: Instant::now(),
            bar,
            next_line,
        }
    }

    pub fn update(&mut self, summary: &Summary) {
        let elapsed = self.started.elapsed();
        let tally = || {
            let rate = summary.puzzles as f64 / elapsed.as_secs_f64();
            format!(
                "{} answered, {} a second",
                grouped(summary.puzzles),
                grouped(rate.round())
            )
        };
        if let Some(bar) = self
            .bar
            .as_ref()
            .filter(|_| summary.puzzles > 0 && summary.bytes > 0)
        {
            if let (None, Some(length)) = (bar.length(), self.position.length) {
                bar.set_length(length);
                bar.set_style(style(BAR));
            }
            bar.set_position(self.position.stored_for(summary.bytes));
            bar.set_message(tally());
        } else if self.next_line.is_some_and(|due| elapsed >= due) {
            self.next_line = Some(2 * elapsed);
            note(tally());
        }
    }

    /// Keeps the bar off the screen while `print` puts something else there.
    pub fn hold<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

fn delayed_bar() -> ProgressBar {
    let bar = ProgressBar::hidden()
        .with_style(style(SPINNER))
        .with_message("searching");
    let own = bar.clone();
    // Without the thread the bar stays hidden, which costs no answer.
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(DELAY);
        own.set_draw_target(ProgressDrawTarget::stderr());
        while !own.is_finished() {
            own.tick();
            std::thread::sleep(REDRAW);
        }
    });
    bar
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are sound")
}
