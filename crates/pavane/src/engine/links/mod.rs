//! Knuth's Algorithm X on dancing links, with colours, bounds and weights. It handles every problem, and
//! it is the reference that the faster engines are tested against.
//!
//! The search picks the open item with the fewest options, tries each of them in turn, and covers
//! the items of the one it is trying. [`table`] holds the links, and [`weights`] keeps the sums of
//! weighted items; this file is the backtracking.
//! Both tell an [`observer`] of each move. `docs/dancing-links.md` works through an example.

mod observer;
mod recorder;
mod step;
mod table;
mod weights;

pub(crate) use observer::Profiler;
pub(crate) use recorder::Recording;
pub use step::{Action, TraceStep};

use crate::engine::{Search, Visit};
use crate::matrix::{Decision, Residual, after_subtree};
use crate::run::Step;
use observer::{Event, Observer};
use table::Table;

/// The work of entering and leaving a level, apart from moving links.
const TICKS_PER_LEVEL: u64 = 10;

/// One choice on the way down the search tree.
#[derive(Clone, Copy)]
enum Level {
    /// An item that takes at most one more option is covered, and `node` walks down its list. If
    /// the item needs no option, the walk ends on its header, which stands for taking none.
    Walk { item: u32, node: u32 },
    /// An item has room for several options. Its first is withdrawn and taken…
    With { node: u32 },
    /// …and then left out.
    Without { node: u32 },
}

pub(crate) struct Links<O> {
    table: Table<O>,
    levels: Vec<Level>,
    /// The alternatives at this many of the first levels have been given away.
    floor: usize,
    chosen: Vec<u32>,
    /// Whether the subtree below `levels` is done, so that the next move is to backtrack.
    subtree_done: bool,
}

impl<O: Observer> Links<O> {
    pub fn new(residual: &Residual, most_scanned: usize, observer: O) -> Self {
        let mut table = Table::new(&residual.matrix, most_scanned, observer);
        for (&option, entries) in residual.options.iter().zip(residual.matrix.options()) {
            table.add_row(option, entries);
        }
        Self {
            table,
            levels: Vec::new(),
            floor: 0,
            chosen: residual.taken.clone(),
            subtree_done: false,
        }
    }

    /// Goes down by the first branch of an item, if it has any.
    fn branch_on(&mut self, item: u32) -> bool {
        let (column, node) = (self.table.column(item), self.table.down(item));
        self.table.tell(Event::Choose { item });
        if column.size < column.need() || self.table.is_too_light(item) {
            self.table.tell(Event::DeadEnd { item });
            return false;
        }
        if column.room == 1 || column.size == 0 {
            self.table.cover(item);
            self.walk_to(item, node);
        } else {
            self.table.tell(Event::Try { node });
            self.table.withdraw(node);
            self.table.commit(node);
            self.choose(node);
            self.levels.push(Level::With { node });
        }
        true
    }

    /// Undoes a level, and goes down by its next branch if it has one.
    fn next_branch(&mut self, level: Level) -> bool {
        match level {
            Level::Walk { item, node } => {
                if node != item {
                    self.unchoose(node);
                }
                if self.walk_goes_on(item, node) {
                    self.walk_to(item, self.table.down(node));
                    return true;
                }
                self.table.uncover(item);
            }
            Level::With { node } => {
                self.unchoose(node);
                self.table.uncommit(node);
                self.table.tell(Event::Exclude { node });
                self.levels.push(Level::Without { node });
                return true;
            }
            Level::Without { node } => {
                self.table.tell(Event::Restore { node });
                self.table.restore(node);
            }
        }
        false
    }

    fn walk_to(&mut self, item: u32, node: u32) {
        if node == item {
            self.table.tell(Event::Skip { item });
        } else {
            self.table.tell(Event::Try { node });
            self.choose(node);
        }
        self.levels.push(Level::Walk { item, node });
    }

    /// Whether the level at this depth has another branch to come.
    fn goes_on(&self, depth: usize) -> bool {
        depth >= self.floor
            && match self.levels[depth] {
                Level::Walk { item, node } => self.walk_goes_on(item, node),
                Level::With { .. } => true,
                Level::Without { .. } => false,
            }
    }

    fn walk_goes_on(&self, item: u32, node: u32) -> bool {
        node != item && (self.table.down(node) != item || self.table.column(item).need() == 0)
    }

    fn choose(&mut self, node: u32) {
        self.table.commit_others(node);
        self.chosen.push(self.table.option_of(node));
    }

    fn unchoose(&mut self, node: u32) {
        self.table.tell(Event::Undo { node });
        self.chosen.pop();
        self.table.uncommit_others(node);
    }
}

impl<O: Observer> Search for Links<O> {
    fn advance(&mut self, budget: &mut u64, visit: &mut Visit) -> Step {
        while *budget > 0 {
            *budget = budget.saturating_sub(TICKS_PER_LEVEL + self.table.take_work());
            if self.subtree_done {
                if self.levels.len() == self.floor {
                    return Step::Exhausted;
                }
                let level = self.levels.pop().expect("there is one above the floor");
                self.subtree_done = !self.next_branch(level);
            } else if let Some(item) = self.table.fewest_branches() {
                self.subtree_done = !self.branch_on(item);
            } else {
                self.subtree_done = true;
                if visit(&self.chosen).is_break() {
                    return Step::Broken;
                }
            }
        }
        Step::Paused
    }

    fn rest(&self) -> Option<Vec<Decision>> {
        let option = |node| self.table.option_of(node);
        let mut path = Vec::new();
        for (depth, &level) in self.levels.iter().enumerate() {
            let taking = |node| Decision::taking(option(node), self.goes_on(depth));
            match level {
                Level::Walk { item, node } => {
                    let mut tried = self.table.down(item);
                    while tried != node {
                        path.push(Decision::Forbid(option(tried)));
                        tried = self.table.down(tried);
                    }
                    if node != item {
                        path.push(taking(node));
                    }
                }
                Level::With { node } => path.push(taking(node)),
                Level::Without { node } => path.push(Decision::Forbid(option(node))),
            }
        }
        if self.subtree_done {
            after_subtree(path)
        } else {
            Some(path)
        }
    }

    fn shed(&mut self) {
        let first = (self.floor..self.levels.len()).find(|&depth| self.goes_on(depth));
        self.floor = first.expect("a level has a branch to come") + 1;
    }
}
