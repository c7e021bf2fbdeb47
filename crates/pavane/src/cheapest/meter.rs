//! Counts the work of one thread, and looks for a stop as it goes.

use crate::solve::{Control, SLICE, Stop};

pub(super) struct Meter<'a> {
    control: &'a Control,
    /// In ticks, as the engines count them.
    work: u64,
    budget: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control, budget: u64) -> Self {
        Self {
            control,
            work: 0,
            budget,
            next_check: 0,
        }
    }

    #[inline]
    pub fn charge(&mut self, ticks: usize) -> Result<(), Stop> {
        self.work += ticks as u64;
        if self.work >= self.next_check {
            self.next_check = self.work + SLICE;
            self.control.check()?;
        }
        Ok(())
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn budget(&self) -> u64 {
        self.budget
    }

    /// Whether it is time to pause, at the next place from which the search can go on.
    pub fn is_spent(&self) -> bool {
        self.work >= self.budget
    }
}
