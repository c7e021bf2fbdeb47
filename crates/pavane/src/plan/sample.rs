//! How to sample: by a [count](super::count), or from a list if the solutions are few and a
//! [search](super::search) finds them all while counting is slow.
//!
//! The two give different samples, so the choice is made by work that is the same on every run.

use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::count::{Sampler, Trials};
use super::find::find;
use super::prepare::shrink_or_refute;
use super::search::{Goal, Searcher, Shared};
use crate::count::Counter;
use crate::list::Root;
use crate::matrix::{Lists, Residual};
use crate::run::{Control, Step, Stop};

/// The option numbers that a list may hold.
const MOST_LISTED: usize = 1 << 20;

pub(crate) enum Sampling {
    Counted(Box<Sampler>),
    Listed(Lists<u32>, Box<ChaCha8Rng>),
}

impl Sampling {
    /// Prepares for about `wanted` samples; `None` if there is no solution.
    pub fn new(
        root: Residual,
        wanted: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Option<Self>, Stop> {
        control.check()?;
        // The samples follow from the prepared matrix, so it is the same whichever engine is named.
        let Some(root) = shrink_or_refute(root, control)? else {
            return Ok(None);
        };
        let Some(trials) = Trials::new(&root, control)? else {
            return Ok(None);
        };
        if !trials.are_finished() {
            let (solutions, is_all) = list(&root, &control.repeatable())?;
            let is_empty = solutions.len() == 0;
            if is_empty && (is_all || find(root.clone(), 1, control)?.is_empty()) {
                return Ok(None);
            } else if is_all {
                return Ok(Some(Self::Listed(
                    solutions,
                    ChaCha8Rng::seed_from_u64(seed).into(),
                )));
            }
        }
        let sampler = Sampler::after(trials, &root, wanted, seed, Counter::new(control))?;
        Ok(sampler.map(|sampler| Self::Counted(sampler.into())))
    }

    /// As [`Sampler::draw`].
    pub fn draw(&mut self, control: &Control) -> Result<Vec<u32>, Stop> {
        match self {
            Self::Counted(sampler) => sampler.draw(),
            Self::Listed(solutions, random) => {
                control.check()?;
                Ok(solutions
                    .get(random.random_range(0..solutions.len() as u32))
                    .to_vec())
            }
        }
    }
}

/// The solutions that a search finds in about as long as a trial takes, and whether they are all.
fn list(root: &Residual, control: &Control) -> Result<(Lists<u32>, bool), Stop> {
    let goal = Goal {
        is_beside_count: true,
        ..Goal::of_whole(Some(u64::MAX))
    };
    let mut searcher = Searcher::new(&Root::new(root.clone(), control), &Shared::new(goal));
    let mut solutions = Lists::default();
    let step = searcher.run(control.tuning().search.listing_for_samples, &mut |chosen| {
        solutions.push(chosen.iter().copied());
        if solutions.values().len() < MOST_LISTED {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    Ok((solutions, step == Step::Exhausted))
}
