//! Solutions in order of cost, with what is proved about them.

use crate::problem::Solution;

/// The best solutions that a search found, and how far they are proved to be the best there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    solutions: Vec<Solution>,
    /// 1 if the cheapest come first, and -1 if the dearest do.
    sign: i128,
    /// Times the sign, no solution that is missing from the list costs less than this, unless it
    /// is no better than the last. [`i128::MAX`] if there is no such solution.
    floor: i128,
}

impl Ranking {
    pub(super) fn new(solutions: Vec<Solution>, floor: i128, maximises: bool) -> Self {
        Self {
            solutions,
            sign: if maximises { -1 } else { 1 },
            floor,
        }
    }

    /// The solutions, best first.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// The same, to keep.
    pub fn into_solutions(self) -> Vec<Solution> {
        self.solutions
    }

    /// A cost that no solution is below, or above when maximising. `None` if the search is over
    /// and has no solution.
    pub fn bound(&self) -> Option<i128> {
        let first = self.solutions.first().map(|best| self.sign * best.cost());
        let bound = first.map_or(self.floor, |cost| cost.min(self.floor));
        (bound < i128::MAX).then(|| self.sign * bound)
    }

    /// The most by which the first solution can miss the best there is. It is never negative.
    pub fn gap(&self) -> Option<i128> {
        Some(self.sign * (self.solutions.first()?.cost() - self.bound()?))
    }

    /// How many of the first solutions are known to be the best there are.
    pub fn proved(&self) -> usize {
        let is_proved = |solution: &Solution| self.sign * solution.cost() <= self.floor;
        self.solutions.partition_point(is_proved)
    }

    pub(crate) fn maximises(&self) -> bool {
        self.sign < 0
    }
}
