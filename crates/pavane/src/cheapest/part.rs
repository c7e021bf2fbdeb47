//! One independent part of a problem, from its first turn to its list of cheapest solutions.

use super::backtrack::Backtrack;
use super::best::{Best, Priced};
use super::meter::Meter;
use super::model::Costed;
use super::portfolio::Portfolio;
use crate::solve::{Control, Stop};

/// A part with no more entries than this is given to plain backtracking for this many ticks each,
/// which is less than anything else takes to set up.
const TINY: usize = 64;
const TINY_TICKS_AN_ENTRY: u64 = 256;

/// What all parts have in common.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub control: &'a Control,
    pub threads: usize,
    /// The bytes for each part's open nodes.
    pub memory: usize,
}

pub(super) struct Part {
    problem: Costed,
    /// The caller's number for each option.
    numbers: Vec<u32>,
    best: Best,
    /// No solution of interest that has not been seen costs less. `None` once there is none.
    bound: Option<i128>,
    portfolio: Option<Box<Portfolio>>,
}

impl Part {
    /// A tiny part is finished at once.
    pub fn new(
        problem: Costed,
        numbers: Vec<u32>,
        wanted: usize,
        control: &Control,
    ) -> Result<Self, Stop> {
        let mut part = Self {
            best: Best::new(wanted, &problem.costs),
            bound: Some(
                problem
                    .costs
                    .iter()
                    .map(|&cost| i128::from(cost.min(0)))
                    .sum(),
            ),
            problem,
            numbers,
            portfolio: None,
        };
        if part.finishes_at_once(control)? {
            part.bound = None;
        }
        Ok(part)
    }

    /// Works for a turn, and returns the ticks that it took.
    pub fn advance(&mut self, terms: Terms) -> Result<u64, Stop> {
        let Terms {
            control,
            threads,
            memory,
        } = terms;
        if self.portfolio.is_none() {
            self.portfolio = Portfolio::new(&self.problem, memory, control)?.map(Box::new);
        }
        let Some(portfolio) = &mut self.portfolio else {
            self.bound = None;
            return Ok(0);
        };
        let before = portfolio.work();
        let outcome = portfolio
            .advance(&self.problem, &self.best, threads, control)
            .map(|()| portfolio.work() - before);
        self.bound = portfolio
            .bound()
            .filter(|&bound| bound <= self.best.cutoff());
        if self.bound.is_none() {
            self.portfolio = None;
        }
        outcome
    }

    fn finishes_at_once(&self, control: &Control) -> Result<bool, Stop> {
        let entries = self.problem.matrix.entries().len();
        if entries > TINY {
            return Ok(false);
        }
        let all: Vec<u32> = (0..self.numbers.len() as u32).collect();
        let residual = self
            .problem
            .restricted(&[], &all)
            .expect("no decisions, no contradiction");
        let ticks = TINY_TICKS_AN_ENTRY * entries as u64;
        Backtrack::new(&self.problem, &residual, |_| 0).run(
            &self.best,
            ticks,
            &mut Meter::new(control, ticks),
        )
    }

    /// Offers this part's share of a solution, given by the caller's numbers.
    pub fn offer(&mut self, chosen: &[bool]) {
        let is_chosen = |&option: &u32| chosen[self.numbers[option as usize] as usize];
        let options: Vec<u32> = (0..self.numbers.len() as u32).filter(is_chosen).collect();
        let cutoff = self.best.offer(self.problem.cost(&options), options);
        self.bound = self.bound.filter(|&bound| bound <= cutoff);
    }

    /// Ends the search, as every solution has been offered.
    pub fn finish(&mut self) {
        self.bound = None;
    }

    /// Whether it has fewer solutions in hand than this.
    pub fn lacks(&self, solutions: usize) -> bool {
        self.best.count() < solutions
    }

    pub fn is_impossible(&self) -> bool {
        self.bound.is_none() && self.least().is_none()
    }

    /// The cost of the cheapest solution so far.
    pub fn least(&self) -> Option<i128> {
        self.best.least()
    }

    /// No solution costs less, apart from those in hand.
    pub fn bound(&self) -> Option<i128> {
        self.bound
    }

    /// No solution at all costs less, unless there is none.
    pub fn lower_bound(&self) -> i128 {
        self.bound
            .into_iter()
            .chain(self.least())
            .min()
            .unwrap_or(0)
    }

    pub fn share_done(&self) -> f64 {
        self.portfolio
            .as_ref()
            .map_or(0.0, |portfolio| portfolio.share_done())
    }

    /// Cheapest first, in the caller's numbering.
    pub fn into_solutions(self) -> Vec<Priced> {
        let mut solutions = self.best.take();
        for option in solutions.iter_mut().flat_map(|(_, options)| options) {
            *option = self.numbers[*option as usize];
        }
        solutions
    }
}
