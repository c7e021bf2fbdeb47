//! Sixteen depth-first searches in lockstep.
//!
//! Each lane has a stack of pencil marks. A step deduces on the tops of all the stacks together;
//! then each lane pops a failure, records a solution, splits on a guess or just carries on. A lane
//! that runs out takes the next puzzle or, when there is none, a branch from a busy lane.

use super::board::Board;
use super::guess::{Guess, Survey};
use super::job::Job;
use super::marks::Marks;
use super::vector::{LANES, Vector};

/// Steps between calls to `stop`: about a millisecond.
const POLL_STEPS: u32 = 2048;

struct Lane {
    puzzle: usize,
    /// The branches still to search, up to and including `top`. What lies above is spare room.
    stack: Vec<Marks>,
    top: usize,
}

impl Lane {
    #[inline(always)]
    fn marks(&mut self) -> &mut Marks {
        &mut self.stack[self.top]
    }

    /// Replaces the top branch with two: the guess, and beneath it the guess ruled out.
    #[inline(always)]
    fn split(&mut self, Guess { cell, digit }: Guess) {
        if self.stack.len() == self.top + 1 {
            self.stack.push(Marks::BLANK);
        }
        let [without, with] = &mut self.stack[self.top..self.top + 2] else {
            unreachable!()
        };
        let others = without.0[cell] & !digit;
        *with = *without;
        with.restrict(cell, digit);
        without.restrict(cell, others);
        self.top += 1;
    }
}

pub struct Search {
    lanes: [Lane; LANES],
    /// One bit for each lane that has work. The others deduce on whatever they last held.
    busy: u16,
    /// Whether two lanes may be on one puzzle.
    sharing: bool,
}

/// The lanes in a set, lowest first.
#[inline(always)]
fn each(mut lanes: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

impl Search {
    pub fn new() -> Self {
        Self {
            lanes: std::array::from_fn(|_| Lane {
                puzzle: 0,
                stack: vec![Marks::BLANK],
                top: 0,
            }),
            busy: 0,
            sharing: false,
        }
    }

    /// Returns how many of the job's puzzles, from the first, are finished.
    #[inline(always)]
    pub fn run<V: Vector>(&mut self, job: &mut Job, stop: &dyn Fn() -> bool) -> usize {
        (self.busy, self.sharing) = (0, false);
        let mut board = Board::<V>::new();
        let mut waiting = 0..job.puzzles();
        loop {
            for _ in 0..POLL_STEPS {
                for (index, puzzle) in each(!self.busy).zip(&mut waiting) {
                    let lane = &mut self.lanes[index];
                    (lane.puzzle, lane.top) = (puzzle, 0);
                    job.read(puzzle, lane.marks());
                    self.busy |= 1 << index;
                }
                match self.busy {
                    0 => return waiting.end,
                    u16::MAX => {}
                    _ => self.share(job),
                }
                self.step(&mut board, job);
            }
            if stop() {
                let unfinished = each(self.busy).map(|index| self.lanes[index].puzzle);
                return unfinished.min().unwrap_or(waiting.start);
            }
        }
    }

    #[inline(always)]
    fn step<V: Vector>(&mut self, board: &mut Board<V>, job: &mut Job) {
        let mut tops = self.lanes.each_mut().map(Lane::marks);
        board.load(&tops);
        let verdict = board.deduce();
        board.store(&mut tops);
        let stalled = verdict.stalled & self.busy;
        if stalled != 0 {
            let survey = Survey::of(board);
            for index in each(stalled) {
                let lane = &mut self.lanes[index];
                let guess = survey.guess(index, lane.marks());
                lane.split(guess);
            }
        }
        for index in each(verdict.solved) {
            let lane = &mut self.lanes[index];
            if self.busy & (1 << index) != 0 && !job.record(lane.puzzle, lane.marks()) {
                self.abandon(index);
            }
        }
        for index in each((verdict.failed | verdict.solved) & self.busy) {
            let lane = &mut self.lanes[index];
            self.busy ^= u16::from(lane.top == 0) << index;
            lane.top = lane.top.saturating_sub(1);
        }
    }

    /// Ends the search of a lane's puzzle, in whichever lanes it runs.
    #[inline(always)]
    fn abandon(&mut self, index: usize) {
        self.busy &= !(1 << index);
        if self.sharing {
            for other in each(self.busy) {
                if self.lanes[other].puzzle == self.lanes[index].puzzle {
                    self.busy &= !(1 << other);
                }
            }
        }
    }

    /// Moves branches to idle lanes: from each busy lane its oldest, which is likely its largest.
    fn share(&mut self, job: &Job) {
        let mut idle = each(!self.busy);
        for index in each(self.busy) {
            let giver = &mut self.lanes[index];
            if giver.top == 0 || !job.may_share(giver.puzzle) {
                continue;
            }
            let Some(index) = idle.next() else { return };
            let (puzzle, branch) = (giver.puzzle, giver.stack[0]);
            giver.stack.copy_within(1..=giver.top, 0);
            giver.top -= 1;
            let taker = &mut self.lanes[index];
            (taker.puzzle, taker.top, taker.stack[0]) = (puzzle, 0, branch);
            self.busy |= 1 << index;
            self.sharing = true;
        }
    }
}
