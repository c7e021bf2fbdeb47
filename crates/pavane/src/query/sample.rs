//! Uniformly random solutions.

use std::collections::VecDeque;

use super::Query;
use crate::plan::sample::Sampling;
use crate::problem::{Problem, Solution};
use crate::run::{Control, Outcome, Stop};

/// Samples that cost next to nothing are drawn ahead, for a fraction of a millisecond, so that they
/// can be written out together.
const TICKS_AHEAD: u64 = 1 << 17;
const TICKS_PER_OPTION: u64 = 50;

impl<'a> Query<'a> {
    /// Draws `count` solutions, independently and each exactly uniformly, so one may come twice.
    ///
    /// They depend on the problem, the forced and forbidden options and the seed, but not on
    /// threads, memory, engine or processor. More samples from one seed start with the same ones.
    ///
    /// ```
    /// # let mut builder = pavane::Problem::builder();
    /// builder.bounded("team", 50..=50)?;
    /// for _ in 0..100 {
    ///     builder.option(["team"])?;
    /// }
    /// let problem = builder.build(); // About 10²⁹ solutions.
    /// for sample in problem.query().sample(3, 42).found().unwrap() {
    ///     assert_eq!(sample?.options().len(), 50);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&self, count: u64, seed: u64) -> Outcome<Samples<'a>> {
        let control = self.control();
        let start = |root| Sampling::new(root, count, seed, &control);
        let sampler = self.root().map_or(Ok(None), start);
        let samples = |sampler| Samples {
            problem: self.problem,
            sampler,
            undrawn: count,
            drawn: VecDeque::new(),
            control: control.clone(),
        };
        sampler.map(|sampler| sampler.map(samples)).into()
    }
}

/// The iterator of [`Query::sample`]. If it is stopped, its last element says why.
#[must_use]
pub struct Samples<'a> {
    problem: &'a Problem,
    sampler: Sampling,
    undrawn: u64,
    drawn: VecDeque<Result<Solution, Stop>>,
    control: Control,
}

impl Iterator for Samples<'_> {
    type Item = Result<Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let (is_due, before) = (self.drawn.is_empty(), self.control.work());
        let mut copied = 0;
        while is_due && self.undrawn > 0 && self.control.work() - before + copied < TICKS_AHEAD {
            self.undrawn -= 1;
            let sample = self
                .sampler
                .draw(&self.control)
                .inspect_err(|_| self.undrawn = 0);
            let sample = sample.map(|options| Solution::new(self.problem, &options));
            let options = sample.as_ref().map_or(0, |sample| sample.options().len());
            copied += TICKS_PER_OPTION * (1 + options as u64);
            self.drawn.push_back(sample);
        }
        self.drawn.pop_front()
    }

    /// The lower bound is the number that come without any more work.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.drawn.len(), None)
    }
}

impl std::fmt::Debug for Samples<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let left = self.undrawn + self.drawn.len() as u64;
        f.debug_struct("Samples")
            .field("left", &left)
            .finish_non_exhaustive()
    }
}
