//! Counting by search, with shortcuts at the nodes whose subtrees are large enough to pay for them.
//!
//! Such a node has a matrix of its own, and [`visit`] decides what becomes of each of its branches.
//! Every thread works depth first on its own queue of tasks, and takes the oldest task of another
//! thread when it runs out.

mod branches;
mod listing;
mod node;
mod saved;
mod turn;
mod visit;

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use super::Counter;
use super::estimate::estimate;
use crate::count::payoff::Payoff;
use crate::matrix::{Indexed, Piece, State};
use crate::run::{Reservation, Stop, lock, side_by_side};
use node::{Account, Kind, Node, Task, Work};
pub(crate) use saved::SavedTree;
pub(super) use visit::Visitor;

/// The estimate at the root decides whether a frontier count is tried at all, so it gets more
/// dives.
const ROOT_DIVES: u32 = 64;

pub(crate) struct Tree {
    root: Arc<Node>,
    /// Each thread's tasks, the deepest last.
    queues: Vec<Mutex<VecDeque<Task>>>,
    /// For the open nodes.
    reservation: Reservation,
}

/// Sums over the tasks that are left.
#[derive(Default)]
pub(crate) struct Remainder {
    pub share: f64,
    /// Before they are scaled to the engine.
    pub ticks: f64,
}

impl Tree {
    pub fn estimate(indexed: &Arc<Indexed>, counter: &mut Counter) -> Result<f64, Stop> {
        spawn(&mut counter.visitors, 1);
        let random = &mut counter.visitors[0].random;
        let meter = &mut counter.context.meter();
        State::after(indexed, &[])
            .map_or(Ok(0.0), |state| estimate(&state, ROOT_DIVES, random, meter))
    }

    pub fn new(indexed: Arc<Indexed>, estimate: f64) -> Self {
        let account = Account {
            waiting: 1,
            ..Account::default()
        };
        let root = Node::new(None, 1, Kind::sum(indexed), account);
        let task = Task {
            node: root.clone(),
            weight: 1,
            work: Work::Path(Piece::default()),
            orbit: None,
            share: 1.0,
            estimate,
        };
        Self {
            root,
            queues: vec![Mutex::new([task].into())],
            reservation: Reservation::default(),
        }
    }

    /// The matrix that it counts.
    pub fn root(&self) -> &Arc<Indexed> {
        self.root.kind.indexed().expect("the root is a sum")
    }

    /// Works for about this many ticks in all, and returns the count once it is known.
    pub fn advance(
        &mut self,
        ticks: u64,
        threads: usize,
        counter: &mut Counter,
    ) -> Result<Option<BigUint>, Stop> {
        spawn(&mut counter.visitors, threads);
        self.queues
            .resize_with(self.queues.len().max(threads), Mutex::default);
        let turn = turn::Turn::new(&self.queues, ticks, &counter.context);
        let work = |visitor: &mut Visitor| turn.work(visitor);
        side_by_side(&mut counter.visitors[..threads], work, || turn.end());
        let bytes = self.root.tree_bytes.load(Relaxed);
        self.reservation.set(&counter.context.control.memory, bytes);
        turn.outcome()
    }

    pub fn remainder(&self) -> Remainder {
        let mut remainder = Remainder::default();
        for queue in &self.queues {
            for task in lock(queue).iter() {
                remainder.share += task.share;
                // A listing that has outlived its estimate probably has as long to go again.
                remainder.ticks += match &task.work {
                    Work::Listing(listing) => task.estimate.max(listing.spent as f64),
                    _ => task.estimate,
                };
            }
        }
        remainder
    }
}

impl Counter {
    /// What the first thread has learnt, which stands for all.
    pub(crate) fn payoff(&mut self) -> &mut Payoff {
        spawn(&mut self.visitors, 1);
        &mut self.visitors[0].payoff
    }
}

fn spawn(visitors: &mut Vec<Visitor>, count: usize) {
    visitors.extend((visitors.len()..count).map(Visitor::new));
}
