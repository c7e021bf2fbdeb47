//! A count as a way to find solutions. A count of 0 shows that there is none, any other says when a
//! listing is complete, and what can be counted can be sampled.

use num_bigint::BigUint;

use super::portfolio::Report;
use crate::count::Counter;
use crate::matrix::{Matrix, Residual};
use crate::plan::count::{Count, Sampler};
use crate::run::{Control, Stop};

/// What the first turns of a count take, for each unit of the matrix's size.
const SET_UP_PER_SIZE: u64 = 200;

/// The factor on its share once it has been expected to end within so many times its work so far.
const NEAR_END: f64 = 30.0;
const PROMISE_NEAR_END: f64 = 4.0;

pub(super) struct Counting {
    control: Control,
    count: Count,
    /// The sampler takes this over.
    counter: Option<Counter>,
    sampler: Option<Sampler>,
    /// The ticks of all turns, and of the latest.
    spent: u64,
    latest: u64,
}

impl Counting {
    pub fn set_up_ticks(matrix: &Matrix) -> u64 {
        SET_UP_PER_SIZE * matrix.size() as u64
    }

    /// The control counts no work but this thread's.
    pub fn new(control: &Control) -> Self {
        Self {
            control: control.clone(),
            count: Count::new(1, None),
            counter: Some(Counter::new(control)),
            sampler: None,
            spent: 0,
            latest: 0,
        }
    }

    pub fn take_turn(&mut self, root: &Residual, seed: u64) -> Result<Option<Report>, Stop> {
        let before = self.control.work();
        let report = self.advance(root, seed);
        self.latest = self.control.work() - before;
        self.spent += self.latest;
        report
    }

    fn advance(&mut self, root: &Residual, seed: u64) -> Result<Option<Report>, Stop> {
        if let Some(counter) = self.counter.as_mut().filter(|_| !self.count.is_done()) {
            self.count.turn(counter, |_| Some(root.clone()))?;
            let total = self.count.is_done().then(|| self.count.tally());
            return Ok(total
                .and_then(|total| total.try_into().ok())
                .map(Report::Total));
        }
        if let Some(counter) = self.counter.take() {
            self.sampler = Sampler::new(root, 1, seed, counter)?;
        }
        let sample = self.sampler.as_mut().map(Sampler::draw);
        Ok(sample.transpose()?.map(Report::Solution))
    }

    /// A guess at the ticks of the next turn. Making a sampler takes about as long as the count.
    pub fn next_ticks(&self) -> u64 {
        let is_sampler_next = self.count.is_done() && self.counter.is_some();
        if is_sampler_next {
            self.spent
        } else {
            self.latest
        }
    }

    /// How well it is doing, as a factor on its usual share.
    pub fn promise(&self) -> f64 {
        let is_near = self
            .count
            .progress()
            .share
            .is_some_and(|share| share * NEAR_END >= 1.0);
        if is_near || self.count.tally() > BigUint::ZERO {
            PROMISE_NEAR_END
        } else {
            1.0
        }
    }
}
