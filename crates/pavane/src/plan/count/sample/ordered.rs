//! Samples that decide the options in their order.
//!
//! There is a [`Toss`] for each option that some of the solutions left have and some lack, and it is
//! taken with the chance that they have it. That chance comes from whatever is quickest and fits in
//! memory: a sorted list, the [`Odds`] of a frontier count, or one more count.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;

use crate::count::Counter;
use crate::count::chance::Toss;
use crate::count::frontier::Odds;
use crate::matrix::{Lists, Matrix, Residual};
use crate::plan::count::product::{Counted, count};
use crate::plan::list::list_within;
use crate::run::{Control, Method, Reservation, Step, Stop};

/// What one sample costs if it is found by counts: about this many ticks for each unit of size,
/// for each option of the matrix up to a number that stands for a typical depth.
const TICKS_PER_COUNT: u64 = 100;
const COUNTS_PER_SAMPLE: u64 = 50;

/// What it costs to list, keep and sort a solution.
const TICKS_PER_SOLUTION: u64 = 500;

/// Odds may cost this many times what a frontier count did.
const COUNTS_PER_ODDS: u64 = 16;

/// The option numbers that a list may hold, so that sorting it does not hold up a stop.
const MOST_LISTED: usize = 1 << 22;

/// Ends each solution of a list, so that one which another extends comes after it.
const END: u32 = u32::MAX;

pub(super) struct Ordered {
    residual: Residual,
    counted: Counted,
    index: Option<Index>,
    /// The ticks spent on samples without an index, and those at which one is next tried.
    spent: u64,
    next_attempt: u64,
}

/// All the solutions, in a form that gives the chances at once.
enum Index {
    List(List),
    Odds(Box<Odds>),
}

struct List {
    solutions: Lists<u32>,
    /// Their numbers, in lexicographic order.
    order: Vec<u32>,
    _reservation: Reservation,
}

impl Ordered {
    /// For the matrix of a residual that has a solution.
    pub fn new(matrix: Matrix, counted: Counted) -> Self {
        Self {
            residual: Residual::whole(matrix),
            counted,
            index: None,
            spent: 0,
            next_attempt: 0,
        }
    }

    /// The first of about `wanted` more samples. An index may cost what doing without one has cost
    /// so far, so the first samples never wait long for it.
    pub fn sample(
        &mut self,
        wanted: u64,
        random: &mut ChaCha8Rng,
        counter: &mut Counter,
    ) -> Result<Vec<u32>, Stop> {
        if self.index.is_none() && self.spent >= self.next_attempt {
            let ticks = self.spent * wanted.min(2);
            self.index = Index::new(&self.residual, &self.counted, ticks, counter)?;
            self.next_attempt = 4 * self.spent + 1;
        }
        if let Some(index) = &mut self.index {
            if let Some(sample) = index.sample(&self.residual, random, counter)? {
                return Ok(sample);
            }
            (self.index, self.next_attempt) = (None, u64::MAX);
        }
        let before = counter.context.control.work();
        let sample = self.descend(random, counter)?;
        self.spent += counter.context.control.work() - before;
        Ok(sample)
    }

    /// Decides the first option again and again, until what is left is small enough for an index.
    fn descend(&self, random: &mut ChaCha8Rng, counter: &mut Counter) -> Result<Vec<u32>, Stop> {
        let (mut residual, mut total) = (self.residual.clone(), self.counted.total.clone());
        while !residual.options.is_empty() {
            let with = residual
                .narrow(&[0], &[])
                .expect("any one option can be taken");
            let holding = count(&with.matrix, counter)?;
            let is_taken = holding.total != BigUint::ZERO
                && (holding.total == total
                    || Toss::new(random).exactly(&holding.total, &total, random));
            if !is_taken {
                total -= holding.total;
                residual = residual
                    .narrow(&[], &[0])
                    .expect("any one option can be forbidden");
                continue;
            }
            let rest = Residual::whole(with.matrix.clone());
            if let Some(mut index) = Index::new(&rest, &holding, 0, counter)?
                && let Some(sample) = index.sample(&rest, random, counter)?
            {
                return Ok(with.complete(&sample));
            }
            (residual, total) = (with, holding.total);
        }
        Ok(residual.taken)
    }
}

impl Index {
    /// One that fits in memory, and costs no more than a sample by counts and these ticks.
    fn new(
        residual: &Residual,
        counted: &Counted,
        ticks: u64,
        counter: &Counter,
    ) -> Result<Option<Self>, Stop> {
        let (matrix, control) = (&residual.matrix, &counter.context.control);
        // It must leave room for the counts to come.
        let room = control
            .memory
            .free()
            .saturating_sub(control.memory.limit() / 4)
            / 4
            * 3;
        let counts = COUNTS_PER_SAMPLE.min(matrix.option_count() as u64 + 1);
        let budget =
            ticks + counts * TICKS_PER_COUNT * (1 + matrix.size() as u64) + 2 * counted.ticks;
        let are_few = counted.total <= (budget / TICKS_PER_SOLUTION).into();
        let by_frontier = counted.method == Method::Frontier;
        if counter.context.shortcuts.frontier && (by_frontier || (ticks > 0 && !are_few)) {
            let budget = budget + u64::from(by_frontier) * COUNTS_PER_ODDS * counted.ticks;
            if let Some(odds) =
                Odds::new(matrix, budget, room, &mut control.meter(Method::Frontier))?
            {
                return Ok(Some(Self::Odds(odds.into())));
            }
        }
        if !are_few {
            return Ok(None);
        }
        Ok(List::new(residual, budget, room, control)?.map(Self::List))
    }

    /// `None` if the memory has run out, and then the random numbers are not used up.
    fn sample(
        &mut self,
        residual: &Residual,
        random: &mut ChaCha8Rng,
        counter: &mut Counter,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let odds = match self {
            Self::List(list) => return list.sample(random, &counter.context.control).map(Some),
            Self::Odds(odds) => odds,
        };
        let (control, before) = (counter.context.control.clone(), random.clone());
        let decide = |toss: Toss, taken: &[u32], option: u32, random: &mut ChaCha8Rng| {
            let passed = (0..option).filter(|other| taken.binary_search(other).is_err());
            let left = residual
                .narrow(taken, &Vec::from_iter(passed))
                .expect("it has solutions");
            let own = left.options.partition_point(|&other| other < option) as u32;
            let with = left
                .narrow(&[own], &[])
                .expect("some of them have the option");
            let (part, whole) = (count(&with.matrix, counter)?, count(&left.matrix, counter)?);
            Ok(toss.exactly(&part.total, &whole.total, random))
        };
        let sample = odds.sample(random, &mut control.meter(Method::Unranking), decide)?;
        if sample.is_none() {
            *random = before;
        }
        Ok(sample)
    }
}

impl List {
    /// `None` if it needs more ticks or bytes than these.
    fn new(
        residual: &Residual,
        ticks: u64,
        bytes: usize,
        control: &Control,
    ) -> Result<Option<Self>, Stop> {
        let (mut solutions, mut sorted) = (Lists::default(), Vec::new());
        let keep = &mut |chosen: &[u32]| {
            sorted.extend_from_slice(chosen);
            sorted.sort_unstable();
            solutions.push(sorted.drain(..).chain([END]));
            if solutions.values().len() + solutions.len() < (bytes / 8).min(MOST_LISTED) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        if list_within(residual, ticks, control, keep)? != Step::Exhausted {
            return Ok(None);
        }
        let mut order: Vec<u32> = (0..solutions.len() as u32).collect();
        order.sort_unstable_by_key(|&solution| solutions.get(solution));
        let mut _reservation = Reservation::default();
        _reservation.set(
            &control.memory,
            8 * (solutions.values().len() + order.len()),
        );
        Ok(Some(Self {
            solutions,
            order,
            _reservation,
        }))
    }

    fn sample(&self, random: &mut ChaCha8Rng, control: &Control) -> Result<Vec<u32>, Stop> {
        let (mut left, mut depth) = (&self.order[..], 0);
        let mut meter = control.meter(Method::Unranking);
        while left.len() > 1 {
            meter.add(40);
            let next = |&solution: &u32| self.solutions.get(solution)[depth];
            let holding = left.partition_point(|solution| next(solution) == next(&left[0]));
            let is_taken = holding == left.len() || {
                let toss = Toss::new(random);
                let rough = toss.roughly(((holding as u128) << 64) / left.len() as u128, 1);
                rough.unwrap_or_else(|| toss.exactly(&holding.into(), &left.len().into(), random))
            };
            left = if is_taken {
                &left[..holding]
            } else {
                &left[holding..]
            };
            depth += usize::from(is_taken);
        }
        let solution = self.solutions.get(left[0]);
        Ok(solution[..solution.len() - 1].to_vec())
    }
}
