//! What a search is for: where its puzzles come from and what becomes of their solutions.

use std::ops::ControlFlow;

use super::marks::{Cells, Marks};

/// What the search found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    /// How many solutions there are, up to the limit.
    pub count: u64,
    /// The first solution, when `count` is not zero. It depends on nothing but the puzzle.
    pub first: Cells,
}

pub enum Job<'a> {
    Solve {
        puzzles: &'a [Cells],
        limit: u64,
        answers: &'a mut [Answer],
    },
    Count {
        puzzles: &'a [Cells],
        limit: u64,
        counts: &'a mut [u64],
    },
    List {
        candidates: &'a [u16; 81],
        visit: &'a mut dyn FnMut(&Cells) -> ControlFlow<()>,
        visited: bool,
    },
}

impl Job<'_> {
    /// How many puzzles have to be searched.
    pub fn puzzles(&self) -> usize {
        match self {
            Self::Solve { puzzles, .. } | Self::Count { puzzles, .. } => puzzles.len(),
            Self::List { .. } => 1,
        }
    }

    #[inline(always)]
    pub fn read(&self, puzzle: usize, marks: &mut Marks) {
        match self {
            Self::Solve { puzzles, .. } | Self::Count { puzzles, .. } => {
                marks.set_givens(&puzzles[puzzle])
            }
            Self::List { candidates, .. } => marks.set_candidates(candidates),
        }
    }

    /// Takes a solution, and says whether the puzzle's search should go on.
    #[inline(always)]
    pub fn record(&mut self, puzzle: usize, solution: &Marks) -> bool {
        match self {
            Self::Solve { limit, answers, .. } => {
                let answer = &mut answers[puzzle];
                if answer.count == 0 {
                    solution.write_digits(&mut answer.first);
                }
                answer.count += 1;
                answer.count < *limit
            }
            Self::Count { limit, counts, .. } => {
                counts[puzzle] += 1;
                counts[puzzle] < *limit
            }
            Self::List { visit, visited, .. } => {
                let mut cells = [0; 81];
                solution.write_digits(&mut cells);
                *visited = true;
                visit(&cells).is_continue()
            }
        }
    }

    /// Whether several lanes may search one puzzle. They may not while its first solution is
    /// wanted, which would then depend on how many lanes its neighbours left idle.
    pub fn may_share(&self, puzzle: usize) -> bool {
        match self {
            Self::Solve { answers, .. } => answers[puzzle].count > 0,
            Self::Count { .. } => true,
            Self::List { visited, .. } => *visited,
        }
    }
}
