//! One turn of a counting search, on any number of threads.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use num_bigint::BigUint;

use super::branches::Branches;
use super::listing::Listing;
use super::node::{Account, Kind, Node, Task, Work};
use super::visit::{Verdict, Visit, Worker};
use crate::count::board::{Board, size};
use crate::count::{Context, Meter, lock};
use crate::solve::Stop;
use crate::work::Piece;

/// A thread lists for this long, and works for this long, between two looks at what is shared.
const STINT: u64 = 1 << 17;

/// How long a thread that found no task waits before it looks again.
const NAP: Duration = Duration::from_micros(50);

pub(super) struct Turn<'a> {
    queues: &'a [Mutex<VecDeque<Task>>],
    context: &'a Context,
    budget: u64,
    spent: AtomicU64,
    idle: AtomicUsize,
    over: AtomicBool,
    count: OnceLock<BigUint>,
    stop: OnceLock<Stop>,
}

/// Ends the turn when a thread leaves it, even by a panic, so that no other waits for its tasks.
struct Leaving<'a>(&'a AtomicBool);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl<'a> Turn<'a> {
    pub fn new(queues: &'a [Mutex<VecDeque<Task>>], budget: u64, context: &'a Context) -> Self {
        Self {
            queues,
            context,
            budget,
            spent: 0.into(),
            idle: 0.into(),
            over: false.into(),
            count: OnceLock::new(),
            stop: OnceLock::new(),
        }
    }

    /// The ticks spent, and how the turn ended.
    pub fn end(self) -> (u64, Result<Option<BigUint>, Stop>) {
        let outcome = match (self.count.into_inner(), self.stop.into_inner()) {
            (None, Some(stop)) => Err(stop),
            (count, _) => Ok(count),
        };
        (self.spent.into_inner(), outcome)
    }

    pub fn work(&self, worker: &mut Worker) {
        let (_leaving, mut meter) = (Leaving(&self.over), Meter::new(&self.context.control));
        let (mut billed, mut made) = (0, Vec::new());
        while let Some(task) = self.next_task(worker.index) {
            let before = meter.spent;
            let outcome = self.perform(task, &mut made, worker, &mut meter);
            lock(&self.queues[worker.index]).extend(made.drain(..));
            worker.payoff.record_work(meter.spent - before);
            if let Err(stop) = outcome.and_then(|()| meter.charge(0)) {
                self.stop.get_or_init(|| stop);
                break;
            }
            if meter.spent - billed >= STINT.min(self.budget) {
                let ticks = meter.spent - std::mem::replace(&mut billed, meter.spent);
                if self.spent.fetch_add(ticks, Relaxed) + ticks >= self.budget {
                    break;
                }
            }
        }
        self.spent.fetch_add(meter.spent - billed, Relaxed);
    }

    fn next_task(&self, own: usize) -> Option<Task> {
        while !self.over.load(Relaxed) {
            let mut others = self.queues[own + 1..].iter().chain(&self.queues[..own]);
            let task = lock(&self.queues[own]).pop_back();
            if let Some(task) = task.or_else(|| others.find_map(|queue| lock(queue).pop_front())) {
                return Some(task);
            }
            self.idle.fetch_add(1, Relaxed);
            std::thread::sleep(NAP);
            self.idle.fetch_sub(1, Relaxed);
        }
        None
    }

    /// Does some of a task. What is left of it goes into `made`, also on a stop.
    fn perform(
        &self,
        mut task: Task,
        made: &mut Vec<Task>,
        worker: &mut Worker,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if matches!(task.work, Work::Nothing) || task.node.is_moot() {
            self.report(&task.node, BigUint::ZERO);
            return Ok(());
        }
        let Work::Path(path) = &mut task.work else {
            self.list(task, made, worker, meter);
            return Ok(());
        };
        if let Some(other) = path.split() {
            lock(&task.node.account).waiting += 1;
            (task.share, task.estimate) = (task.share / 2.0, task.estimate / 2.0);
            let other = Task {
                node: task.node.clone(),
                work: Work::Path(other),
                orbit: task.orbit.clone(),
                ..task
            };
            made.extend([task, other]);
            return Ok(());
        }
        let board = task.node.kind.board().expect("tasks belong to sums");
        if task.orbit.is_some() {
            meter.add(4 * size(board.matrix()));
            let Some(residual) = path.residual(&board.residual) else {
                self.report(&task.node, BigUint::ZERO);
                return Ok(());
            };
            let start = (&residual, std::mem::take(path));
            let orbit = (task.orbit.as_ref(), board.matrix().option_count());
            let listing = Listing::new(start, orbit, u64::MAX, self.context.settings, meter);
            task.work = Work::Listing(listing);
            made.push(task);
            return Ok(());
        }
        // However little memory there is, a few nodes of this size have to fit.
        let room = self.context.memory.for_nodes() + 64 * size(board.matrix());
        let cramped = task.node.tree_bytes.load(Relaxed) > room;
        let root_estimate = task.node.parent.is_none().then_some(task.estimate);
        match worker.visit(
            board,
            (&path.0, root_estimate),
            cramped,
            self.context,
            meter,
        ) {
            Ok(visit) => self.carry_out(&task, visit, made, meter),
            Err(stop) => {
                made.push(task);
                return Err(stop);
            }
        }
        Ok(())
    }

    /// Replaces a task by its count, or by a node and that node's tasks.
    fn carry_out(&self, task: &Task, visit: Visit, made: &mut Vec<Task>, meter: &mut Meter) {
        let Visit {
            verdict,
            estimate,
            keys,
        } = visit;
        let open = |parent, weight, kind: Kind, waiting, keys| {
            let value = kind.identity();
            Node::new(
                Some(parent),
                weight,
                kind,
                Account {
                    value,
                    waiting,
                    keys,
                },
            )
        };
        let mut add = |node: &Arc<Node>, weight, work, orbit, among: usize| {
            made.push(Task {
                node: node.clone(),
                weight,
                work,
                orbit,
                share: task.share / among as f64,
                estimate: estimate / among as f64,
            });
        };
        match verdict {
            Verdict::Count(count) => {
                (keys.into_iter()).for_each(|key| self.context.cache.insert(key, count.clone()));
                self.report(&task.node, count * task.weight);
            }
            Verdict::List(board, patience) => {
                let (start, settings) =
                    ((&board.residual, Piece::default()), self.context.settings);
                let listing = Listing::new(start, (None, 0), patience, settings, meter);
                let node = open(&task.node, task.weight, Kind::sum(board), 1, keys);
                add(&node, 1, Work::Listing(listing), None, 1);
            }
            Verdict::Branch(board, Branches { all, divisor, .. }) => {
                let count = all.len();
                let node = open(
                    &task.node,
                    task.weight,
                    Kind::Sum { board, divisor },
                    count,
                    keys,
                );
                for branch in all.into_iter().rev() {
                    add(
                        &node,
                        branch.weight,
                        Work::Path(branch.path),
                        branch.orbit,
                        count,
                    );
                }
            }
            Verdict::Multiply(components) => {
                let count = components.len();
                let product = open(&task.node, task.weight, Kind::Product, count, keys);
                for component in components.into_iter().rev() {
                    let kind = Kind::sum(Board::new(component.matrix));
                    let node = open(&product, 1, kind, 1, Vec::new());
                    add(&node, 1, Work::Path(Piece::default()), None, count);
                }
            }
        }
    }

    /// Lists for a stint, and turns the listing back into a path if it is better split.
    fn list(&self, mut task: Task, made: &mut Vec<Task>, worker: &mut Worker, meter: &mut Meter) {
        let (Work::Listing(listing), Some((_, divisor))) = (&mut task.work, task.node.kind.parts())
        else {
            unreachable!("a listing belongs to a sum");
        };
        let (found, ended) = listing.advance(STINT.min(self.budget), divisor, meter);
        let split = listing.is_better_split(self.idle.load(Relaxed) > 0);
        if ended && task.orbit.is_none() {
            worker.payoff.record_listing(task.estimate, listing.spent);
        }
        if ended {
            return self.report(&task.node, found * task.weight);
        }
        lock(&task.node.account).value += found * task.weight;
        if split {
            task.estimate = task
                .estimate
                .max(listing.spent as f64 / worker.payoff.scale());
            task.work = listing.rest().map_or(Work::Nothing, Work::Path);
        }
        made.push(task);
    }

    fn report(&self, node: &Node, count: BigUint) {
        if let Some(count) = node.report(count, &self.context.cache) {
            self.count.get_or_init(|| count);
            self.over.store(true, Relaxed);
        }
    }
}
