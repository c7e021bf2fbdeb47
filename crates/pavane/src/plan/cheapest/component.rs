//! One independent component of a problem, from its first turn to its list of cheapest solutions.

use super::Request;
use super::portfolio::Portfolio;
use super::standing::Standing;
use crate::cheapest::least_cost;
use crate::cheapest::{Backtrack, Best, Costed, Priced, Trees};
use crate::run::{Control, Method, Stop};

/// What plain backtracking gets on a tiny component, for each entry: less than any other method
/// takes to set up.
const TINY_TICKS_PER_ENTRY: u64 = 256;

pub(super) struct ComponentSearch {
    problem: Costed,
    /// The caller's number for each option.
    numbers: Vec<u32>,
    best: Best,
    /// No solution that has not been seen costs less. `None` once none of those would be kept.
    bound: Option<i128>,
    portfolio: Option<Box<Portfolio>>,
}

impl ComponentSearch {
    /// A tiny component is finished at once.
    pub fn new(problem: Costed, numbers: Vec<u32>, request: Request) -> Result<Self, Stop> {
        let Request {
            wanted, control, ..
        } = request;
        let mut component = Self {
            best: Best::new(wanted, &problem.costs),
            bound: Some(least_cost(problem.costs.iter().copied())),
            problem,
            numbers,
            portfolio: None,
        };
        for (_, start) in request.starts {
            component.offer(|option| start.binary_search(&option).is_ok());
        }
        if component.finishes_at_once(control)? {
            component.bound = None;
            control.answered_by(Method::DualAscent);
        }
        Ok(component)
    }

    /// Works for a turn, and returns the ticks that it took. Open nodes may take `memory` bytes.
    pub fn advance(
        &mut self,
        threads: usize,
        memory: usize,
        control: &Control,
    ) -> Result<u64, Stop> {
        if self.portfolio.is_none() {
            let meter = &mut control.meter(Method::LinearPrograms);
            let entries = self.problem.matrix.entries().len() as u64;
            let ticks = control.tuning().cheapest.clique_ticks_per_entry * entries;
            self.problem.strengthen(ticks, meter)?;
            self.portfolio = Trees::new(&self.problem, memory / 2, meter)?
                .map(|trees| Box::new(Portfolio::new(&self.problem, trees, memory / 2, control)));
        }
        let Some(portfolio) = &mut self.portfolio else {
            self.bound = None;
            control.answered_by(Method::Simplification);
            return Ok(0);
        };
        let before = portfolio.work();
        let method = portfolio.advance(&self.problem, &self.best, threads, control);
        let ticks = portfolio.work() - before;
        // The methods know nothing of the solutions above the cutoff.
        let bound = portfolio.bound().unwrap_or(i128::MAX);
        self.raise_bound(bound.min(self.best.cutoff() + 1));
        if self.is_finished() {
            control.answered_by(method?);
        }
        method.map(|_| ticks)
    }

    fn raise_bound(&mut self, bound: i128) {
        let raised = self.bound.map(|known| known.max(bound));
        self.bound = raised.filter(|&bound| bound <= self.best.limit());
    }

    fn finishes_at_once(&self, control: &Control) -> Result<bool, Stop> {
        let entries = self.problem.matrix.entries().len();
        if entries > control.tuning().cheapest.tiny_component {
            return Ok(false);
        }
        let all: Vec<u32> = (0..self.numbers.len() as u32).collect();
        let residual = self
            .problem
            .restricted(&[], &all)
            .expect("no decisions, no contradiction");
        let ticks = TINY_TICKS_PER_ENTRY * entries as u64;
        Backtrack::new(&self.problem, &residual, &[], 0).run(
            &self.best,
            ticks,
            &mut control.meter(Method::DualAscent).limited(ticks),
        )
    }

    /// Offers this component's share of a solution, given by the caller's numbers.
    pub fn offer(&mut self, is_chosen: impl Fn(u32) -> bool) {
        let is_chosen = |&option: &u32| is_chosen(self.numbers[option as usize]);
        let options: Vec<u32> = (0..self.numbers.len() as u32).filter(is_chosen).collect();
        self.best.offer(self.problem.cost(&options), options);
        self.bound = self.bound.filter(|&bound| bound <= self.best.limit());
    }

    /// Lets the search end this much further from its bound.
    pub fn add_slack(&mut self, more: i128) {
        self.best.add_slack(more);
    }

    /// Whether its solutions are proved the cheapest, or within its slack of that.
    pub fn is_finished(&self) -> bool {
        self.bound.is_none_or(|bound| bound > self.best.cutoff())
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
        self.bound.is_none() && self.best.least().is_none()
    }

    /// The options of the cheapest solution so far, in the caller's numbering.
    pub fn best_options(&self) -> Option<impl Iterator<Item = u32>> {
        let options = self.best.cheapest()?.1.into_iter();
        Some(options.map(|option| self.numbers[option as usize]))
    }

    pub fn standing(&self) -> Standing {
        let (least, last) = (self.best.least(), self.best.last());
        let bound = self.bound.into_iter().chain(least).min().unwrap_or(0);
        let used = last.zip(self.bound).map_or(0, |(last, own)| last - own);
        Standing {
            bound,
            least,
            spread: last.zip(least).map(|(last, least)| last - least),
            margin: self.bound.map(|unseen| unseen - bound),
            slack: match self.is_finished() {
                true => used,
                false => self.best.slack(),
            },
        }
    }

    pub fn share_done(&self) -> f64 {
        self.portfolio
            .as_ref()
            .map_or(0.0, |portfolio| portfolio.trees.share_done())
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
