//! The engine for problems with weights. It takes an option and later leaves it out, and after each
//! step lets a [`State`] work out what the sums of weights imply. That costs more at a node than
//! dancing links do, and saves most of the nodes.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Search, Visit};
use crate::matrix::{Decision, Lists, Residual, State, Status, after_subtree};
use crate::run::Step;

/// The work of entering and leaving a level, apart from the state's.
const TICKS_PER_LEVEL: usize = 20;

/// A decision, with the lengths that the search's lists had before it.
#[derive(Clone, Copy)]
struct Level {
    decision: Decision,
    trail: usize,
    open: usize,
    chosen: usize,
    /// The item that it branches on, and the place of its option among that item's.
    item: u32,
    place: usize,
}

pub(super) struct Weighted {
    state: State,
    /// The original number of each option.
    originals: Vec<u32>,
    /// The options of each item, the heaviest first.
    options: Lists<u32>,
    /// The first `open` of these include every primary item that has a live option.
    items: Vec<u32>,
    open: usize,
    levels: Vec<Level>,
    /// In original numbers. It lacks what has been taken since the last level began.
    chosen: Vec<u32>,
    /// Whether the subtree below `levels` is done, so that the next move is to backtrack.
    subtree_done: bool,
}

impl Weighted {
    pub fn new(residual: &Residual) -> Self {
        let matrix = &residual.matrix;
        let items = 0..matrix.item_count() as u32;
        let items = Vec::from_iter(items.filter(|&item| matrix.role(item).is_primary()));
        let mut options = Lists::default();
        for holders in matrix.tagged_holders().iter() {
            let holders = holders.iter().sorted_by_key(|own| Reverse(own.weight()));
            options.push(holders.map(|own| own.option));
        }
        Self {
            options,
            state: State::of(matrix),
            originals: residual.options.clone(),
            open: items.len(),
            items,
            levels: Vec::new(),
            chosen: residual.taken.clone(),
            subtree_done: false,
        }
    }

    /// Completes the latest decision and makes the next. Returns whether it is at a solution instead.
    fn descend(&mut self, work: &mut usize) -> bool {
        self.subtree_done = true;
        if self.state.propagate().is_err() {
            return false;
        }
        let mark = self.levels.last().map_or(0, |level| level.trail);
        let taken = self.state.since(mark, Status::Taken);
        let originals = &self.originals;
        self.chosen.extend(taken.map(|own| originals[own as usize]));
        let Some(item) = self.fewest_branches(work) else {
            return true;
        };
        // Going on where the last level left off keeps an item of very many options linear.
        let last = self.levels.last().filter(|level| level.item == item);
        let first = last.map_or(0, |level| level.place);
        let options = self.options.get(item)[first..].iter().copied();
        let live = options
            .enumerate()
            .find(|&(_, own)| self.state.is_live(own));
        let (skipped, option) = live.expect("an open item has a live option");
        *work += skipped;
        self.enter(Level {
            decision: Decision::Try(option),
            trail: self.state.trail().len(),
            open: self.open,
            chosen: self.chosen.len(),
            item,
            place: first + skipped,
        });
        false
    }

    /// An item that needs options comes before one that only has room for them.
    fn fewest_branches(&mut self, work: &mut usize) -> Option<u32> {
        *work += 2 * self.open;
        let (mut best, mut fewest) = (None, (true, u32::MAX));
        for place in (0..self.open).rev() {
            let item = self.items[place];
            let counts = self.state.counts(item);
            let rank = (counts.need <= 0, counts.branches());
            if counts.size == 0 {
                self.open -= 1;
                self.items.swap(place, self.open);
            } else if (rank, Some(item)) < (fewest, best) {
                (best, fewest) = (Some(item), rank);
            }
        }
        best
    }

    fn enter(&mut self, level: Level) {
        let decision = level.decision;
        self.state.decide(decision.option(), decision.takes());
        self.levels.push(level);
        self.subtree_done = false;
    }

    /// Leaves out the latest option that was only tried. Returns whether there is one.
    fn backtrack(&mut self) -> bool {
        while let Some(level) = self.levels.pop() {
            if let Decision::Try(option) = level.decision {
                self.state.wind_back(level.trail);
                self.open = level.open;
                self.chosen.truncate(level.chosen);
                let decision = Decision::Forbid(option);
                self.enter(Level { decision, ..level });
                return true;
            }
        }
        false
    }
}

impl Search for Weighted {
    fn advance(&mut self, budget: &mut u64, visit: &mut Visit) -> Step {
        while *budget > 0 {
            if self.subtree_done && !self.backtrack() {
                return Step::Exhausted;
            }
            let mut work = TICKS_PER_LEVEL;
            let is_solution = self.descend(&mut work);
            *budget = budget.saturating_sub((work + self.state.take_work()) as u64);
            if is_solution && visit(&self.chosen).is_break() {
                return Step::Broken;
            }
        }
        Step::Paused
    }

    fn rest(&self) -> Option<Vec<Decision>> {
        let original = |level: &Level| {
            let option = self.originals[level.decision.option() as usize];
            match level.decision {
                Decision::Take(_) => Decision::Take(option),
                Decision::Forbid(_) => Decision::Forbid(option),
                Decision::Try(_) => Decision::Try(option),
            }
        };
        let path = self.levels.iter().map(original).collect();
        if self.subtree_done {
            after_subtree(path)
        } else {
            Some(path)
        }
    }

    fn shed(&mut self) {
        let mut decisions = self.levels.iter_mut().map(|level| &mut level.decision);
        let first = decisions.find(|decision| matches!(decision, Decision::Try(_)));
        let first = first.expect("a level has a branch to come");
        *first = Decision::Take(first.option());
    }
}
