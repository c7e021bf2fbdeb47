//! The dedicated 9×9 solver, which runs sixteen searches at once, one in each lane of a vector.
//!
//! `grids` deduces, `guess` chooses where to branch and `search` keeps the lanes fed. None of them
//! assumes that a puzzle has one solution. `docs/sudoku-kernel.md` has the whole picture.

mod back_end;
mod grids;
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

use back_end::BackEnd;
pub use job::Answer;
use job::Job;
pub use marks::Cells;
use search::Search;

/// A solver and its working memory. Make one for each thread and keep it.
pub struct Kernel {
    back_end: BackEnd,
    search: Search,
}

impl Kernel {
    /// The fastest kernel that the processor and `vectors` allow.
    pub fn new(vectors: Vectors) -> Self {
        Self::on(BackEnd::best(vectors))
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
        let blank = Answer {
            count: 0,
            first: [0; 81],
        };
        answers.resize(start + puzzles.len(), blank);
        let job = Job::Solve {
            puzzles,
            limit,
            answers: &mut answers[start..],
        };
        if limit > 0 {
            let finished = self.run(job, stop);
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
        let job = Job::Count {
            puzzles,
            limit,
            counts: &mut counts[start..],
        };
        if limit > 0 {
            let finished = self.run(job, stop);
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
        let job = Job::List {
            candidates,
            visit,
            visited: false,
        };
        self.run(job, stop) == 1
    }

    fn run(&mut self, mut job: Job, stop: &dyn Fn() -> bool) -> usize {
        self.back_end.run(&mut self.search, &mut job, stop)
    }
}
