//! The dedicated 9×9 solver, which runs sixteen searches at once, one in each lane of a vector.
//!
//! `board` deduces, `guess` chooses where to branch and `search` keeps the lanes fed. None of them
//! assumes that a puzzle has one solution. `docs/sudoku-kernel.md` has the whole picture.

mod board;
mod guess;
mod job;
mod lane;
mod marks;
mod pigeonhole;
mod search;
mod square;
#[cfg(test)]
mod tests;
mod vector;

use std::ops::ControlFlow;

use pavane::Vectors;

use job::Job;
use search::Search;
use vector::BackEnd;

/// A grid in reading order: 0 for an empty cell, otherwise the digit.
pub type Cells = [u8; 81];

/// What the search found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// How many solutions there are, up to the limit.
    pub count: u64,
    /// The first solution, when `count` is not zero. It depends on nothing but the puzzle.
    pub first: Cells,
}

/// A solver and its working memory. Make one for each thread and keep it.
pub struct Kernel {
    back_end: BackEnd,
    search: Search,
}

impl Default for Kernel {
    fn default() -> Self {
        Self::new()
    }
}

impl Kernel {
    /// The fastest kernel that the processor and `PAVANE_VECTORS` allow.
    pub fn new() -> Self {
        Self::on(BackEnd::best(Vectors::default()))
    }

    /// The kernel that runs on every processor.
    pub fn portable() -> Self {
        Self::on(BackEnd::Portable)
    }

    fn on(back_end: BackEnd) -> Self {
        Self {
            back_end,
            search: Search::new(),
        }
    }

    /// Appends an answer for each puzzle, in order; for fewer only if `stop` returns true.
    pub fn solve_batch(
        &mut self,
        puzzles: &[Cells],
        limit: u64,
        stop: &dyn Fn() -> bool,
        answers: &mut Vec<Answer>,
    ) {
        let start = answers.len();
        answers.resize(
            start + puzzles.len(),
            Answer {
                count: 0,
                first: [0; 81],
            },
        );
        if limit > 0 {
            let finished = self.run(
                Job::Solve {
                    puzzles,
                    limit,
                    answers: &mut answers[start..],
                },
                stop,
            );
            answers.truncate(start + finished);
        }
    }

    /// As [`solve_batch`](Self::solve_batch), when the grids are not wanted.
    pub fn count_batch(
        &mut self,
        puzzles: &[Cells],
        limit: u64,
        stop: &dyn Fn() -> bool,
        counts: &mut Vec<u64>,
    ) {
        let start = counts.len();
        counts.resize(start + puzzles.len(), 0);
        if limit > 0 {
            let finished = self.run(
                Job::Count {
                    puzzles,
                    limit,
                    counts: &mut counts[start..],
                },
                stop,
            );
            counts.truncate(start + finished);
        }
    }

    /// Visits every solution of a pencil-mark puzzle, in which bit `d - 1` allows the digit `d`.
    /// Returns false if `stop` ended the search.
    pub fn for_each(
        &mut self,
        candidates: &[u16; 81],
        stop: &dyn Fn() -> bool,
        visit: &mut dyn FnMut(&Cells) -> ControlFlow<()>,
    ) -> bool {
        self.run(
            Job::List {
                candidates,
                visit,
                visited: false,
            },
            stop,
        ) == 1
    }

    fn run(&mut self, mut job: Job, stop: &dyn Fn() -> bool) -> usize {
        self.back_end.run(&mut self.search, &mut job, stop)
    }
}
