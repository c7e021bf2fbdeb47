//! The search of one connected problem, by methods that take turns.
//!
//! Linear programs give strong bounds at a high price, which pays on scheduling problems.
//! Backtracking gives weak ones for next to nothing, which pays on tilings. Each grows its own
//! tree, both prune by the solutions of either, and the first to finish ends the search. The one
//! that is on course to finish sooner gets more of the work.

use std::sync::Arc;

use super::best::Best;
use super::domain::{Decisions, Domain};
use super::explorer::{Context, Method};
use super::meter::Meter;
use super::model::{Costed, Model};
use super::node::{Node, Start};
use super::prices::{Prices, to_float};
use super::tree::Tree;
use crate::solve::{Control, SLICE, Stop};

/// The first turn, in ticks for each entry: enough for most linear programs of few rows.
const FIRST_TURN_AN_ENTRY: u64 = 128;
/// Turns grow to about a quarter of a second, unless the first was longer.
const LONGEST_TURN: u64 = 1 << 28;
/// The least and most work of backtracking for each tick of linear programs. Neither is ever
/// starved, as looks deceive; those of backtracking's lopsided trees most of all.
const LEAST_WEIGHT: f64 = 1.0 / 12.0;
const MOST_WEIGHT: f64 = 5.0;
/// Backtracking that expects to take more ticks than this, some minutes, is taken to be hopeless
/// unless linear programs are known to be slower.
const HOPELESS: f64 = 1e11;

/// Linear programs that are closing none of their tree are expected to take this many times as long
/// as the search has so far.
const PATIENCE: f64 = 32.0;

pub(super) struct Portfolio {
    model: Model,
    opening: Vec<i128>,
    /// The usual size of a reduced cost.
    typical: f64,
    programs: Tree,
    backtracking: Tree,
}

impl Portfolio {
    /// `None` if it is plain that there is no solution. Open nodes may take `memory` bytes.
    pub fn new(problem: &Costed, memory: usize, control: &Control) -> Result<Option<Self>, Stop> {
        let meter = &mut Meter::new(control, u64::MAX);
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
                prices: prices.rows.clone(),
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
                    .map(|&column| to_float(prices.reduced[column as usize]).abs()),
            ),
            model,
            opening: prices.rows,
            programs: Tree::new(root.clone(), capacity),
            backtracking: Tree::new(root, capacity),
        }))
    }

    /// Gives one method a turn.
    pub fn advance(
        &mut self,
        problem: &Costed,
        best: &Best,
        threads: usize,
        control: &Control,
    ) -> Result<(), Stop> {
        let first = SLICE + FIRST_TURN_AN_ENTRY * self.model.rows.values().len() as u64;
        let turn = (self.work() / 2).min(LONGEST_TURN).max(first) as f64;
        let weight = self.backtracking_weight();
        let backtracking = self.programs.work as f64 * weight > self.backtracking.work as f64;
        let ticks = turn * if backtracking { weight } else { weight.recip() }.min(1.0);
        self.take_turn(
            backtracking,
            problem,
            best,
            (ticks as u64, threads),
            control,
        )
    }

    /// Gives some ticks on each of some threads to backtracking, or else to linear programs.
    pub fn take_turn(
        &mut self,
        backtracking: bool,
        problem: &Costed,
        best: &Best,
        (ticks, threads): (u64, usize),
        control: &Control,
    ) -> Result<(), Stop> {
        let mut context = Context {
            problem,
            model: &self.model,
            best,
            method: Method::Programs,
            typical: self.typical,
        };
        if !backtracking {
            return self.programs.advance(context, ticks, threads, control);
        }
        let root = self.programs.root();
        let strongest = root.as_ref().map_or(&self.opening, |root| &root.prices);
        let items = if context.has_colours() {
            &self.opening
        } else {
            strongest
        };
        context.method = Method::Backtracking { strongest, items };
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

    /// The ticks so far, of the busiest thread in each turn.
    pub fn work(&self) -> u64 {
        self.programs.work + self.backtracking.work
    }

    /// How much work backtracking deserves, for each tick of linear programs.
    fn backtracking_weight(&self) -> f64 {
        let weight = match (self.programs.work_left(), self.backtracking.work_left()) {
            (Some(programs), Some(backtracking)) => programs / backtracking,
            (None, Some(backtracking)) if backtracking < HOPELESS => {
                (PATIENCE * self.work() as f64 / backtracking).max(1.0)
            }
            _ => 0.0,
        };
        weight.clamp(LEAST_WEIGHT, MOST_WEIGHT)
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
