//! Answers on standard output; remarks and progress on standard error.

use std::io::{self, IsTerminal, Write};

use pavane_puzzles::sudoku::{Remark, Sink, Summary};

use super::progress::Progress;
use crate::failure::{note, warn};
use crate::search::Run;

pub struct Console<'a> {
    run: &'a Run,
    /// What to call the input.
    name: String,
    progress: Progress,
    at_terminal: bool,
}

impl<'a> Console<'a> {
    pub fn new(run: &'a Run, name: String, progress: Progress) -> Self {
        Self {
            run,
            name,
            progress,
            at_terminal: io::stdout().is_terminal(),
        }
    }
}

impl Sink for Console<'_> {
    fn answers(&mut self, text: &[u8]) -> io::Result<()> {
        // Standard output passes whole lines on at once, without copying them.
        let write = || io::stdout().write_all(text);
        let print = || {
            self.run
                .abandonable("waiting for the reader of the output", write)
        };
        if self.at_terminal {
            self.progress.hold(print)
        } else {
            print()
        }
    }

    fn malformed(&mut self, remark: &Remark) {
        self.progress
            .hold(|| note(format_args!("error: {}: {remark}", self.name)));
    }

    fn warning(&mut self, remark: &Remark) {
        self.progress
            .hold(|| warn(format_args!("{}: {remark}", self.name)));
    }

    fn progress(&mut self, summary: &Summary) {
        self.progress.update(summary);
    }
}
