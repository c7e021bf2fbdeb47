//! Uniformly random solutions.

use super::Query;
use crate::count::Counter;
use crate::plan::count::Sampler;
use crate::problem::{Problem, Solution};
use crate::run::{Outcome, Stop};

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
        let counter = Counter::new(&control);
        let root = self
            .root()
            .map_or(Ok(None), |root| Sampler::prepare(root, &control));
        let start = |root| Sampler::new(&root, count, seed, counter);
        let sampler = root.and_then(|root| root.map_or(Ok(None), start));
        let samples = |sampler| Samples {
            problem: self.problem,
            sampler,
            undrawn: count,
            drawn: Vec::new().into_iter(),
        };
        sampler.map(|sampler| sampler.map(samples)).into()
    }
}

/// The iterator of [`Query::sample`]. If it is stopped, its last element says why.
#[must_use]
pub struct Samples<'a> {
    problem: &'a Problem,
    sampler: Sampler,
    undrawn: u64,
    drawn: std::vec::IntoIter<Vec<u32>>,
}

impl Iterator for Samples<'_> {
    type Item = Result<Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.drawn.len() == 0 && self.undrawn > 0 {
            let count = self.undrawn.min(self.sampler.batch());
            self.undrawn -= count;
            match self.sampler.draw(count as usize) {
                Ok(samples) => self.drawn = samples.into_iter(),
                Err(stop) => {
                    self.undrawn = 0;
                    return Some(Err(stop));
                }
            }
        }
        self.drawn
            .next()
            .map(|options| Ok(Solution::new(self.problem, &options)))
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
