//! The dedicated 9×9 solver.

use std::ops::ControlFlow;

/// A grid in reading order: 0 for an empty cell, otherwise the digit.
pub type Cells = [u8; 81];

/// What the search found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// How many solutions there are, up to the limit.
    pub count: u64,
    /// The first solution, when `count` is not zero.
    pub first: Cells,
}

/// A solver and its working memory. Make one for each thread and keep it.
pub struct Kernel(());

impl Default for Kernel {
    fn default() -> Self {
        Self::new()
    }
}

impl Kernel {
    /// The fastest kernel that this processor runs.
    pub fn new() -> Self {
        Self(())
    }

    /// The kernel that runs on every processor.
    pub fn portable() -> Self {
        Self(())
    }

    /// Appends an answer for each puzzle, in order; for fewer only if `stop` returns true.
    pub fn solve_batch(
        &mut self,
        puzzles: &[Cells],
        limit: u64,
        stop: &dyn Fn() -> bool,
        answers: &mut Vec<Answer>,
    ) {
        for puzzle in puzzles {
            let mut answer = Answer {
                count: 0,
                first: [0; 81],
            };
            let candidates = puzzle.map(|digit| if digit == 0 { 0x1ff } else { 1 << (digit - 1) });
            let finished = limit == 0
                || self.for_each(&candidates, stop, &mut |cells| {
                    if answer.count == 0 {
                        answer.first = *cells;
                    }
                    answer.count += 1;
                    if answer.count == limit {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                });
            if !finished {
                return;
            }
            answers.push(answer);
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
        let mut answers = Vec::new();
        self.solve_batch(puzzles, limit, stop, &mut answers);
        counts.extend(answers.iter().map(|answer| answer.count));
    }

    /// Visits every solution of a pencil-mark puzzle, in which bit `d - 1` allows the digit `d`.
    /// Returns false if `stop` ended the search.
    pub fn for_each(
        &mut self,
        candidates: &[u16; 81],
        stop: &dyn Fn() -> bool,
        visit: &mut dyn FnMut(&Cells) -> ControlFlow<()>,
    ) -> bool {
        let mut stack = vec![(*candidates, [0u8; 81])];
        while let Some((mut marks, mut cells)) = stack.pop() {
            if stop() {
                return false;
            }
            let open = (0..81).filter(|&cell| cells[cell] == 0);
            let Some(cell) = open.min_by_key(|&cell| marks[cell].count_ones()) else {
                if visit(&cells).is_break() {
                    break;
                }
                continue;
            };
            if marks[cell] == 0 {
                continue;
            }
            let digit = marks[cell].trailing_zeros();
            marks[cell] &= !(1 << digit);
            stack.push((marks, cells));
            cells[cell] = digit as u8 + 1;
            for (peer, mark) in marks.iter_mut().enumerate() {
                if peer / 9 == cell / 9
                    || peer % 9 == cell % 9
                    || (peer / 27, peer % 9 / 3) == (cell / 27, cell % 9 / 3)
                {
                    *mark &= !(1 << digit);
                }
            }
            stack.push((marks, cells));
        }
        true
    }
}
