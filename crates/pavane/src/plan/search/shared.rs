//! What a search is for, and what its threads know between them.

use std::sync::atomic::{
    AtomicU64, AtomicUsize,
    Ordering::{Acquire, Relaxed, Release},
};
use std::sync::{Arc, Mutex, OnceLock};

use crate::run::{Method, lock};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// How many solutions are wanted; `None` if the caller may break off after any.
    pub wanted: Option<u64>,
    /// Whether the search has every solution of the root before it, and not only those of a part, or
    /// those that a checkpoint has left.
    pub is_whole: bool,
    /// Whether a count runs beside it, which then need not be one of its own methods.
    pub is_beside_count: bool,
}

impl Goal {
    pub fn of_whole(wanted: Option<u64>) -> Self {
        Self {
            wanted,
            is_whole: true,
            is_beside_count: false,
        }
    }

    /// Whether the question is a count without a limit. A count backtracks with an engine too, so
    /// only the other methods of a search can add anything.
    pub(super) fn is_unlimited_count(self) -> bool {
        self.is_beside_count && self.wanted == Some(u64::MAX)
    }
}

pub(crate) struct Shared {
    pub(super) goal: Goal,
    /// The latest solution from a portfolio. The thread whose pieces hold it steers to it.
    hint: Mutex<Vec<u32>>,
    hint_count: AtomicUsize,
    /// How many solutions the walks have given.
    listed: AtomicU64,
    /// How many there are, and the method that showed it.
    total: OnceLock<(u64, Method)>,
    /// Every solution of the root, if lattice reduction has found them.
    solutions: OnceLock<Vec<Vec<u32>>>,
}

impl Shared {
    pub fn new(goal: Goal) -> Arc<Self> {
        Arc::new(Self {
            goal,
            hint: Mutex::default(),
            hint_count: 0.into(),
            listed: 0.into(),
            total: OnceLock::new(),
            solutions: OnceLock::new(),
        })
    }

    pub fn add_hint(&self, solution: Vec<u32>) {
        *lock(&self.hint) = solution;
        self.hint_count.fetch_add(1, Release);
    }

    /// The latest hint, if there have been more than the caller has `seen`.
    pub(super) fn new_hint(&self, seen: &mut usize) -> Option<Vec<u32>> {
        let count = self.hint_count.load(Acquire);
        (std::mem::replace(seen, count) < count).then(|| lock(&self.hint).clone())
    }

    pub(super) fn add_listed(&self, solutions: u64) {
        if solutions > 0 {
            self.listed.fetch_add(solutions, Relaxed);
        }
    }

    pub fn listed(&self) -> u64 {
        self.listed.load(Relaxed)
    }

    /// Whether any method has found a solution.
    pub(super) fn has_solution(&self) -> bool {
        self.listed() > 0 || self.hint_count.load(Relaxed) > 0
    }

    /// Notes that the search is over once it has given so many solutions.
    pub fn set_total(&self, total: u64, method: Method) {
        self.total.get_or_init(|| (total, method));
    }

    pub(super) fn set_solutions(&self, solutions: Vec<Vec<u32>>) {
        self.solutions.get_or_init(|| solutions);
    }

    pub(super) fn solutions(&self) -> Option<&[Vec<u32>]> {
        self.solutions.get().map(Vec::as_slice)
    }

    /// The method that has shown that nothing more is to come, if one has.
    pub(super) fn ended_by(&self) -> Option<Method> {
        let &(total, method) = self.total.get()?;
        (self.listed() >= total).then_some(method)
    }
}
