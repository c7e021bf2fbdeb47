//! Branch and bound: the open nodes, and the threads that share them.
//!
//! A thread takes the most promising node and plunges from it, keeping one child and handing in the
//! other, for as long as that stays promising. Threads meet once a node, which is a linear program
//! or more apart. When the open nodes fill their memory, the search goes on depth first.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use ordered_float::OrderedFloat;

use super::context::Context;
use super::explorer::Explorer;
use super::node::{Explored, Node, Start};
use crate::run::{Control, Meter, Stop, lock, side_by_side};

/// A plunge goes on while it has used less than this share of the gap. Leaving early proves the
/// bound in fewer nodes, and staying finds solutions.
const PLUNGE: f64 = 0.4;
/// A smaller share of a node than this may be rounding error, and does not count as progress.
const ROUNDING: f64 = 1e-13;

#[derive(Default)]
struct OpenNodes {
    /// By estimate, and the newest first among equals.
    ranked: BTreeMap<(OrderedFloat<f64>, Reverse<u64>), Node>,
    capacity: usize,
    /// Nodes that go before all those, the last first.
    urgent: Vec<Node>,
    /// How many nodes have been handed in.
    count: u64,
    /// How many threads hold a node.
    busy: usize,
    paused: bool,
    /// The share of the tree that is closed.
    done: f64,
    root: Option<Arc<Start>>,
}

impl OpenNodes {
    fn push(&mut self, node: Node) {
        self.count += 1;
        if self.is_full() {
            self.urgent.push(node);
        } else {
            let rank = (node.estimate.into(), Reverse(self.count));
            self.ranked.insert(rank, node);
        }
    }

    /// Puts the parts of a node in its place.
    fn replace(&mut self, node: &Node, mut parts: Vec<Node>, cutoff: i128) {
        let closed = node.share - parts.iter().map(|part| part.share).sum::<f64>();
        if closed > ROUNDING * node.share {
            self.done += closed;
        }
        let Some(next) = parts.pop() else { return };
        if self.root.is_none() {
            // The other methods have been waiting for the root's prices.
            (self.root, self.paused) = (Some(Arc::clone(&next.start)), true);
        }
        parts.into_iter().for_each(|part| self.push(part));
        if self.favours(&next, cutoff) {
            self.urgent.push(next);
        } else {
            self.push(next);
        }
    }

    /// Closes the nodes that have become too dear while they waited.
    fn prune(&mut self, cutoff: i128) {
        let mut keep = |node: &Node| {
            self.done += if node.bound > cutoff { node.share } else { 0.0 };
            node.bound <= cutoff
        };
        self.ranked.retain(|_, node| keep(node));
        self.urgent.retain(keep);
    }

    fn pop(&mut self) -> Option<Node> {
        self.urgent
            .pop()
            .or_else(|| Some(self.ranked.pop_first()?.1))
    }

    fn is_full(&self) -> bool {
        self.ranked.len() >= self.capacity
    }

    /// Whether to go on with a child rather than with the most promising node.
    fn favours(&self, child: &Node, cutoff: i128) -> bool {
        let lowest = self.ranked.values().next().unwrap_or(child).estimate;
        self.is_full() || child.estimate <= lowest + PLUNGE * (cutoff as f64 - lowest).max(0.0)
    }
}

pub(crate) struct BranchAndBound {
    shared: Shared,
    explorers: Vec<Explorer>,
    /// The ticks of the busiest thread in each turn.
    work: u64,
    /// The share of the tree that each tick of the last turn closed.
    last_pace: f64,
}

struct Shared {
    open: Mutex<OpenNodes>,
    changed: Condvar,
}

impl BranchAndBound {
    /// `capacity` is the number of open nodes that memory allows.
    pub(super) fn new(root: Node, capacity: usize) -> Self {
        let mut open = OpenNodes {
            capacity,
            ..OpenNodes::default()
        };
        open.push(root);
        Self {
            shared: Shared {
                open: Mutex::new(open),
                changed: Condvar::new(),
            },
            explorers: Vec::new(),
            work: 0,
            last_pace: 0.0,
        }
    }

    /// Searches for about `ticks` on each of some threads, and returns those of the busiest.
    pub(super) fn advance(
        &mut self,
        context: Context,
        ticks: u64,
        threads: usize,
        control: &Control,
    ) -> Result<u64, Stop> {
        let (done_before, work_before) = (self.share_done(), self.work);
        self.shared.lock().paused = false;
        self.explorers
            .resize_with(threads.max(self.explorers.len()), Explorer::default);
        let shared = &self.shared;
        let work = move |explorer: &mut Explorer| {
            let mut meter = control.meter(context.method).limited(ticks);
            shared.work(context, explorer, &mut meter)?;
            Ok(meter.spent())
        };
        // When one thread leaves, the turn is over for all.
        let pause = || {
            shared.lock().paused = true;
            shared.changed.notify_all();
        };
        let outcomes: Vec<Result<u64, Stop>> =
            side_by_side(&mut self.explorers[..threads], work, pause);
        self.shared.lock().prune(context.best.cutoff());
        self.work += outcomes
            .into_iter()
            .try_fold(0, |most, work| Ok(work?.max(most)))?;
        self.last_pace =
            (self.share_done() - done_before) / (self.work - work_before).max(1) as f64;
        Ok(self.work - work_before)
    }

    /// Drops every node, as none has a solution of interest.
    pub(super) fn close(&mut self) {
        self.shared.lock().prune(i128::MIN);
    }

    pub(super) fn work(&self) -> u64 {
        self.work
    }

    /// The least bound of an open node; `None` when there is none.
    pub fn bound(&self) -> Option<i128> {
        let open = self.shared.lock();
        let nodes = open.ranked.values().chain(&open.urgent);
        nodes.map(|node| node.bound).min()
    }

    /// The least estimate of an open node.
    pub(super) fn estimate(&self) -> f64 {
        let open = self.shared.lock();
        let nodes = open.ranked.values().take(1).chain(&open.urgent);
        nodes
            .map(|node| node.estimate)
            .fold(f64::INFINITY, f64::min)
    }

    /// What the root handed on, once it has been split.
    pub(super) fn root(&self) -> Option<Arc<Start>> {
        self.shared.lock().root.clone()
    }

    pub fn share_done(&self) -> f64 {
        self.shared.lock().done.min(1.0)
    }

    /// A guess at the ticks still to come, unless the last turn closed none of the tree. It goes by
    /// the slower of the whole search and that turn, as an easy branch early on is common.
    pub fn work_left(&self) -> Option<f64> {
        let done = self.share_done();
        let pace = self.last_pace.min(done / self.work as f64);
        (pace > 0.0).then(|| ((1.0 - done) / pace).clamp(1.0, f64::MAX))
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, OpenNodes> {
        lock(&self.open)
    }

    fn work(
        &self,
        context: Context,
        explorer: &mut Explorer,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut open = self.lock();
        while !open.paused && !meter.is_at_limit() {
            let Some(node) = open.pop() else {
                if open.busy == 0 {
                    break;
                }
                open = self
                    .changed
                    .wait(open)
                    .unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            open.busy += 1;
            drop(open);
            let explored = meter
                .charge(100)
                .and_then(|()| explorer.explore(context, &node, meter));
            let cutoff = context.best.cutoff();
            open = self.lock();
            open.busy -= 1;
            match explored {
                Ok(Explored::Again(node)) => open.urgent.push(node),
                Ok(Explored::Children(parts)) => {
                    (1..parts.len()).for_each(|_| self.changed.notify_one());
                    open.replace(&node, parts, cutoff);
                }
                Err(stop) => {
                    open.urgent.push(node);
                    return Err(stop);
                }
            }
        }
        Ok(())
    }
}
