//! Answers on standard output; remarks and a progress bar on standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use pavane_puzzles::sudoku::{Remark, Sink, Summary};

use super::source::Position;
use crate::failure::{note, warn};
use crate::search::{Limits, Session, grouped};

/// A batch that is over sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);

const FILE_BAR: &str = "{wide_bar} {percent:>3}%  {msg}, {eta} left";
const STREAM_BAR: &str = "{spinner} {msg}";

pub struct Console<'a> {
    session: &'a Session,
    name: String,
    position: Position,
    started: Instant,
    /// A log gets a line each time that the batch has run twice as long.
    next_report: Duration,
    wants_bar: bool,
    bar: Option<ProgressBar>,
}

impl<'a> Console<'a> {
    pub fn new(session: &'a Session, limits: &Limits, name: String, position: Position) -> Self {
        // A bar would get in a typist's way.
        let is_typed = position.length.is_none() && io::stdin().is_terminal();
        let wants_bar =
            limits.progress || !limits.no_progress && io::stderr().is_terminal() && !is_typed;
        Self {
            session,
            name,
            position,
            started: Instant::now(),
            next_report: BAR_DELAY,
            wants_bar,
            bar: None,
        }
    }

    fn above_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Sink for Console<'_> {
    fn answers(&mut self, text: &[u8]) -> io::Result<()> {
        // Standard output writes whole lines through at once.
        let write = || io::stdout().lock().write_all(text);
        let print = || {
            self.session
                .abandonable("waiting for the reader of the output", write)
        };
        if self.bar.is_some() && io::stdout().is_terminal() {
            self.above_bar(print)
        } else {
            print()
        }
    }

    fn malformed(&mut self, remark: &Remark) {
        self.above_bar(|| note(format_args!("error: {}: {remark}", self.name)));
    }

    fn warning(&mut self, remark: &Remark) {
        self.above_bar(|| warn(format_args!("{}: {remark}", self.name)));
    }

    fn progress(&mut self, summary: &Summary) {
        let elapsed = self.started.elapsed();
        if !self.wants_bar || elapsed < self.next_report || summary.puzzles < 2 {
            return;
        }
        let rate = summary.puzzles as f64 / elapsed.as_secs_f64();
        let message = format!(
            "{} puzzles, {} a second",
            grouped(summary.puzzles),
            grouped(rate.round())
        );
        if !io::stderr().is_terminal() {
            self.next_report = 2 * elapsed;
            return note(message);
        }
        let bar = self.bar.get_or_insert_with(|| {
            let (bar, template) = match self.position.length {
                Some(length) => (ProgressBar::new(length), FILE_BAR),
                None => (ProgressBar::no_length(), STREAM_BAR),
            };
            bar.with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
                .with_elapsed(elapsed)
        });
        bar.set_message(message);
        bar.set_position(self.position.read());
    }
}

impl Drop for Console<'_> {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
