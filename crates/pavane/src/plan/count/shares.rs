//! How a count's work is divided between its search and its frontier, from forecasts of both.

use crate::run::{Control, Tuning};

/// The ticks and threads of the next turn. Turns start short and on one thread, and grow with the
/// work so far, so that neither method gets far ahead and small problems start no threads.
pub(super) fn next_turn(spent: u64, control: &Control) -> (u64, usize) {
    let (tuning, threads) = (control.tuning(), control.threads() as u64);
    let ticks = (spent / 4).max(tuning.shortest_counting_turn);
    let ticks = ticks.min(tuning.longest_counting_turn * threads);
    let affordable = (ticks / tuning.counting_turn_per_thread).clamp(1, threads);
    (ticks, affordable as usize)
}

/// How a component's search and its frontier stand.
pub(super) struct Standing {
    /// The size of the matrix.
    pub size: usize,
    pub search_spent: u64,
    /// An estimate that ignores the shortcuts to come, so it may be far too high.
    pub search_left: f64,
    /// The share of the search's branches that is left.
    pub share_left: f64,
    pub frontier_spent: u64,
    /// For the whole frontier, once it has an order.
    pub frontier_forecast: Option<f64>,
}

impl Standing {
    /// Beyond its risk, the frontier may have a few milliseconds that nobody will miss, if the
    /// search needs a good deal more.
    const FREE_TICKS: f64 = 1e6;
    /// What counts as soon, against the work so far, and as by far.
    const FAR: f64 = 1000.0;
    /// A node of the search cannot be paused, so one is charged in advance, for each unit of size.
    const NEXT_NODE: f64 = 60.0;

    fn search_total(&self) -> f64 {
        /// The pace so far corrects the estimate, but only by so much: the first branches may have
        /// been dead ends.
        const TRUST_IN_PACE: f64 = 16.0;
        let spent = self.search_spent as f64;
        let by_pace = (spent + 1.0) * self.share_left / (1.0 - self.share_left).max(0.0);
        spent
            + (2.0 * by_pace)
                .min(self.search_left)
                .max(self.search_left / TRUST_IN_PACE)
    }

    pub fn frontier_leads(&self) -> bool {
        (self.frontier_forecast).is_none_or(|forecast| forecast < self.search_total())
    }

    /// The ticks that the frontier is owed.
    pub fn frontier_credit(&self, tuning: &Tuning) -> u64 {
        let search = self.search_spent as f64 + Self::NEXT_NODE * self.size as f64;
        let forecast = self.frontier_forecast.unwrap_or(0.0);
        let odds = match self.frontier_leads() {
            true if forecast * Self::FAR.powi(2) < self.search_total() => {
                tuning.share_when_far_ahead
            }
            true if forecast < Self::FAR * (search + self.frontier_spent as f64) => {
                tuning.share_when_far_ahead
            }
            true => tuning.share_when_ahead,
            false if forecast < Self::FAR * self.search_total() => tuning.share_when_behind,
            false => tuning.share_when_far_behind,
        };
        let total = self.search_total();
        let due =
            (search * odds).min(total * tuning.frontier_risk + Self::FREE_TICKS.min(total / 4.0));
        (due as u64).saturating_sub(self.frontier_spent)
    }
}
