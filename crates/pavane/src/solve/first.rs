//! One solution, and whether it is the only one.

use super::{Outcome, Query};
use crate::problem::Solution;

/// Whether a solution is the only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// The only solution.
    Unique(Solution),
    /// Two of the solutions.
    Several(Solution, Solution),
}

impl Query<'_> {
    /// One solution.
    pub fn solve(&self) -> Outcome<Solution> {
        self.solutions().next().transpose().into()
    }

    /// The only solution, or two different ones.
    pub fn unique(&self) -> Outcome<Uniqueness> {
        let solutions: Result<Vec<_>, _> = self.solutions().take(2).collect();
        let judge = |mut found: Vec<Solution>| match (found.pop()?, found.pop()) {
            (only, None) => Some(Uniqueness::Unique(only)),
            (second, Some(first)) => Some(Uniqueness::Several(first, second)),
        };
        solutions.map(judge).into()
    }
}
