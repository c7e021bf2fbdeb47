//! The two trees of one problem. Both prune by the solutions of either, and either one that is
//! finished ends the search.
//!
//! If the tree of linear programs does not end soon, its root gets [cuts](super::cuts). Where those
//! close enough of the gap, the tree starts again with them.

use std::sync::Arc;

use super::best::Best;
use super::context::Bounding;
use super::cuts::{Cutter, Cutting};
use super::domain::Domain;
use super::model::{Costed, Model};
use super::node::Start;
use super::prices::{Prices, ceiling, to_float};
use super::program::Program;
use super::tree::BranchAndBound;
use crate::run::{Control, Meter, Method, Stop};

pub(crate) struct Trees {
    /// With the prices before any linear program.
    opening: Program,
    /// With those of the first, once that is solved.
    relaxed: Option<Program>,
    /// What the tree of linear programs grows from, which may have cuts.
    strongest: Program,
    cuts: Cuts,
    /// How many open nodes each tree may have.
    capacity: usize,
    pub programs: BranchAndBound,
    pub backtracking: BranchAndBound,
}

enum Cuts {
    /// They are tried once the tree has had this much work; `None` until its root is solved.
    Waiting(Option<u64>),
    Running(Box<Cutter>),
    Over,
}

impl Trees {
    /// `None` if it is plain that there is no solution. Open nodes may take `memory` bytes.
    pub fn new(problem: &Costed, memory: usize, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let model = Model::new(problem, meter)?;
        let mut domain = Domain::default();
        domain.load(&model, &model.undecided(), meter)?;
        if !domain.propagate(&model, meter)? {
            return Ok(None);
        }
        let prices = Prices::opening(&model, &domain, meter)?;
        let bound = prices.bound();
        let size = |&variable: &u32| to_float(prices.reduced[variable as usize]).abs();
        let opening = Program {
            typical: median(domain.open.iter().map(size)),
            model: Arc::new(model),
            start: Arc::new(Start {
                decisions: domain.decisions,
                prices: prices.constraints,
                total: prices.total,
                ..Start::default()
            }),
        };
        let capacity = memory / 2 / opening.node_bytes();
        Ok(Some(Self {
            programs: BranchAndBound::new(opening.node(bound), capacity),
            backtracking: BranchAndBound::new(opening.node(bound), capacity),
            strongest: opening.clone(),
            opening,
            relaxed: None,
            cuts: Cuts::Waiting(None),
            capacity,
        }))
    }

    /// Gives linear programs some ticks on each of some threads, which count for `method`. Returns
    /// the ticks of the busiest thread.
    pub fn solve_programs(
        &mut self,
        problem: &Costed,
        best: &Best,
        mut ticks: u64,
        threads: usize,
        method: Method,
        control: &Control,
    ) -> Result<u64, Stop> {
        match &mut self.cuts {
            Cuts::Running(cutter) => {
                let meter = &mut control.meter(method).limited(ticks);
                match cutter.advance(problem, best, method, meter)? {
                    Cutting::Paused => {}
                    Cutting::Closed => self.programs.close(),
                    Cutting::Finished => self.end_cutting(best, control),
                }
                return Ok(meter.spent());
            }
            Cuts::Waiting(Some(due)) => ticks = ticks.min(*due - self.programs.work()),
            Cuts::Waiting(None) | Cuts::Over => {}
        }
        let context = self.strongest.context(problem, best, method);
        let spent = self.programs.advance(context, ticks, threads, control)?;
        if let (Cuts::Waiting(due), Some(root)) = (&mut self.cuts, self.programs.root()) {
            let (work, tuning) = (self.programs.work(), &control.tuning().cheapest);
            self.strongest.start = root;
            self.relaxed = Some(self.strongest.clone());
            if work >= *due.get_or_insert(work + tuning.work_before_cuts) {
                self.cuts = Cuts::Running(Box::new(Cutter::new(self.strongest.clone())));
            }
        }
        Ok(spent)
    }

    fn end_cutting(&mut self, best: &Best, control: &Control) {
        if let Cuts::Running(cutter) = std::mem::replace(&mut self.cuts, Cuts::Over)
            && let Some(bound) = self.programs.bound()
            && cutter.has_paid(self.programs.estimate(), best, control.tuning())
        {
            let bound = bound.max(ceiling(cutter.program.start.total));
            self.programs = BranchAndBound::new(cutter.program.node(bound), self.capacity);
            self.strongest = cutter.program;
        }
    }

    /// As [`Self::solve_programs`], for the other tree.
    pub fn backtrack(
        &mut self,
        problem: &Costed,
        best: &Best,
        ticks: u64,
        threads: usize,
        control: &Control,
    ) -> Result<u64, Stop> {
        let program = self.relaxed.as_ref().unwrap_or(&self.opening);
        let mut context = program.context(problem, best, Method::DualAscent);
        let strongest = &program.start.prices;
        let items = if context.has_colours() {
            &self.opening.start.prices
        } else {
            strongest
        };
        context.bounding = Bounding::Backtracking { strongest, items };
        self.backtracking.advance(context, ticks, threads, control)
    }

    /// The program without cuts, once its linear program is solved.
    pub fn relaxed(&self) -> Option<&Program> {
        self.relaxed.as_ref()
    }

    /// The program without cuts, at the prices that it began with.
    pub fn opening(&self) -> &Program {
        &self.opening
    }

    /// The program with the best bound, once it will get no more cuts.
    pub fn finished(&self) -> Option<&Program> {
        matches!(self.cuts, Cuts::Over).then_some(&self.strongest)
    }

    /// The program with the best bound so far.
    pub fn strongest(&self) -> &Program {
        &self.strongest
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
}

/// The middle one of the values that are not 0.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.filter(|&value| value > 0.0).collect();
    match values.len() {
        0 => 1.0,
        count => *values.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    }
}
