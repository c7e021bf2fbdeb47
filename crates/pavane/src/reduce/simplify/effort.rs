//! A budget for work that may be given up halfway.

use crate::solve::{Control, SLICE};

/// Ticks to spend. They also run out when the question is stopped, so a caller that has been
/// refused asks [`Control::check`] which it was.
pub(crate) struct Effort<'a> {
    control: &'a Control,
    limit: u64,
    spent: u64,
    next_check: u64,
}

/// The ticks have run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

impl<'a> Effort<'a> {
    pub fn new(limit: u64, control: &'a Control) -> Self {
        Self {
            control,
            limit,
            spent: 0,
            next_check: SLICE,
        }
    }

    #[inline]
    pub fn spend(&mut self, ticks: usize) -> Result<(), Spent> {
        self.spent = self.spent.saturating_add(ticks as u64);
        if self.spent >= self.next_check {
            self.control.check().map_err(|_| Spent)?;
            self.next_check = self.spent.saturating_add(SLICE);
        }
        self.afford(0)
    }

    /// Whether work of this size is worth starting.
    #[inline]
    pub fn afford(&self, ticks: usize) -> Result<(), Spent> {
        let affordable = self.spent.saturating_add(ticks as u64) <= self.limit;
        affordable.then_some(()).ok_or(Spent)
    }

    /// Raises the limit, for work that has paid off.
    pub fn earn(&mut self, ticks: usize) {
        self.limit = self.limit.saturating_add(ticks as u64);
    }

    pub fn spent(&self) -> u64 {
        self.spent.min(self.limit)
    }
}
