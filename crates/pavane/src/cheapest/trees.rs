//! The two trees of one problem. Both prune by the solutions of either, and either one that is
//! finished ends the search.

use std::sync::Arc;

use super::best::Best;
use super::domain::{Decisions, Domain};
use super::explorer::{Bounding, Context};
use super::model::{Costed, Model};
use super::node::{Node, Start};
use super::prices::{Prices, to_float};
use super::tree::BranchAndBound;
use crate::run::{Control, Method, Stop};

pub(crate) struct Trees {
    model: Model,
    /// The prices of the constraints before any linear program.
    opening: Vec<i128>,
    /// The usual size of a reduced cost.
    typical: f64,
    pub programs: BranchAndBound,
    pub backtracking: BranchAndBound,
}

impl Trees {
    /// `None` if it is plain that there is no solution. Open nodes may take `memory` bytes.
    pub fn new(problem: &Costed, memory: usize, control: &Control) -> Result<Option<Self>, Stop> {
        let meter = &mut control.meter(Method::LinearPrograms);
        let model = Model::new(problem, meter)?;
        let mut domain = Domain::default();
        domain.load(
            &model,
            &Decisions::new(&model, Vec::new(), 0..model.costs.len() as u32),
            meter,
        )?;
        if !domain.propagate(&model, meter)? {
            return Ok(None);
        }
        let prices = Prices::opening(&model, &domain, meter)?;
        let root = Node {
            answer: None,
            bound: prices.bound(),
            estimate: to_float(prices.total),
            share: 1.0,
            start: Arc::new(Start {
                decisions: domain.decisions.clone(),
                prices: prices.constraints.clone(),
                ..Start::default()
            }),
        };
        let node_bytes = 256 + model.costs.len() / 8 + 32 * model.bounds.len();
        let capacity = memory / 2 / node_bytes;
        Ok(Some(Self {
            typical: median(
                domain
                    .open
                    .iter()
                    .map(|&variable| to_float(prices.reduced[variable as usize]).abs()),
            ),
            model,
            opening: prices.constraints,
            programs: BranchAndBound::new(root.clone(), capacity),
            backtracking: BranchAndBound::new(root, capacity),
        }))
    }

    /// Gives some ticks on each of some threads to linear programs, or else to backtracking.
    /// Returns the ticks of the busiest thread.
    pub fn take_turn(
        &mut self,
        method: Method,
        problem: &Costed,
        best: &Best,
        ticks: u64,
        threads: usize,
        control: &Control,
    ) -> Result<u64, Stop> {
        let mut context = Context {
            problem,
            model: &self.model,
            best,
            bounding: Bounding::Programs,
            typical: self.typical,
        };
        if method == Method::LinearPrograms {
            return self.programs.advance(context, ticks, threads, control);
        }
        let root = self.programs.root();
        let strongest = root.as_ref().map_or(&self.opening, |root| &root.prices);
        let items = if context.has_colours() {
            &self.opening
        } else {
            strongest
        };
        context.bounding = Bounding::Backtracking { strongest, items };
        self.backtracking.advance(context, ticks, threads, control)
    }

    /// No solution that has not been seen, and is of interest, costs less. `None` if there is none.
    pub fn bound(&self) -> Option<i128> {
        Some(self.programs.bound()?.max(self.backtracking.bound()?))
    }

    pub fn share_done(&self) -> f64 {
        self.programs
            .share_done()
            .max(self.backtracking.share_done())
    }

    /// The entries of the 0/1 program.
    pub fn entry_count(&self) -> usize {
        self.model.constraints.values().len()
    }
}

/// The middle one of the values that are not 0.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.filter(|&value| value > 0.0).collect();
    match values.len() {
        0 => 1.0,
        count => *values.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    }
}
