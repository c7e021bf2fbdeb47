//! Sixteen depth-first searches in lockstep.
//!
//! Each lane has a stack of pencil marks. A step deduces on the tops of all the stacks together;
//! then each lane pops a failure, records a solution, splits on a guess or just carries on. A lane
//! that runs out takes the next puzzle or, when there is none, a branch from a busy lane.

use super::grids::Grids;
use super::guess::Guesses;
use super::job::Job;
use super::lane::Lane;
use super::vector::{LANES, Vector};

/// Steps between calls to `stop`: about a millisecond.
const POLL_STEPS: u32 = 2048;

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
            lanes: std::array::from_fn(|_| Lane::new()),
            busy: 0,
            sharing: false,
        }
    }

    /// Returns how many of the job's puzzles, from the first, are finished.
    #[inline(always)]
    pub fn run<V: Vector>(&mut self, job: &mut Job, stop: &dyn Fn() -> bool) -> usize {
        (self.busy, self.sharing) = (0, false);
        let mut grids = Grids::<V>::new();
        let mut waiting = 0..job.puzzles();
        loop {
            for _ in 0..POLL_STEPS {
                for (index, puzzle) in each(!self.busy).zip(&mut waiting) {
                    job.read(puzzle, self.lanes[index].start(puzzle));
                    self.busy |= 1 << index;
                }
                match self.busy {
                    0 => return waiting.end,
                    u16::MAX => {}
                    _ => self.share(job),
                }
                self.step(&mut grids, job);
            }
            if stop() {
                let unfinished = each(self.busy).map(|index| self.lanes[index].puzzle());
                return unfinished.min().unwrap_or(waiting.start);
            }
        }
    }

    #[inline(always)]
    fn step<V: Vector>(&mut self, grids: &mut Grids<V>, job: &mut Job) {
        let mut tops = self.lanes.each_mut().map(Lane::marks);
        grids.load(&tops);
        let outcomes = grids.deduce();
        grids.store(&mut tops);
        let stalled = outcomes.stalled & self.busy;
        if stalled != 0 {
            let guesses = Guesses::of(grids);
            for index in each(stalled) {
                let lane = &mut self.lanes[index];
                let guess = guesses.guess(index, lane.marks());
                lane.split(guess);
            }
        }
        for index in each(outcomes.solved) {
            let lane = &mut self.lanes[index];
            if self.busy & (1 << index) != 0 && !job.record(lane.puzzle(), lane.marks()) {
                self.abandon(index);
            }
        }
        for index in each((outcomes.failed | outcomes.solved) & self.busy) {
            self.busy ^= u16::from(!self.lanes[index].backtrack()) << index;
        }
    }

    /// Ends the search of a lane's puzzle, in whichever lanes it runs.
    #[inline(always)]
    fn abandon(&mut self, index: usize) {
        self.busy &= !(1 << index);
        if self.sharing {
            for other in each(self.busy) {
                if self.lanes[other].puzzle() == self.lanes[index].puzzle() {
                    self.busy &= !(1 << other);
                }
            }
        }
    }

    /// Moves a branch from each busy lane to an idle one, while there are idle ones.
    fn share(&mut self, job: &Job) {
        for giver in each(self.busy) {
            let Some(taker) = each(!self.busy).next() else {
                return;
            };
            let puzzle = self.lanes[giver].puzzle();
            if job.may_share(puzzle)
                && let Some(branch) = self.lanes[giver].give()
            {
                *self.lanes[taker].start(puzzle) = branch;
                self.busy |= 1 << taker;
                self.sharing = true;
            }
        }
    }
}
