//! The tuning constants of the search for the cheapest solutions.

use crate::run::SLICE;

tuning! {
    Cheapest {}

    /// A component with no more entries than this is first given to plain backtracking.
    tiny_component: usize = 64, 0..=12;
    /// The first turn, and more for each entry: enough for most linear programs of few constraints.
    first_cheapest_turn: u64 = SLICE, 1..=2000;
    first_cheapest_turn_per_entry: u64 = 128, 0..=16;
    /// The least and most work of backtracking for each tick of linear programs. Neither is ever
    /// starved, since forecasts are often wrong; those of backtracking's lopsided trees most of
    /// all.
    least_share_of_backtracking: f64 = 1.0 / 12.0, 0.01..4.0;
    most_share_of_backtracking: f64 = 5.0, 4.0..100.0;
    /// Backtracking that expects to take longer than this, some minutes, is taken to be hopeless
    /// unless linear programs are known to be slower.
    hopeless_backtracking: f64 = 1e11, 0.0..1e5;
    /// Linear programs that are closing none of their tree are expected to take this many times as
    /// long as the search has so far.
    stalled_programs: f64 = 32.0, 0.0..32.0;
    /// The work of finding a first solution for each tick of branch and bound, and the same where
    /// all options have one cost, so that the first solution is likely to be the answer.
    share_of_finding: f64 = 1.0 / 3.0, 0.01..10.0;
    share_of_finding_at_one_cost: f64 = 4.0, 0.01..10.0;
    /// Backtracking is tried on any node of the linear programs with no more open options than
    /// this.
    least_reach_of_backtracking: f64 = 32.0, 0.0..8.0;
}
