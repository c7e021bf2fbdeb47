//! The cheapest solutions so far, shared by every method and thread.

use std::collections::BTreeSet;
use std::sync::Mutex;

use crate::run::lock;

/// A solution's cost and its options in ascending order.
pub(crate) type Priced = (i128, Vec<u32>);

pub(crate) struct Best {
    wanted: usize,
    /// No solution costs more.
    ceiling: i128,
    /// Once there are enough solutions, the methods seek none that saves this much or less.
    slack: i128,
    solutions: Mutex<BTreeSet<Priced>>,
}

impl Best {
    pub fn new(wanted: usize, costs: &[i64]) -> Self {
        debug_assert!(wanted > 0);
        let ceiling = costs.iter().map(|&cost| i128::from(cost.max(0))).sum();
        Self {
            wanted,
            ceiling,
            slack: 0,
            solutions: Mutex::default(),
        }
    }

    /// For the one cheapest solution, if it costs less than this.
    pub fn below(cost: i128) -> Self {
        Self {
            wanted: 1,
            ceiling: cost - 1,
            slack: 0,
            solutions: Mutex::default(),
        }
    }

    pub fn wanted(&self) -> usize {
        self.wanted
    }

    pub fn slack(&self) -> i128 {
        self.slack
    }

    /// Lowers the cutoff. It never rises, as the methods cannot take back what they have pruned.
    pub fn add_slack(&mut self, more: i128) {
        debug_assert!(more >= 0);
        self.slack += more;
    }

    pub fn cheapest(&self) -> Option<Priced> {
        lock(&self.solutions).first().cloned()
    }

    /// The highest cost that is still of interest.
    pub fn cutoff(&self) -> i128 {
        self.cutoff_of(&lock(&self.solutions))
    }

    /// The highest cost that would be kept, which is the cutoff if there is no slack.
    pub fn limit(&self) -> i128 {
        self.limit_of(&lock(&self.solutions))
    }

    /// The cost of the last that is wanted, if there are that many.
    pub fn last(&self) -> Option<i128> {
        self.last_of(&lock(&self.solutions))
    }

    /// The cost of the cheapest.
    pub fn least(&self) -> Option<i128> {
        lock(&self.solutions).first().map(|solution| solution.0)
    }

    pub fn count(&self) -> usize {
        lock(&self.solutions).len()
    }

    /// Keeps a solution if it is new and among the cheapest, and returns the cutoff.
    pub fn offer(&self, cost: i128, mut options: Vec<u32>) -> i128 {
        options.sort_unstable();
        let mut solutions = lock(&self.solutions);
        if cost <= self.limit_of(&solutions) {
            solutions.insert((cost, options));
            if solutions.len() > self.wanted {
                solutions.pop_last();
            }
        }
        self.cutoff_of(&solutions)
    }

    /// Cheapest first.
    pub fn take(&self) -> Vec<Priced> {
        std::mem::take(&mut *lock(&self.solutions))
            .into_iter()
            .collect()
    }

    fn last_of(&self, solutions: &BTreeSet<Priced>) -> Option<i128> {
        let dearest = solutions.last()?;
        (solutions.len() == self.wanted).then_some(dearest.0)
    }

    fn limit_of(&self, solutions: &BTreeSet<Priced>) -> i128 {
        let last = self.last_of(solutions);
        last.map_or(self.ceiling, |cost| cost - 1)
    }

    fn cutoff_of(&self, solutions: &BTreeSet<Priced>) -> i128 {
        let last = self.last_of(solutions);
        last.map_or(self.ceiling, |cost| cost - 1 - self.slack)
    }
}
