//! Counts work, and looks for a stop after every slice of it.

use crate::solve::{Control, SLICE, Stop};

pub(crate) struct Meter<'a> {
    pub control: &'a Control,
    /// Ticks so far.
    pub spent: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self {
            control,
            spent: 0,
            next_check: SLICE,
        }
    }

    /// Records work at a point where the caller cannot stop. The next charge makes up for that.
    pub fn add(&mut self, ticks: usize) {
        self.spent += ticks as u64;
    }

    pub fn charge(&mut self, ticks: usize) -> Result<(), Stop> {
        self.add(ticks);
        if self.spent < self.next_check {
            return Ok(());
        }
        self.next_check = self.spent + SLICE;
        self.control.check()
    }
}
