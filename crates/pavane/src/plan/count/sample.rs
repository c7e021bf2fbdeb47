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
use crate::run::{Control, Method, Reservation, Step, Stop};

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
    Listed {
        solutions: Lists<u32>,
        order: Vec<u32>,
        _reservation: Reservation,
    },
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
    /// How many samples have been drawn.
    drawn: u64,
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
        for factor in &mut factors {
            factor.ranking =
                Ranking::new(&factor.residual, &factor.counted, wanted, true, &counter)?;
        }
        Ok(Some(Self {
            counter,
            random: ChaCha8Rng::seed_from_u64(seed),
            forced: root.complete(&forced),
            factors,
            drawn: 0,
        }))
    }

    /// How many samples to draw next. Those that are drawn together share the work of finding
    /// them, but a stop loses them all. So batches grow with what has been drawn, while they take
    /// little memory.
    pub fn batch(&self) -> u64 {
        const BYTES: usize = 1 << 22;
        let items = self
            .factors
            .iter()
            .map(|factor| 16 + factor.residual.matrix.item_count());
        let most = BYTES / (4 * (1 + self.forced.len() + items.sum::<usize>()));
        self.drawn.min(most as u64).max(1)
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
                None => descend(factor, ranks, &mut self.counter)?,
            };
            for (sample, chosen) in samples.iter_mut().zip(chosen) {
                sample.extend(chosen.iter().map(|&option| factor.options[option as usize]));
            }
        }
        self.drawn += count as u64;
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

/// The samples that agree on the options decided so far.
struct SampleGroup {
    /// What those decisions leave, and its count.
    residual: Residual,
    counted: Counted,
    /// Each sample's place among those drawn, and its rank among the solutions of the residual.
    ranks: Vec<(usize, BigUint)>,
    /// Whether an option has just been taken, so that no ranking has been tried at this size.
    is_fresh: bool,
}

/// Finds the solutions at some ranks by deciding the first open option for all of them at once,
/// until what is left is small enough for a [`Ranking`].
fn descend(
    factor: &Factor,
    ranks: Vec<BigUint>,
    counter: &mut Counter,
) -> Result<Vec<Vec<u32>>, Stop> {
    let mut solutions = vec![Vec::new(); ranks.len()];
    let mut stack = vec![SampleGroup {
        residual: factor.residual.clone(),
        counted: factor.counted.clone(),
        ranks: ranks.into_iter().enumerate().collect(),
        is_fresh: false,
    }];
    while let Some(group) = stack.pop() {
        let Some(rests) = group.finish(counter)? else {
            let mut groups = group.split(counter)?;
            // The smaller group goes first, so that the stack stays short.
            groups.sort_by_key(|group| std::cmp::Reverse(group.ranks.len()));
            stack.extend(groups.into_iter().filter(|group| !group.ranks.is_empty()));
            continue;
        };
        for (&(sample, _), rest) in group.ranks.iter().zip(rests) {
            solutions[sample] = group.residual.complete(&rest);
        }
    }
    Ok(solutions)
}

impl SampleGroup {
    /// Each sample's solution of the residual, unless more has to be decided first.
    fn finish(&self, counter: &Counter) -> Result<Option<Vec<Vec<u32>>>, Stop> {
        if self.residual.options.is_empty() {
            return Ok(Some(vec![Vec::new(); self.ranks.len()]));
        } else if !self.is_fresh {
            return Ok(None);
        }
        let residual = Residual::whole(self.residual.matrix.clone());
        let ranks: Vec<_> = self.ranks.iter().map(|(_, rank)| rank.clone()).collect();
        let ranking = Ranking::new(&residual, &self.counted, ranks.len() as u64, false, counter)?;
        ranking
            .map(|ranking| ranking.select(&ranks, counter))
            .transpose()
    }

    /// The samples that lack the first option, and those that have it.
    fn split(mut self, counter: &mut Counter) -> Result<[Self; 2], Stop> {
        let narrow = |taken, forbidden| {
            self.residual
                .narrow(taken, forbidden)
                .expect("any one option can be decided")
        };
        let (with, without) = (narrow(&[0], &[]), narrow(&[], &[0]));
        let holding = count(&with.matrix, counter)?;
        let (first, mut later): (Vec<_>, Vec<_>) = self
            .ranks
            .into_iter()
            .partition(|(_, rank)| *rank < holding.total);
        for (_, rank) in later.iter_mut() {
            *rank -= &holding.total;
        }
        self.counted.total -= &holding.total;
        let group = |residual, counted, ranks, is_fresh| Self {
            residual,
            counted,
            ranks,
            is_fresh,
        };
        Ok([
            group(without, self.counted, later, false),
            group(with, holding, first, true),
        ])
    }
}

impl Ranking {
    /// A ranking, if one fits in memory and costs less than finding `wanted`
    /// samples by counts. At the `top`, a diagram is tried even if the search was the faster way to
    /// count.
    fn new(
        residual: &Residual,
        counted: &Counted,
        wanted: u64,
        top: bool,
        counter: &Counter,
    ) -> Result<Option<Self>, Stop> {
        let (matrix, context) = (&residual.matrix, &counter.context);
        // Rankings at the top are kept, and must leave half of the memory for the counts to come.
        let (free, limit) = (
            context.control.memory.free(),
            context.control.memory.limit(),
        );
        let room = if top {
            free.saturating_sub(limit / 2)
        } else {
            free / 2
        };
        let counts = wanted.saturating_mul(COUNTS_PER_SAMPLE.min(matrix.option_count() as u64 + 1));
        let budget = counts
            .saturating_mul(TICKS_PER_COUNT * (1 + matrix.size() as u64))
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
        let mut _reservation = Reservation::default();
        _reservation.set(
            &context.control.memory,
            8 * (solutions.values().len() + order.len()),
        );
        Ok(Some(Self::Listed {
            solutions,
            order,
            _reservation,
        }))
    }

    fn select(&self, ranks: &[BigUint], counter: &Counter) -> Result<Vec<Vec<u32>>, Stop> {
        match self {
            Self::Listed {
                solutions, order, ..
            } => {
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
