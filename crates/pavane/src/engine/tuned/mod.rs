//! The tuned engine: the search of dancing links, on bitsets and byte counters.
//!
//! A node is a set of live options and a counter for each item, small enough to copy. As the
//! search goes down and the live options thin out, it cuts what is left into a smaller *frame*
//! with shorter sets and fewer counters. The smallest frames are not searched depth first at all,
//! but breadth first, a level at a time.
#![expect(
    clippy::needless_range_loop,
    reason = "iterator adapters are not always inlined into code with other target features"
)]

mod bits;
mod breadth;
mod counters;
mod frame;
mod layout;
mod nodes;
mod policy;
pub(crate) mod simd;
mod size;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use crate::engine::{Search, Visit};
use crate::matrix::{Decision, Residual, after_subtree};
use crate::run::Step;
use breadth::BreadthFirst;
use counters::NodeKind;
use layout::Layout;
use nodes::Nodes;
use policy::{Policy, Tactic};
use simd::Simd;
pub(crate) use size::Size;

// The fixed parts of the work, as measured on the listing benchmarks.
const TICKS_PER_NODE: usize = 10;
const TICKS_PER_BREADTH_FIRST_NODE: usize = 14;
const TICKS_PER_CUT_ENTRY: usize = 3;
const TICKS_PER_SOLUTION: u64 = 8;

/// Where a node's state is.
#[derive(Clone, Copy)]
struct Place {
    frame: usize,
    depth: usize,
    /// How many options are live.
    live: usize,
}

/// A node whose branches are being tried.
struct Level {
    place: Place,
    /// The candidate after the one that is being tried, at the earliest.
    next: usize,
    /// How many more candidates to try.
    left: usize,
    /// Whether the node is a solution as it stands, which is the last of its branches.
    satisfied: bool,
    /// The count of nodes when it was entered.
    entered: u64,
}

impl Level {
    fn goes_on(&self) -> bool {
        self.left > 0 || self.satisfied
    }
}

pub(crate) struct Tuned<S> {
    simd: S,
    frames: Vec<Nodes>,
    levels: Vec<Level>,
    /// A node that has been made but not looked at. If there is none, the last level moves on.
    fresh: Option<Place>,
    /// The residual's taken options, then one for each level.
    chosen: Vec<u32>,
    taken: usize,
    breadth: BreadthFirst,
    /// While the solutions are only tallied, how many of those found breadth first were not spelt
    /// out.
    skipped: Option<u64>,
    policy: Policy,
    nodes: u64,
    ticks: usize,
    scratch: Vec<u32>,
}

impl<S: Simd> Tuned<S> {
    pub fn new(simd: S, residual: &Residual, size: &Size) -> Self {
        let mut root = Nodes::default();
        root.frame.layout = Layout::of(residual, size.holders());
        simd.run(
            #[inline(always)]
            || {
                root.frame.index();
                root.start()
            },
        );
        Self {
            simd,
            frames: vec![root],
            levels: Vec::new(),
            fresh: Some(Place {
                frame: 0,
                depth: 0,
                live: residual.options.len(),
            }),
            chosen: residual.taken.clone(),
            taken: residual.taken.len(),
            breadth: BreadthFirst::default(),
            skipped: None,
            policy: Policy::new(None),
            nodes: 0,
            ticks: 0,
            scratch: Vec::new(),
        }
    }

    #[inline(always)]
    fn search(&mut self, budget: &mut u64, visit: &mut Visit) -> Step {
        loop {
            if let Some(skipped) = &mut self.skipped {
                *skipped += self.breadth.skip();
            }
            while !self.breadth.is_empty() {
                self.chosen.truncate(self.taken + self.levels.len());
                self.breadth.next(&mut self.chosen);
                *budget = budget.saturating_sub(TICKS_PER_SOLUTION);
                if visit(&self.chosen).is_break() {
                    return Step::Broken;
                }
            }
            *budget = budget.saturating_sub(std::mem::take(&mut self.ticks) as u64);
            if *budget == 0 {
                return Step::Paused;
            }
            if let Some(place) = self.fresh.take() {
                self.enter(place);
                continue;
            }
            let above = self.taken + self.levels.len();
            let Some(level) = self.levels.last_mut() else {
                return Step::Exhausted;
            };
            self.chosen.truncate(above - 1);
            if level.left > 0 {
                let Place { frame, depth, live } = level.place;
                let nodes = &mut self.frames[frame];
                let option = nodes.next_candidate(depth, level.next);
                (level.next, level.left) = (option + 1, level.left - 1);
                self.chosen.push(nodes.frame.layout.labels[option]);
                let (live, ticks) = nodes.take(self.simd, depth, live, option);
                self.fresh = Some(Place {
                    frame,
                    depth: depth + 1,
                    live,
                });
                self.nodes += 1;
                self.ticks += TICKS_PER_NODE + ticks;
            } else {
                self.policy
                    .record(level.place.live, self.nodes - level.entered);
                let satisfied = level.satisfied;
                self.levels.pop();
                if satisfied && visit(&self.chosen).is_break() {
                    return Step::Broken;
                }
            }
        }
    }

    /// Looks at a new node: drops it, searches it breadth first, or makes it a level.
    #[inline(always)]
    fn enter(&mut self, mut place: Place) {
        let nodes = &self.frames[place.frame];
        let mut kind = nodes.judge(self.simd, place.depth);
        if let NodeKind::DeadEnd = kind {
            return;
        }
        let open = counters::open_count(self.simd, nodes.state(place.depth).2);
        let tactic = self.policy.choose(&nodes.frame, place.live, open);
        if tactic == Tactic::BreadthFirst
            && let Some(searched) = self
                .breadth
                .replay(&nodes.frame, nodes.state(place.depth).0)
        {
            self.policy.record(place.live, searched as u64);
            self.nodes += searched as u64;
            self.ticks += place.live;
            return;
        }
        if tactic != Tactic::Stay {
            place = self.simd.run(
                #[inline(always)]
                || self.cut(place),
            );
            if tactic == Tactic::BreadthFirst && self.try_breadth_first(place) {
                return;
            }
            self.frames[place.frame].start();
            kind = self.frames[place.frame].judge(self.simd, 0);
        }
        let item = match kind {
            NodeKind::Branch(item) => Some(item),
            _ => None,
        };
        let left = self.frames[place.frame].branch(place.depth, item);
        self.levels.push(Level {
            place,
            next: 0,
            left,
            satisfied: item.is_none(),
            entered: self.nodes,
        });
    }

    /// Searches a frame that has just been cut breadth first, and says whether that finished it.
    fn try_breadth_first(&mut self, place: Place) -> bool {
        let searched = self.breadth.run(self.simd, &self.frames[place.frame].frame);
        let nodes = searched.unwrap_or(breadth::MOST_NODES);
        self.policy.record(place.live, nodes as u64);
        self.nodes += nodes as u64;
        self.ticks += nodes * TICKS_PER_BREADTH_FIRST_NODE;
        searched.is_some()
    }

    /// Makes the next frame out of what is left at a node.
    #[inline(always)]
    fn cut(&mut self, place: Place) -> Place {
        let frame = place.frame + 1;
        if self.frames.len() == frame {
            self.frames.push(Nodes::default());
        }
        let (above, below) = self.frames.split_at_mut(frame);
        let (parent, child) = (&above[place.frame], &mut below[0].frame);
        child.layout.cut_from(
            &parent.frame.layout,
            parent.state(place.depth),
            &mut self.scratch,
        );
        child.index();
        self.ticks +=
            child.layout.options.values().len() * TICKS_PER_CUT_ENTRY + child.columns().len() / 4;
        Place {
            frame,
            depth: 0,
            ..place
        }
    }
}

impl<S: Simd> Search for Tuned<S> {
    fn advance(&mut self, budget: &mut u64, visit: &mut Visit) -> Step {
        self.simd.run(
            #[inline(always)]
            || self.search(budget, visit),
        )
    }

    fn tally(&mut self, budget: &mut u64, found: &mut u64) -> Step {
        self.skipped = Some(0);
        let step = self.advance(budget, &mut |_| {
            *found += 1;
            ControlFlow::Continue(())
        });
        *found += self.skipped.take().unwrap_or(0);
        step
    }

    fn rest(&self) -> Option<Vec<Decision>> {
        assert!(
            self.breadth.is_empty(),
            "a search is divided only at a pause"
        );
        let mut path = Vec::new();
        for level in &self.levels {
            let nodes = &self.frames[level.place.frame];
            let labels = &nodes.frame.layout.labels;
            let tried = bits::members(nodes.candidates(level.place.depth));
            path.extend(
                tried
                    .take_while(|&option| option < level.next)
                    .map(|option| match option + 1 == level.next {
                        true => Decision::taking(labels[option], level.goes_on()),
                        false => Decision::Forbid(labels[option]),
                    }),
            );
        }
        let unstarted = self.levels.last().is_some_and(|level| level.next == 0);
        if self.fresh.is_some() || unstarted {
            Some(path)
        } else {
            after_subtree(path)
        }
    }

    fn shed(&mut self) {
        let first = self.levels.iter_mut().find(|level| level.goes_on());
        let level = first.expect("a level has a branch to come");
        (level.left, level.satisfied) = (0, false);
    }
}
