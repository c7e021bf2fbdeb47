//! A solution as it is handed to the caller.

use super::Problem;

/// A set of options that solves a problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution {
    options: Vec<usize>,
    cost: i128,
}

impl Solution {
    /// The options may come in any order.
    pub(crate) fn new(problem: &Problem, options: &[u32]) -> Self {
        let cost_of = |&option: &u32| i128::from(problem.option_at(option).cost());
        let cost = options.iter().map(cost_of).sum();
        let mut options: Vec<usize> = options.iter().map(|&option| option as usize).collect();
        options.sort_unstable();
        Self { options, cost }
    }

    /// The numbers of its options, from 0, in ascending order.
    pub fn options(&self) -> &[usize] {
        &self.options
    }

    /// The sum of its options' costs.
    pub fn cost(&self) -> i128 {
        self.cost
    }
}
