//! The cheapest solutions.

use super::Query;
use crate::plan::cheapest::{EarlyEnd, Request, cheapest};
use crate::problem::Solution;
use crate::run::Stop;

/// A search for the cheapest solutions that ended early, and what it had by then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason} before the cheapest was proved")]
pub struct Unproved {
    reason: Stop,
    solutions: Vec<Solution>,
    /// No solution that is missing from the list costs less.
    floor: i128,
}

impl Unproved {
    /// Why the search ended.
    pub fn reason(&self) -> Stop {
        self.reason
    }

    /// The best solutions so far, cheapest first. If there are none, there may still be one.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// A cost that no solution is below.
    pub fn lower_bound(&self) -> i128 {
        self.solutions
            .first()
            .map_or(self.floor, |best| best.cost().min(self.floor))
    }

    /// The most by which the best solution so far can exceed the cheapest.
    pub fn gap(&self) -> Option<i128> {
        Some(self.solutions.first()?.cost() - self.lower_bound())
    }

    /// How many of the first solutions are already known to be the cheapest there are.
    pub fn proved(&self) -> usize {
        self.solutions
            .partition_point(|solution| solution.cost() <= self.floor)
    }
}

impl Query<'_> {
    /// The `count` cheapest solutions, cheapest first, or all of them if there are fewer.
    ///
    /// Which of several solutions with one cost are returned is the same on every run with one
    /// thread, and may differ with more.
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
        let control = self.control();
        let Some(root) = self.root().filter(|_| count > 0) else {
            return Ok(Vec::new());
        };
        let costs: Vec<i64> = self.problem.options().map(|option| option.cost()).collect();
        let request = Request {
            costs: &costs,
            wanted: count,
            control: &control,
        };
        let mut solutions = Vec::new();
        match cheapest(root, request, |options| {
            solutions.push(self.verified(options))
        }) {
            Ok(()) => Ok(solutions),
            Err(EarlyEnd { reason, floor }) => Err(Unproved {
                reason,
                solutions,
                floor,
            }),
        }
    }
}
