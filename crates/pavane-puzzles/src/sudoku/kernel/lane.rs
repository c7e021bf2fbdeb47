//! The depth-first search of one lane: a stack of the branches that it has yet to finish.

use super::guess::Guess;
use super::marks::Marks;
use super::pigeonhole::is_crowded;

/// Branches finished between two looks for a pigeonhole contradiction. A look costs as much as a
/// few branches, and the hardest proper puzzles have only a few hundred.
const BRANCHES_PER_CHECK: u32 = 256;

pub struct Lane {
    puzzle: usize,
    /// The branches, up to and including `top`. What lies above is spare room.
    stack: Vec<Marks>,
    top: usize,
    until_check: u32,
}

impl Lane {
    pub fn new() -> Self {
        Self {
            puzzle: 0,
            stack: vec![Marks::BLANK],
            top: 0,
            until_check: BRANCHES_PER_CHECK,
        }
    }

    /// Begins afresh, and returns the one branch for the caller to fill in.
    #[inline(always)]
    pub fn start(&mut self, puzzle: usize) -> &mut Marks {
        (self.puzzle, self.top, self.until_check) = (puzzle, 0, BRANCHES_PER_CHECK);
        self.marks()
    }

    pub fn puzzle(&self) -> usize {
        self.puzzle
    }

    /// The branch in hand.
    #[inline(always)]
    pub fn marks(&mut self) -> &mut Marks {
        &mut self.stack[self.top]
    }

    /// Replaces the branch in hand with two: the guess, and beneath it the guess ruled out.
    #[inline(always)]
    pub fn split(&mut self, Guess { cell, digit }: Guess) {
        self.top += 1;
        if self.top == self.stack.len() {
            self.stack.push(Marks::BLANK);
        }
        let (below, above) = self.stack.split_at_mut(self.top);
        let (without, with) = (&mut below[self.top - 1], &mut above[0]);
        *with = *without;
        with.0[cell] = digit;
        without.0[cell] &= !digit;
    }

    /// Drops the branch in hand, and says whether there is another.
    #[inline(always)]
    pub fn backtrack(&mut self) -> bool {
        self.until_check -= 1;
        if self.until_check == 0 {
            self.until_check = BRANCHES_PER_CHECK;
            while self.top > 0 && is_crowded(&self.stack[self.top - 1]) {
                self.top -= 1;
            }
        }
        let another = self.top > 0;
        self.top -= usize::from(another);
        another
    }

    /// Gives up the oldest waiting branch, which is likely to be the largest.
    pub fn give(&mut self) -> Option<Marks> {
        (self.top > 0).then(|| {
            let oldest = self.stack[0];
            self.stack.copy_within(1..=self.top, 0);
            self.top -= 1;
            oldest
        })
    }
}
