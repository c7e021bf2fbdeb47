//! The search of one connected problem, by methods that take turns.
//!
//! Linear programs give strong bounds at a high price, which pays on scheduling problems.
//! Backtracking gives weak ones for next to nothing, which pays on tilings. Each grows its own
//! tree, both prune by the solutions of either, and the first to finish ends the search. The one
//! that is on course to finish sooner gets more of the work.

use crate::cheapest::{Best, Costed, Trees};
use crate::run::{Control, Method, Stop};

/// Turns grow to about a quarter of a second, unless the first was longer.
const LONGEST_TURN: u64 = 1 << 28;
/// Backtracking that expects to take more ticks than this, some minutes, is taken to be hopeless
/// unless linear programs are known to be slower.
const HOPELESS: f64 = 1e11;

/// Linear programs that are closing none of their tree are expected to take this many times as long
/// as the search has so far.
const PATIENCE: f64 = 32.0;

pub(super) struct Portfolio {
    pub trees: Trees,
}

impl Portfolio {
    /// Gives one method a turn.
    pub fn advance(
        &mut self,
        problem: &Costed,
        best: &Best,
        threads: usize,
        control: &Control,
    ) -> Result<Method, Stop> {
        let tuning = control.tuning();
        let first = tuning.first_cheapest_turn
            + tuning.first_cheapest_turn_per_entry * self.trees.entry_count() as u64;
        let turn = (self.work() / 2).min(LONGEST_TURN).max(first) as f64;
        let weight = self.backtracking_weight().clamp(
            tuning.least_share_of_backtracking,
            tuning.most_share_of_backtracking,
        );
        let backtracking =
            self.trees.programs.work as f64 * weight > self.trees.backtracking.work as f64;
        let ticks = turn * if backtracking { weight } else { weight.recip() }.min(1.0);
        let method = if backtracking {
            Method::Backtracking
        } else {
            Method::LinearPrograms
        };
        self.trees
            .take_turn(method, problem, best, ticks as u64, threads, control)?;
        Ok(method)
    }

    /// The ticks so far, of the busiest thread in each turn.
    pub fn work(&self) -> u64 {
        self.trees.programs.work + self.trees.backtracking.work
    }

    /// How much work backtracking deserves, for each tick of linear programs.
    fn backtracking_weight(&self) -> f64 {
        match (
            self.trees.programs.work_left(),
            self.trees.backtracking.work_left(),
        ) {
            (Some(programs), Some(backtracking)) => programs / backtracking,
            (None, Some(backtracking)) if backtracking < HOPELESS => {
                (PATIENCE * self.work() as f64 / backtracking).max(1.0)
            }
            _ => 0.0,
        }
    }
}
