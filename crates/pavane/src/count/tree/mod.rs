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
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use super::board::Board;
use super::{Counter, Meter, lock};
use crate::plan::counting::Payoff;
use crate::solve::Stop;
use crate::work::Piece;
use node::{Account, Kind, Node, Task, Work};
pub(super) use saved::SavedTree;
pub(super) use visit::Worker;

/// The estimate at the root decides whether a sweep is tried at all, so it gets more dives.
const ROOT_DIVES: u32 = 64;

pub(super) struct Tree {
    root: Arc<Node>,
    /// Each thread's tasks, the deepest last.
    queues: Vec<Mutex<VecDeque<Task>>>,
}

/// Sums over the tasks that are left.
#[derive(Default)]
pub(super) struct Remainder {
    pub share: f64,
    /// Before they are scaled to the engine.
    pub ticks: f64,
}

impl Tree {
    pub fn estimate(board: &Board, counter: &mut Counter) -> f64 {
        hire(&mut counter.workers, 1);
        let (random, mut meter) = (
            &mut counter.workers[0].random,
            Meter::new(&counter.context.control),
        );
        let estimate =
            (board.after(&[])).map(|start| start.estimate(ROOT_DIVES, random, &mut meter));
        counter.spent += meter.spent;
        estimate.unwrap_or(0.0)
    }

    pub fn new(board: Board, estimate: f64) -> Self {
        let account = Account {
            waiting: 1,
            ..Account::default()
        };
        let root = Node::new(None, 1, Kind::sum(board), account);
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
        }
    }

    pub fn board(&self) -> &Board {
        self.root.kind.board().expect("the root is a sum")
    }

    /// Works for about this many ticks in all, and returns the count once it is known.
    pub fn advance(
        &mut self,
        ticks: u64,
        threads: usize,
        counter: &mut Counter,
    ) -> Result<Option<BigUint>, Stop> {
        hire(&mut counter.workers, threads);
        self.queues
            .resize_with(self.queues.len().max(threads), Mutex::default);
        let turn = turn::Turn::new(&self.queues, ticks, &counter.context);
        super::side_by_side(&mut counter.workers[..threads], |worker| turn.work(worker));
        let (spent, outcome) = turn.end();
        counter.spent += spent;
        outcome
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
    pub(super) fn payoff(&mut self) -> &mut Payoff {
        hire(&mut self.workers, 1);
        &mut self.workers[0].payoff
    }
}

fn hire(workers: &mut Vec<Worker>, count: usize) {
    workers.extend((workers.len()..count).map(Worker::new));
}
