//! A solution as it is handed to the caller.

use super::Problem;

/// A set of options that solves a problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution {
    options: Vec<usize>,
    cost: i128,
}

impl Problem {
    /// The sum of the costs of some options. One that the problem does not have adds nothing.
    pub fn cost_of(&self, options: &[usize]) -> i128 {
        let options = options.iter().filter_map(|&option| self.option(option));
        options.map(|option| i128::from(option.cost())).sum()
    }
}

impl Solution {
    /// The options may come in any order.
    pub(crate) fn new(problem: &Problem, options: &[u32]) -> Self {
        let mut options: Vec<usize> = options.iter().map(|&option| option as usize).collect();
        options.sort_unstable();
        let cost = problem.cost_of(&options);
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
