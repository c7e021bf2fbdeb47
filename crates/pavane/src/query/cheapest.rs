//! The cheapest solutions.

use super::{Query, Ranking};
use crate::problem::Solution;
use crate::run::Stop;

/// A search by cost that ended early, and what it had by then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason} before the {} was proved", if so_far.maximises() { "dearest" } else { "cheapest" })]
pub struct Unproved {
    reason: Stop,
    so_far: Ranking,
}

impl Unproved {
    pub(super) fn new(reason: Stop, so_far: Ranking) -> Self {
        Self { reason, so_far }
    }

    /// Why the search ended.
    pub fn reason(&self) -> Stop {
        self.reason
    }

    /// The best solutions so far, with their bound.
    pub fn so_far(&self) -> &Ranking {
        &self.so_far
    }

    /// The best solutions so far, best first. If there are none, there may still be one.
    pub fn solutions(&self) -> &[Solution] {
        self.so_far.solutions()
    }

    /// A cost that no solution is below. A search that maximises learns none, and gives
    /// [`i128::MIN`]; its bound is in [`Unproved::so_far`].
    pub fn lower_bound(&self) -> i128 {
        let bound = self.so_far.bound().filter(|_| !self.so_far.maximises());
        bound.unwrap_or(i128::MIN)
    }

    /// The most by which the best solution so far can miss the best there is.
    pub fn gap(&self) -> Option<i128> {
        self.so_far.gap()
    }

    /// How many of the first solutions are already known to be the best there are.
    pub fn proved(&self) -> usize {
        self.so_far.proved()
    }
}

impl Query<'_> {
    /// The `count` cheapest solutions, cheapest first, or all of them if there are fewer.
    ///
    /// Which of several solutions with one cost are returned is the same on every run with one
    /// thread, and may differ with more. [`Query::optimiser`] can also maximise, stop at a gap, and
    /// start from a solution.
    ///
    /// ```
    /// let mut builder = pavane::Problem::builder();
    /// builder.primary("a")?;
    /// builder.primary("b")?;
    /// builder.option(["a"])?.cost(3);
    /// builder.option(["b"])?.cost(3);
    /// builder.option(["a", "b"])?.cost(4);
    /// let problem = builder.build();
    ///
    /// let best = problem.query().cheapest(2)?;
    /// assert_eq!((best[0].options(), best[0].cost()), (&[2][..], 4));
    /// assert_eq!((best[1].options(), best[1].cost()), (&[0, 1][..], 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cheapest(&self, count: usize) -> Result<Vec<Solution>, Unproved> {
        self.optimiser().best(count).map(Ranking::into_solutions)
    }
}
