//! How long to go on shrinking a conflict.
//!
//! A minimal conflict takes about a search for each of its facts, and one with thousands of facts
//! tells its reader nothing. So shrinking has an allowance of work, which is renewed each time that
//! the conflict has become much smaller. The renewals are logarithmic in the size of the problem.

use super::case::Case;
use crate::run::Control;

pub(super) struct Allowance<'a> {
    control: &'a Control,
    /// The ticks that it took to refute the whole problem.
    refutation: u64,
    /// The question's work at which it runs out.
    until: u64,
    /// The number of facts at which it is renewed.
    goal: usize,
}

impl<'a> Allowance<'a> {
    pub fn new(case: &Case, refutation: u64, control: &'a Control) -> Self {
        let mut allowance = Self {
            control,
            refutation,
            until: 0,
            goal: usize::MAX,
        };
        allowance.renew_if_earned(case);
        allowance
    }

    pub fn renew_if_earned(&mut self, case: &Case) {
        let (tuning, facts) = (self.control.tuning(), case.fact_count());
        if facts <= self.goal {
            let ticks = tuning.least_shrinking
                + tuning.shrinking_per_refutation * self.refutation
                + tuning.shrinking_per_entry * case.matrix.entries().len() as u64;
            self.until = self.control.work() + ticks;
            self.goal = (facts as f64 * tuning.much_smaller) as usize;
        }
    }

    pub fn ticks_left(&self) -> u64 {
        self.until.saturating_sub(self.control.work())
    }
}
