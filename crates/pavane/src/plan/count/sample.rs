//! Uniformly random solutions.
//!
//! A sample is defined without regard to any method. Each component's options get an order that
//! depends on the matrix alone; of two solutions, the one that has the first option they differ in
//! comes first; and a uniformly random rank picks one. The solution at a rank is then found in
//! whichever way is quickest and fits in memory: in a sorted list, in a [`Diagram`], or by deciding
//! one option after another with the help of counts.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::product::{Counted, count, split};
use crate::count::Counter;
use crate::count::frontier::{Diagram, order};
use crate::matrix::{Lists, Residual};
use crate::plan::list::list_within;
use crate::plan::prepare::shrink_or_refute;
use crate::run::{Control, Method, Step, Stop};

/// What one sample costs if it is found by counts: about this many ticks for each unit of size,
/// for each option of the matrix up to a number that stands for a typical depth.
const TICKS_PER_COUNT: u64 = 100;
const COUNTS_PER_SAMPLE: u64 = 50;

/// What it costs to list, keep and sort a solution.
const TICKS_PER_SOLUTION: u64 = 500;

/// The option numbers that a list may hold, so that sorting it does not hold up a stop.
const MOST_LISTED: usize = 1 << 22;

/// Every solution of some subproblem, in a form that finds one by its rank.
enum Ranking {
    /// The solutions, and their numbers in order.
    Listed(Lists<u32>, Vec<u32>),
    Diagram(Box<Diagram>),
}

struct Factor {
    /// A component in its order.
    residual: Residual,
    /// The original number of each of its options.
    options: Vec<u32>,
    counted: Counted,
    ranking: Option<Ranking>,
}

pub(crate) struct Sampler {
    counter: Counter,
    random: ChaCha8Rng,
    forced: Vec<u32>,
    factors: Vec<Factor>,
    /// The bytes that are left for rankings.
    room: usize,
}

impl Sampler {
    /// The samples follow from the prepared matrix, so it is the same whichever engine is named.
    pub fn prepare(root: Residual, control: &Control) -> Result<Option<Residual>, Stop> {
        control.check()?;
        shrink_or_refute(root, control)
    }

    /// Prepares for about `wanted` samples; `None` if there is no solution. The counter's memory
    /// is matched by as much again.
    pub fn new(
        root: &Residual,
        wanted: u64,
        seed: u64,
        mut counter: Counter,
    ) -> Result<Option<Self>, Stop> {
        let Some((forced, components)) = split(&root.matrix) else {
            return Ok(None);
        };
        let original = |option: &u32| root.options[*option as usize];
        let (control, mut factors) = (counter.context.control.clone(), Vec::new());
        let mut meter = control.meter(Method::Frontier);
        for component in components {
            let counted = count(&component.matrix, &mut counter)?;
            if counted.total == BigUint::ZERO {
                return Ok(None);
            }
            let order = order::arrange(&component.matrix, &mut meter)?;
            factors.push(Factor {
                residual: Residual::whole(component.matrix.with_options(&order)),
                options: order
                    .iter()
                    .map(|&at| original(&component.options[at as usize]))
                    .collect(),
                counted,
                ranking: None,
            });
        }
        let mut room = control.memory.limit() / 2;
        for factor in &mut factors {
            factor.ranking = Ranking::new(
                &factor.residual,
                &factor.counted,
                wanted,
                room,
                true,
                &mut counter,
            )?;
            room = room.saturating_sub(factor.ranking.as_ref().map_or(0, Ranking::bytes));
        }
        Ok(Some(Self {
            counter,
            random: ChaCha8Rng::seed_from_u64(seed),
            forced: root
                .taken
                .iter()
                .copied()
                .chain(forced.iter().map(original))
                .collect(),
            factors,
            room,
        }))
    }

    /// How many samples it is best to draw at once: as many as take little memory, since they
    /// share the work of finding them.
    pub fn batch(&self) -> u64 {
        const BYTES: usize = 1 << 22;
        let items = self
            .factors
            .iter()
            .map(|factor| 16 + factor.residual.matrix.item_count());
        (BYTES / (4 * (1 + self.forced.len() + items.sum::<usize>()))).max(1) as u64
    }

    /// The next samples, as original option numbers in no particular order.
    pub fn draw(&mut self, count: usize) -> Result<Vec<Vec<u32>>, Stop> {
        let mut ranks = vec![Vec::with_capacity(count); self.factors.len()];
        for _ in 0..count {
            for (factor, ranks) in self.factors.iter().zip(&mut ranks) {
                ranks.push(below(&factor.counted.total, &mut self.random));
            }
        }
        let mut samples = vec![self.forced.clone(); count];
        for (factor, ranks) in self.factors.iter().zip(ranks) {
            self.counter.context.control.check()?;
            let chosen = match &factor.ranking {
                Some(ranking) => ranking.select(&ranks, &self.counter)?,
                None => descend(factor, ranks, self.room, &mut self.counter)?,
            };
            for (sample, chosen) in samples.iter_mut().zip(chosen) {
                sample.extend(chosen.iter().map(|&option| factor.options[option as usize]));
            }
        }
        Ok(samples)
    }
}

/// A uniformly random number below a positive one, by rejection.
fn below(bound: &BigUint, random: &mut impl RngCore) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let wide = BigUint::new((0..digits).map(|_| random.next_u32()).collect());
        let number = wide >> (32 * digits - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// Finds the solutions at some ranks by deciding the first open option for all of them at once,
/// until what is left fits on a ranking.
fn descend(
    factor: &Factor,
    ranks: Vec<BigUint>,
    room: usize,
    counter: &mut Counter,
) -> Result<Vec<Vec<u32>>, Stop> {
    let mut solutions = vec![Vec::new(); ranks.len()];
    let everyone: Vec<(usize, BigUint)> = ranks.into_iter().enumerate().collect();
    // The flag says whether the count is fresh, so that a ranking has not yet been tried at its size.
    let mut stack = vec![(
        factor.residual.clone(),
        factor.counted.clone(),
        everyone,
        false,
    )];
    while let Some((residual, mut counted, ranks_left, fresh)) = stack.pop() {
        let local = || Residual::whole(residual.matrix.clone());
        let ranking = match fresh || residual.options.is_empty() {
            true => Ranking::new(
                &local(),
                &counted,
                ranks_left.len() as u64,
                room,
                false,
                counter,
            )?,
            false => None,
        };
        if ranking.is_some() || residual.options.is_empty() {
            let (ranks_left, ranks): (Vec<_>, Vec<_>) = ranks_left.into_iter().unzip();
            let chosen = ranking
                .map(|ranking| ranking.select(&ranks, counter))
                .transpose()?;
            let mut chosen = chosen.into_iter().flatten();
            for sample in ranks_left {
                let rest = chosen
                    .next()
                    .into_iter()
                    .flatten()
                    .map(|option| residual.options[option as usize]);
                solutions[sample] = residual.taken.iter().copied().chain(rest).collect();
            }
            continue;
        }
        let narrow = |taken, forbidden| {
            residual
                .narrow(taken, forbidden)
                .expect("any one option can be decided")
        };
        let with = narrow(&[0], &[]);
        let holding = count(&with.matrix, counter)?;
        let (first, mut later): (Vec<_>, Vec<_>) = ranks_left
            .into_iter()
            .partition(|(_, rank)| *rank < holding.total);
        later
            .iter_mut()
            .for_each(|(_, rank)| *rank -= &holding.total);
        counted.total -= &holding.total;
        // The smaller group goes first, so that the stack stays short.
        let mut groups = [
            (narrow(&[], &[0]), counted, later, false),
            (with, holding, first, true),
        ];
        groups.sort_by_key(|group| std::cmp::Reverse(group.2.len()));
        stack.extend(groups.into_iter().filter(|group| !group.2.is_empty()));
    }
    Ok(solutions)
}

impl Ranking {
    /// A ranking, if one fits in `room` and costs less than finding `wanted` samples by counts. At
    /// the `top`, a diagram is tried even if the search was the faster way to count.
    fn new(
        residual: &Residual,
        counted: &Counted,
        wanted: u64,
        room: usize,
        top: bool,
        counter: &mut Counter,
    ) -> Result<Option<Self>, Stop> {
        let (matrix, context) = (&residual.matrix, &counter.context);
        let counts = wanted.saturating_mul(COUNTS_PER_SAMPLE.min(matrix.option_count() as u64 + 1));
        let budget = (counts.saturating_mul(TICKS_PER_COUNT * (1 + matrix.size() as u64)))
            .saturating_add(
                counted
                    .ticks
                    .saturating_mul(if counted.by_frontier { 16 } else { 2 }),
            );
        let few = u32::try_from(&counted.total)
            .is_ok_and(|total| u64::from(total) <= budget / TICKS_PER_SOLUTION);
        if context.shortcuts.frontier && (counted.by_frontier || (top && !few)) {
            let mut meter = context.control.meter(Method::Frontier);
            if let Some(diagram) =
                Diagram::new(matrix, &counted.total, budget / 2, room, &mut meter)?
            {
                return Ok(Some(Self::Diagram(diagram.into())));
            }
        }
        let (mut solutions, mut sorted) = (Lists::default(), Vec::new());
        let keep = &mut |chosen: &[u32]| {
            sorted.extend_from_slice(chosen);
            sorted.sort_unstable();
            // A solution that another one extends comes after it.
            solutions.push(sorted.drain(..).chain([u32::MAX]));
            let words = solutions.values().len() + solutions.len();
            if words < (room / 8).min(MOST_LISTED) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        if !(few && list_within(residual, budget, &context.control, keep)? == Step::Exhausted) {
            return Ok(None);
        }
        let mut order: Vec<u32> = (0..solutions.len() as u32).collect();
        order.sort_unstable_by_key(|&solution| solutions.get(solution));
        Ok(Some(Self::Listed(solutions, order)))
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Listed(solutions, order) => 8 * (solutions.values().len() + order.len()),
            Self::Diagram(diagram) => diagram.bytes,
        }
    }

    fn select(&self, ranks: &[BigUint], counter: &Counter) -> Result<Vec<Vec<u32>>, Stop> {
        match self {
            Self::Listed(solutions, order) => {
                let at = |rank: &BigUint| {
                    let solution =
                        solutions.get(order[rank.iter_u32_digits().next().unwrap_or(0) as usize]);
                    solution[..solution.len() - 1].to_vec()
                };
                Ok(ranks.iter().map(at).collect())
            }
            Self::Diagram(diagram) => {
                diagram.select(ranks, &mut counter.context.control.meter(Method::Unranking))
            }
        }
    }
}
