//! The search of one connected problem, by methods that take turns.
//!
//! Linear programs give strong bounds at a high price, which pays on scheduling problems.
//! Backtracking gives weak ones for next to nothing, which pays on tilings. Each grows its own
//! tree, both prune by the solutions of either, and the first to finish ends the search. The one
//! that is on course to finish sooner gets more of the work.

use crate::cheapest::{Best, Costed, Trees};
use crate::run::{Control, Method, Stop, Tuning, Turns};

/// Turns grow to about a quarter of a second, unless the first was longer.
const LONGEST_TURN: u64 = 1 << 28;
pub(super) struct Portfolio {
    pub trees: Trees,
    /// In the ticks of the busiest thread of each turn.
    turns: Turns,
}

impl Portfolio {
    pub fn new(trees: Trees) -> Self {
        let mut turns = Turns::new();
        turns.enter(Method::LinearPrograms, 1.0, 0);
        turns.enter(Method::DualAscent, 1.0, 0);
        Self { trees, turns }
    }

    /// Gives one method a turn, and says which.
    pub fn advance(
        &mut self,
        problem: &Costed,
        best: &Best,
        threads: usize,
        control: &Control,
    ) -> Result<Method, Stop> {
        let (tuning, entries) = (control.tuning(), self.trees.entry_count() as u64);
        let share = self.share_of_backtracking(tuning).clamp(
            tuning.cheapest.least_share_of_backtracking,
            tuning.cheapest.most_share_of_backtracking,
        );
        self.turns.set_overall_share(Method::DualAscent, share);
        let (method, _) = self.turns.next();

        // The method with the smaller share has shorter turns, so that the two alternate.
        let first = tuning.cheapest.first_cheapest_turn
            + tuning.cheapest.first_cheapest_turn_per_entry * entries;
        let longer = (self.work() / 2).min(LONGEST_TURN).max(first) as f64;
        let ratio = if method == Method::DualAscent {
            share
        } else {
            share.recip()
        };
        let ticks = ((longer * ratio.min(1.0)) as u64).max(1);
        let spent = self
            .trees
            .take_turn(method, problem, best, ticks, threads, control)?;
        self.turns.charge(method, spent);
        Ok(method)
    }

    pub fn work(&self) -> u64 {
        self.turns.total()
    }

    /// How much work backtracking deserves, for each tick of linear programs.
    fn share_of_backtracking(&self, tuning: &Tuning) -> f64 {
        match (
            self.trees.programs.work_left(),
            self.trees.backtracking.work_left(),
        ) {
            (Some(programs), Some(backtracking)) => programs / backtracking,
            (None, Some(backtracking)) if backtracking < tuning.cheapest.hopeless_backtracking => {
                (tuning.cheapest.stalled_programs * self.work() as f64 / backtracking).max(1.0)
            }
            _ => 0.0,
        }
    }
}
