//! One turn of a counting search, on any number of threads.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use num_bigint::BigUint;

use super::branches::Branches;
use super::listing::Leaf;
use super::node::{Account, Kind, Node, Task, Work};
use super::visit::{Action, BranchToVisit, Visited, Visitor};
use crate::count::Context;
use crate::matrix::{Indexed, Piece};
use crate::run::{Meter, Stop, lock};

/// A thread lists for this long, and works for this long, between two looks at what is shared.
const BATCH_TICKS: u64 = 1 << 17;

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

    /// Ends the turn for every thread, so that none waits for tasks that will not come.
    pub fn end(&self) {
        self.over.store(true, Relaxed);
    }

    /// The count, if the turn finished it.
    pub fn outcome(self) -> Result<Option<BigUint>, Stop> {
        match (self.count.into_inner(), self.stop.into_inner()) {
            (None, Some(stop)) => Err(stop),
            (count, _) => Ok(count),
        }
    }

    pub fn work(&self, visitor: &mut Visitor) {
        let mut meter = self.context.meter();
        let (mut billed, mut made) = (0, Vec::new());
        while let Some(task) = self.next_task(visitor.index) {
            let before = meter.spent();
            let outcome = self.perform(task, &mut made, visitor, &mut meter);
            lock(&self.queues[visitor.index]).extend(made.drain(..));
            visitor.payoff.record_work(meter.spent() - before);
            if let Err(stop) = outcome.and_then(|()| meter.charge(0)) {
                self.stop.get_or_init(|| stop);
                break;
            }
            if meter.spent() - billed >= BATCH_TICKS.min(self.budget) {
                let ticks = meter.spent() - std::mem::replace(&mut billed, meter.spent());
                if self.spent.fetch_add(ticks, Relaxed) + ticks >= self.budget {
                    break;
                }
            }
        }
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
        visitor: &mut Visitor,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if matches!(task.work, Work::Nothing) || task.node.is_irrelevant() {
            self.report(&task.node, BigUint::ZERO);
            return Ok(());
        }
        let Work::Path(path) = &mut task.work else {
            self.list(task, made, visitor, meter);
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
        let indexed = task.node.kind.indexed().expect("tasks belong to sums");
        if let Some(orbit) = &task.orbit {
            meter.add(4 * indexed.matrix().size());
            let Some(residual) = path.residual(&indexed.residual) else {
                self.report(&task.node, BigUint::ZERO);
                return Ok(());
            };
            let listing = Leaf::new(&residual, u64::MAX, meter);
            let listing = listing.in_orbit(std::mem::take(path), orbit, indexed.matrix());
            task.work = Work::Listing(listing);
            made.push(task);
            return Ok(());
        }
        // However little memory there is, a few nodes of this size have to fit.
        let room = self.context.bytes_for_nodes() + 64 * indexed.matrix().size();
        let is_full = task.node.tree_bytes.load(Relaxed) > room;
        let branch = BranchToVisit {
            parent: indexed,
            decisions: &path.0,
            root_estimate: task.node.parent.is_none().then_some(task.estimate),
            is_full,
        };
        match visitor.visit(branch, self.context, meter) {
            Ok(visit) => self.carry_out(&task, visit, made, meter),
            Err(stop) => {
                made.push(task);
                return Err(stop);
            }
        }
        Ok(())
    }

    /// Replaces a task by its count, or by a node and that node's tasks.
    fn carry_out(&self, task: &Task, visit: Visited, made: &mut Vec<Task>, meter: &mut Meter) {
        let Visited {
            action,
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
        match action {
            Action::Count(count) => {
                keys.into_iter()
                    .for_each(|key| self.context.cache.insert(key, count.clone()));
                self.report(&task.node, count * task.weight);
            }
            Action::List(indexed, patience) => {
                let listing = Leaf::new(&indexed.residual, patience, meter);
                let node = open(&task.node, task.weight, Kind::sum(indexed), 1, keys);
                add(&node, 1, Work::Listing(listing), None, 1);
            }
            Action::Branch(indexed, Branches { all, divisor, .. }) => {
                let count = all.len();
                let node = open(
                    &task.node,
                    task.weight,
                    Kind::Sum { indexed, divisor },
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
            Action::Multiply(components) => {
                let count = components.len();
                let product = open(&task.node, task.weight, Kind::Product, count, keys);
                for component in components.into_iter().rev() {
                    let kind = Kind::sum(Indexed::new(component.matrix));
                    let node = open(&product, 1, kind, 1, Vec::new());
                    add(&node, 1, Work::Path(Piece::default()), None, count);
                }
            }
        }
    }

    /// Lists for a while, and turns the listing back into a path if it is better split.
    fn list(&self, mut task: Task, made: &mut Vec<Task>, visitor: &mut Visitor, meter: &mut Meter) {
        let (Work::Listing(listing), Some((_, divisor))) = (&mut task.work, task.node.kind.parts())
        else {
            unreachable!("a listing belongs to a sum");
        };
        let (found, ended) = listing.advance(BATCH_TICKS.min(self.budget), divisor, meter);
        let split = listing.is_better_split(self.idle.load(Relaxed) > 0);
        if ended && task.orbit.is_none() {
            visitor.payoff.record_listing(task.estimate, listing.spent);
        }
        if ended {
            return self.report(&task.node, found * task.weight);
        }
        lock(&task.node.account).value += found * task.weight;
        if split {
            task.estimate = task
                .estimate
                .max(listing.spent as f64 / visitor.payoff.scale());
            task.work = listing.rest().map_or(Work::Nothing, Work::Path);
        }
        made.push(task);
    }

    fn report(&self, node: &Node, count: BigUint) {
        if let Some(count) = node.report(count, &self.context.cache) {
            self.count.get_or_init(|| count);
            self.end();
        }
    }
}
