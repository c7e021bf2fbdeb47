//! Dynamic programming along a frontier, which suits grids, strips and other long, thin problems.
//!
//! The variables are decided in a fixed order. Two ways to decide the first few have the same
//! future if they leave the same sums in the constraints that reach further, so only the cheaper is
//! kept. Costs are measured by the root's [`prices`](super::prices), under which a solution pays the
//! root's bound plus amounts that are never negative. So a state that has paid more than the gap
//! is dropped.
//!
//! A pass also keeps only so many states, the cheapest (a beam search). It finds good solutions
//! early, and proves a bound: what the cheapest state that it gave up had paid. Each round has a
//! pass forwards and then one backwards, which knows from the first what the variables that it has
//! yet to reach must pay. Rounds grow wider until one gives up nothing of interest.

mod layout;
mod pass;

use super::best::Best;
use super::model::Costed;
use super::prices::{UNIT, ceiling, to_float};
use super::program::Program;
use crate::run::{Meter, Stop};
use layout::{Layout, Scope, amount};
use pass::Pass;

/// Each round is this many times as wide as the last.
const WIDENING: usize = 3;

/// Looks for the one cheapest solution.
pub(crate) struct Frontier {
    width: usize,
    /// The bytes that a pass may take.
    memory: usize,
    round: Option<Round>,
    /// After each round: the bound that it proved, in fixed point, and its ticks.
    history: Vec<(i128, u64)>,
    /// No solution of interest that has not been seen costs less.
    bound: i128,
    /// The cutoff at which the problem last proved too wide.
    declined_at: Option<i128>,
}

struct Round {
    layouts: [Layout; 2],
    /// The variables that every solution of interest takes, and the root's bound.
    taken: Vec<u32>,
    total: i128,
    pass: Pass,
    /// The floors of the pass forwards, once that is over.
    floors: Option<Vec<i64>>,
    work: u64,
}

impl Frontier {
    pub fn new(width: usize, memory: usize) -> Self {
        Self {
            width,
            memory,
            round: None,
            history: Vec::new(),
            bound: i128::MIN,
            declined_at: None,
        }
    }

    pub fn bound(&self) -> i128 {
        self.bound
    }

    /// Whether it may suit the problem, but has no forecast yet.
    pub fn is_new(&self) -> bool {
        self.history.len() < 3 && self.declined_at.is_none()
    }

    /// Whether a turn could be of use. A lower cutoff rules more out, which may narrow the problem.
    pub fn can_go_on(&self, cutoff: i128) -> bool {
        self.width <= self.memory / Pass::BYTES_PER_STATE && self.declined_at != Some(cutoff)
    }

    /// A guess at the ticks still to come: each round raises the bound by about as much as the
    /// last ones did. Infinite if memory would run out first.
    pub fn work_left(&self, cutoff: i128) -> Option<f64> {
        let [.., (before, _), _, (now, work)] = self.history[..] else {
            return None;
        };
        let rise = to_float(now - before).max(0.0) / 2.0;
        let rounds = (to_float(cutoff * UNIT - now) / rise).max(1.0);
        let growth = (0..rounds.round().min(64.0) as u32).fold(1.0, |all, _| all * WIDENING as f64);
        let widest = (self.memory / Pass::BYTES_PER_STATE * WIDENING) as f64;
        let fits = self.width as f64 * growth <= widest;
        Some(if fits {
            work as f64 * growth
        } else {
            f64::INFINITY
        })
    }

    /// Works until the meter's limit, or until it can do no more.
    pub fn advance(
        &mut self,
        problem: &Costed,
        program: &Program,
        best: &Best,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut cutoff = best.cutoff();
        while !meter.is_at_limit() && self.bound <= cutoff && self.can_go_on(cutoff) {
            let Some(round) = &mut self.round else {
                self.begin_round(program, cutoff, meter)?;
                continue;
            };
            let layout = &round.layouts[usize::from(round.floors.is_some())];
            let Some(after) = layout
                .variables
                .len()
                .checked_sub(round.pass.position() + 1)
            else {
                self.end_pass(problem, best);
                cutoff = best.cutoff();
                continue;
            };
            let later = round.floors.as_ref().map_or(0, |floors| floors[after]);
            let (leeway, before) = (amount(cutoff * UNIT - round.total), meter.spent());
            // What has reached the largest amount may have been cut down.
            let leeway = leeway.min(layout::LARGEST_AMOUNT - 1);
            round.pass.step(layout, leeway, later, meter)?;
            round.work += meter.spent() - before;
            if round.pass.choice_bytes() > self.memory / 2 {
                (self.round, self.memory) = (None, 0);
            }
        }
        Ok(())
    }

    fn begin_round(
        &mut self,
        program: &Program,
        cutoff: i128,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Some((domain, prices)) = program.narrowed(cutoff, meter)? else {
            self.bound = cutoff + 1;
            return Ok(());
        };
        let Some(layouts) = Scope::new(&program.model, &domain, &prices).layouts(meter)? else {
            self.declined_at = Some(cutoff);
            return Ok(());
        };
        self.round = Some(Round {
            layouts,
            taken: domain.decisions.taken,
            total: prices.total,
            pass: Pass::new(self.width),
            floors: None,
            work: 0,
        });
        Ok(())
    }

    fn end_pass(&mut self, problem: &Costed, best: &Best) {
        let Some(mut round) = self.round.take() else {
            return;
        };
        let pass = std::mem::replace(&mut round.pass, Pass::new(self.width));
        if let Some(mut options) = pass.cheapest() {
            options.extend(&round.taken);
            options.retain(|&variable| (variable as usize) < problem.costs.len());
            best.offer(problem.cost(&options), options);
        }
        let proved = round.total + i128::from(pass.missed);
        self.bound = self.bound.max(ceiling(proved));
        if round.floors.replace(pass.floors).is_none() {
            self.round = Some(round);
        } else {
            self.history.push((proved, round.work));
            self.width *= WIDENING;
        }
    }
}
