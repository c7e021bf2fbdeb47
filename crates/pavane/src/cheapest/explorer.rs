//! The work at one node of the tree: bound it, take any solution it shows, and split it.

use std::sync::Arc;

use super::backtrack::{Backtrack, Remainder};
use super::branch::{Branch, Brancher, Choice};
use super::context::{Bounding, Context};
use super::domain::{Decisions, Domain};
use super::model::Model;
use super::node::{Explored, Node, Start};
use super::prices::{Prices, to_float};
use super::relaxation::{Relaxation, Relaxed, Setting, WHOLE};
use crate::run::{Meter, Stop};

/// Backtracking goes on for this many ticks at most before it shares out what is left: long enough
/// to dwarf the set-up of the parts, and short enough to keep every thread fed.
const LONGEST_RUN: u64 = 1 << 24;

/// Backtracking may spend the work of this many nodes on finishing one, which would otherwise have
/// at least two children.
const NODES_PER_FINISH: f64 = 4.0;

/// What a node's linear program came to.
pub(super) enum Solved {
    Closed,
    /// The node has got further, and its successor is to be solved.
    Again,
    /// With the open options that it takes at least in part, and how far.
    Open(Vec<(u32, f64)>),
}

/// One thread's working storage, and what it has learnt.
#[derive(Default)]
pub(super) struct Explorer {
    domain: Domain,
    base: Prices,
    prices: Prices,
    relaxation: Relaxation,
    brancher: Brancher,
    /// How many open options beyond the least make backtracking through a node still worth a try.
    reach: f64,
    /// The work of a node that is split, as a running mean.
    node_work: f64,
}

impl Explorer {
    pub fn explore(
        &mut self,
        context: Context,
        node: &Node,
        meter: &mut Meter,
    ) -> Result<Explored, Stop> {
        match context.bounding {
            Bounding::Programs => self.relax(context, node, meter),
            Bounding::Backtracking { strongest, items } => {
                if !self.enter(context, node, strongest, meter)? {
                    return Ok(Explored::CLOSED);
                }
                self.backtrack(context, node, items, meter)
            }
        }
    }

    /// Backtracks for a while, and makes a node of what is then left at each level.
    fn backtrack(
        &self,
        context: Context,
        node: &Node,
        prices: &[i128],
        meter: &mut Meter,
    ) -> Result<Explored, Stop> {
        let Some(residual) = context
            .problem
            .restricted(&self.taken_options(context), self.open_options(context))
        else {
            return Ok(Explored::CLOSED);
        };
        let mut search =
            Backtrack::new(context.problem, &residual, prices, context.model.extra_bits);
        if search.run(context.best, meter.limit().min(LONGEST_RUN), meter)? {
            return Ok(Explored::CLOSED);
        }
        let colours = &self.domain.open[self.open_options(context).len()..];
        let mut parts = Vec::new();
        for Remainder {
            taken,
            open,
            bound,
            share,
        } in search.remainders()
        {
            meter.charge(2 * (open.len() + taken.len()) + context.model.costs.len() / 16)?;
            let taken = [&self.domain.decisions.taken[..], &taken].concat();
            let decisions =
                Decisions::new(context.model, taken, open.iter().chain(colours).copied());
            let bound = bound.max(node.bound).max(self.base.bound());
            parts.push(Node {
                start: Arc::new(Start {
                    decisions,
                    ..Start::default()
                }),
                answer: None,
                bound,
                estimate: bound as f64,
                share: node.share * share,
            });
        }
        Ok(Explored::Children(parts))
    }

    /// Solves a node's linear program, and decides what its prices allow.
    pub fn solve(
        &mut self,
        context: Context,
        node: &Node,
        meter: &mut Meter,
    ) -> Result<Solved, Stop> {
        let Context {
            model,
            best,
            typical,
            ..
        } = context;
        if !self.enter(context, node, &node.start.prices, meter)? {
            return Ok(Solved::Closed);
        }
        let setting = Setting {
            model,
            domain: &self.domain,
            base: &self.base,
            basis: &node.start.basis,
            cutoff: best.cutoff(),
            typical,
        };
        match self.relaxation.solve(&setting, &mut self.prices, meter)? {
            Relaxed::Pruned => return Ok(Solved::Closed),
            Relaxed::Paused => return Ok(Solved::Again),
            Relaxed::Solved => {}
        }

        let mut support = self.support();
        support.retain(|&(variable, _)| context.is_option(variable));
        if support.iter().all(is_whole) {
            self.offer(context, support.iter().map(|&(option, _)| option), meter)?;
        }
        let cutoff = best.cutoff();
        let taken_before = self.domain.decisions.taken.len();
        if !self.prices.fix(model, &mut self.domain, cutoff, meter)?
            || self.is_leaf(context, meter)?
        {
            return Ok(Solved::Closed);
        }
        let decisions = &self.domain.decisions;
        let open_before = support.len();
        support.retain(|&(option, _)| decisions.is_open(option));
        let newly_taken = decisions.taken[taken_before..]
            .iter()
            .filter(|&&variable| context.is_option(variable));
        if open_before - support.len() != newly_taken.count() {
            // Propagation has overruled the linear program.
            return Ok(Solved::Again);
        }
        Ok(Solved::Open(support))
    }

    /// The node that was last solved.
    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// Its reduced costs, by variable.
    pub fn reduced_costs(&self) -> &[i128] {
        &self.prices.reduced
    }

    /// The open variables that its solution takes at least in part, and how far.
    pub fn support(&self) -> Vec<(u32, f64)> {
        let mut support = self.relaxation.support();
        support.retain(|&(variable, _)| self.domain.decisions.is_open(variable));
        support
    }

    /// Takes an option in that node, unless one of its constraints is full.
    pub fn take_if_it_fits(&mut self, model: &Model, option: u32) {
        let fits = |(index, weight): (u32, u32)| {
            self.domain.constraints[index as usize].room >= i64::from(weight)
        };
        if model.variables.terms(option).all(fits) {
            self.domain.decide(model, option, true);
        }
    }

    /// Solves the node's linear program, and goes on as its solution suggests.
    fn relax(
        &mut self,
        context: Context,
        node: &Node,
        meter: &mut Meter,
    ) -> Result<Explored, Stop> {
        let (model, began) = (context.model, meter.spent());
        let support = match self.solve(context, node, meter)? {
            Solved::Closed => return Ok(Explored::CLOSED),
            Solved::Again => return Ok(Explored::Again(self.successor(node))),
            Solved::Open(support) => support,
        };
        let finishing_began = meter.spent();
        if self.finish(context, meter)? {
            return Ok(Explored::CLOSED);
        }
        let finishing_work = meter.spent() - finishing_began;

        let (whole, partial): (Vec<_>, Vec<_>) = support.into_iter().partition(is_whole);
        let choice = if partial.is_empty() {
            // Any other solution lacks one of these options or has a further one: look there first.
            let option = whole
                .first()
                .map_or(self.domain.open[0], |&(option, _)| option);
            Choice::new(Branch::Take(option), f64::from(whole.is_empty()))
        } else {
            self.brancher
                .choose(model, &self.domain, &partial, &mut self.relaxation, meter)?
        };
        self.node_work += ((meter.spent() - began - finishing_work) as f64 - self.node_work) / 8.0;
        Ok(self.split(node, choice))
    }

    /// Loads a node and does what can be done without its linear program. Returns whether any of it
    /// is left.
    fn enter(
        &mut self,
        context: Context,
        node: &Node,
        prices: &[i128],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let Context { model, best, .. } = context;
        if node.bound > best.cutoff() {
            return Ok(false);
        }
        self.domain.load(model, &node.start.decisions, meter)?;
        if let Some((branch, answer)) = node.answer {
            for (variable, take) in branch.decisions(answer, model) {
                self.domain.decide(model, variable, take);
            }
            if let Some(constraint) = branch.filled(answer) {
                self.domain.fill(constraint);
            }
        }
        if !self.domain.propagate(model, meter)? {
            return Ok(false);
        }
        self.base.inherit(prices, &self.domain);
        self.base.evaluate(model, &self.domain, meter)?;
        Ok(self
            .base
            .fix(model, &mut self.domain, best.cutoff(), meter)?
            && !self.is_leaf(context, meter)?)
    }

    /// Whether every option is decided, in which case the taken ones are offered.
    fn is_leaf(&self, context: Context, meter: &mut Meter) -> Result<bool, Stop> {
        let is_leaf = self.open_options(context).is_empty();
        if is_leaf {
            self.offer(context, [], meter)?;
        }
        Ok(is_leaf)
    }

    fn open_options(&self, context: Context) -> &[u32] {
        let open = &self.domain.open;
        &open[..open.partition_point(|&variable| context.is_option(variable))]
    }

    fn taken_options(&self, context: Context) -> Vec<u32> {
        let taken = self.domain.decisions.taken.iter().copied();
        taken
            .filter(|&variable| context.is_option(variable))
            .collect()
    }

    /// Offers the taken options and some more, if they are a solution.
    fn offer(
        &self,
        context: Context,
        more: impl IntoIterator<Item = u32>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut options = self.taken_options(context);
        options.extend(more);
        let cost = context.problem.cost(&options);
        if cost <= context.best.cutoff() && context.problem.matrix.is_solution(&options) {
            context.best.offer(cost, options);
        }
        meter.charge(20 * self.domain.constraints.len())
    }

    /// Tries to finish a small node by backtracking, which is far cheaper a step than linear
    /// programs. What counts as small follows from how the earlier tries went.
    fn finish(&mut self, context: Context, meter: &mut Meter) -> Result<bool, Stop> {
        let open = self.open_options(context);
        if open.len() as f64
            > meter.control.tuning().cheapest.least_reach_of_backtracking + self.reach
        {
            return Ok(false);
        }
        let Some(residual) = context
            .problem
            .restricted(&self.taken_options(context), open)
        else {
            return Ok(true);
        };
        let size = open.len() as f64;
        let prices = match context.has_colours() {
            true => &[][..],
            false => &self.prices.constraints,
        };
        let extra_bits = context.model.extra_bits;
        let mut search = Backtrack::new(context.problem, &residual, prices, extra_bits);
        let finished = search.run(
            context.best,
            (NODES_PER_FINISH * self.node_work) as u64,
            meter,
        )?;
        // These rates settle where about four tries in five succeed.
        self.reach = if finished {
            self.reach + size / 32.0
        } else {
            self.reach * 0.875
        };
        Ok(finished)
    }

    /// The node as it now stands.
    pub fn successor(&self, node: &Node) -> Node {
        let start = Start {
            decisions: self.domain.decisions.clone(),
            prices: self.prices.constraints.clone(),
            basis: self.relaxation.basis(),
            total: self.prices.total,
        };
        Node {
            start: Arc::new(start),
            answer: None,
            bound: node.bound.max(self.base.bound()).max(self.prices.bound()),
            estimate: to_float(self.prices.total),
            share: node.share,
        }
    }

    fn split(&self, node: &Node, choice: Choice) -> Explored {
        let parent = self.successor(node);
        let child = |answer: bool| Node {
            answer: Some((choice.branch, answer)),
            estimate: parent.estimate + choice.gains[usize::from(answer)],
            share: parent.share / 2.0,
            ..parent.clone()
        };
        let first = choice.first_answer();
        Explored::Children(vec![child(!first), child(first)])
    }
}

fn is_whole(&(_, value): &(u32, f64)) -> bool {
    value >= 1.0 - WHOLE
}
