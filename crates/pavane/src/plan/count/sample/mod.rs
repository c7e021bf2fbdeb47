//! Uniformly random solutions.
//!
//! Each method of counting has its own way to sample, so the samples depend on the method. They must
//! not depend on threads or memory, and which method wins a count does. So the method is chosen by a
//! trial, on one thread and in a fixed memory, and each way to sample gives the same under any.

mod ordered;
mod symmetric;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::product::{Counted, count, split};
use super::trial::{Trial, trial};
use crate::count::Counter;
use crate::count::decomposition::{Decomposition, Options};
use crate::count::frontier::order;
use crate::matrix::{Matrix, Residual};
use crate::plan::prepare::shrink_or_refute;
use crate::run::{Control, Method, Progress, SLICE, Stop};
use ordered::Ordered;
use symmetric::Symmetric;

enum Way {
    Ordered(Ordered),
    Symmetric(Symmetric),
    Decomposed(Box<Decomposition>),
}

/// A component.
struct Factor {
    way: Way,
    /// What counts it.
    method: Method,
    /// The original number of each of its options.
    options: Vec<u32>,
}

pub(crate) struct Sampler {
    counter: Counter,
    random: ChaCha8Rng,
    forced: Vec<u32>,
    factors: Vec<Factor>,
    /// How many more samples are expected.
    wanted: u64,
}

impl Sampler {
    /// The samples follow from the prepared matrix, so it is the same whichever engine is named.
    pub fn prepare(root: Residual, control: &Control) -> Result<Option<Residual>, Stop> {
        control.check()?;
        shrink_or_refute(root, control)
    }

    /// Prepares for about `wanted` samples; `None` if there is no solution.
    pub fn new(
        root: &Residual,
        wanted: u64,
        seed: u64,
        mut counter: Counter,
    ) -> Result<Option<Self>, Stop> {
        let Some((forced, components)) = split(&root.matrix) else {
            return Ok(None);
        };
        let (mut fixed, mut trials) = (
            Counter::new(&counter.context.control.repeatable()),
            Vec::new(),
        );
        for component in &components {
            let tuning = &counter.context.control.tuning().counting;
            let ticks = tuning.trial + tuning.trial_per_size * component.matrix.size() as u64;
            match trial(&component.matrix, ticks, &mut fixed)? {
                Trial::Counted(counted) if counted.total == BigUint::ZERO => return Ok(None),
                trial => trials.push(trial),
            }
        }
        drop(fixed);
        let mut factors = Vec::new();
        for (component, trial) in components.into_iter().zip(trials) {
            let Some(mut factor) = Factor::new(component.matrix, trial, &mut counter)? else {
                return Ok(None);
            };
            for option in &mut factor.options {
                *option = root.options[component.options[*option as usize] as usize];
            }
            factors.push(factor);
        }
        Ok(Some(Self {
            counter,
            random: ChaCha8Rng::seed_from_u64(seed),
            forced: root.complete(&forced),
            factors,
            wanted,
        }))
    }

    /// The next samples, as original option numbers in no particular order. After a stop, there are
    /// to be no more.
    pub fn draw(&mut self, count: usize) -> Result<Vec<Vec<u32>>, Stop> {
        (0..count).map(|_| self.next()).collect()
    }

    fn next(&mut self) -> Result<Vec<u32>, Stop> {
        let (counter, random) = (&mut self.counter, &mut self.random);
        counter.context.control.check()?;
        let mut sample = self.forced.clone();
        for Factor {
            way,
            method,
            options,
        } in &mut self.factors
        {
            let chosen = match way {
                Way::Ordered(ordered) => ordered.sample(self.wanted, random, counter)?,
                Way::Symmetric(symmetric) => symmetric.sample(random, counter)?,
                Way::Decomposed(search) => search.sample(
                    random,
                    &mut counter.context.control.meter(Method::Decomposition),
                )?,
            };
            counter.context.control.answered_by(*method);
            sample.extend(chosen.iter().map(|&option| options[option as usize]));
        }
        self.wanted = self.wanted.saturating_sub(1);
        Ok(sample)
    }
}

impl Factor {
    /// With its options by their numbers in the matrix; `None` if it has no solution.
    fn new(matrix: Matrix, trial: Trial, counter: &mut Counter) -> Result<Option<Self>, Stop> {
        let (control, method) = (counter.context.control.clone(), trial.method());
        let mut options = Vec::from_iter(0..matrix.option_count() as u32);
        if method == Method::Decomposition {
            let way = decomposed(&matrix, &control)?;
            return Ok(way.map(|way| Self {
                way,
                method,
                options,
            }));
        }
        let counted: Counted = match trial {
            Trial::Counted(counted) => counted,
            Trial::Unfinished(_) => count(&matrix, counter)?,
        };
        if counted.total == BigUint::ZERO {
            return Ok(None);
        }
        let way = match method {
            Method::CountingSearch => Way::Symmetric(Symmetric::new(matrix, counted)),
            Method::Frontier => {
                options = order::arrange(&matrix, &mut control.meter(Method::Frontier))?;
                Way::Ordered(Ordered::new(matrix.with_options(&options), counted))
            }
            _ => Way::Ordered(Ordered::new(matrix, counted)),
        };
        Ok(Some(Self {
            way,
            method,
            options,
        }))
    }
}

/// `None` if there is no solution.
fn decomposed(matrix: &Matrix, control: &Control) -> Result<Option<Way>, Stop> {
    let meter = &mut control.meter(Method::Decomposition);
    let planned = Decomposition::plan(matrix, Options::Implied, meter);
    control.check()?;
    let mut search = planned.ok().flatten().expect("the trial has planned it");
    loop {
        if let Some(total) = search.advance(16 * SLICE, meter)? {
            control.answered_by(Method::Decomposition);
            return Ok((total != BigUint::ZERO).then(|| Way::Decomposed(search.into())));
        }
        control.report(Progress::default);
    }
}
