//! Answers on standard output; remarks and progress on standard error.

use std::io::{self, Write};
use std::time::Instant;

use pavane_puzzles::sudoku::{Remark, Sink, Summary};

use super::source::Position;
use crate::failure::{note, warn};
use crate::search::{Display, Report, grouped};

pub struct Console<'a, W> {
    pub out: W,
    pub display: &'a Display,
    pub input_name: String,
    pub position: Position,
    pub started: Instant,
}

impl<W: Write + Send> Sink for Console<'_, W> {
    fn answers(&mut self, text: &[u8]) -> io::Result<()> {
        self.out.write_all(text)?;
        self.out.flush()
    }

    fn malformed(&mut self, remark: &Remark) {
        let message = format!("error: {}: {remark}", self.input_name);
        self.display.hold(|| note(message));
    }

    fn warning(&mut self, remark: &Remark) {
        let message = format!("{}: {remark}", self.input_name);
        self.display.hold(|| warn(message));
    }

    fn progress(&mut self, summary: &Summary) {
        if summary.puzzles == 0 || !self.display.is_on() {
            return;
        }
        let seconds = self.started.elapsed().as_secs_f64();
        let rate = grouped((summary.puzzles as f64 / seconds).round());
        let share = self.position.share(summary.bytes);
        self.display.report(Report {
            share,
            phrases: vec![format!("{} answered, {rate}/s", grouped(summary.puzzles))],
            seconds_left: share.map(|share| seconds * (1.0 - share) / share),
        });
    }
}
