//! Linear programs as a way to find a solution, or to show that there is none. They see what sums of
//! several weighted items imply together, which propagation cannot.

use rand::Rng;

use super::portfolio::Report;
use crate::cheapest::{Best, Costed, Trees};
use crate::matrix::{Matrix, Residual};
use crate::run::{Control, Method, Stop};

/// What the first turns take, for each unit of the matrix's size.
const SET_UP_PER_SIZE: u64 = 200;

/// Options get random costs below this. Where a decision raises the bound most, it also leaves the
/// least room, and that is what branching goes by.
const COSTS: i64 = 1000;

pub(super) struct Programs {
    problem: Costed,
    best: Best,
    /// `None` if it is plain that there is no solution.
    trees: Option<Trees>,
}

impl Programs {
    pub fn set_up_ticks(matrix: &Matrix) -> u64 {
        SET_UP_PER_SIZE * matrix.size() as u64
    }

    pub fn new(matrix: &Matrix, random: &mut impl Rng, control: &Control) -> Result<Self, Stop> {
        let costs = matrix.options().map(|_| random.random_range(0..COSTS));
        let problem = Costed::new(matrix.clone(), costs.collect());
        let meter = &mut control.meter(Method::LinearPrograms);
        Ok(Self {
            best: Best::new(1, &problem.costs),
            trees: Trees::new(&problem, control.memory_per_thread() / 8, meter)?,
            problem,
        })
    }

    /// A report is final.
    pub fn take_turn(
        &mut self,
        root: &Residual,
        ticks: u64,
        control: &Control,
    ) -> Result<Option<Report>, Stop> {
        let Some(trees) = &mut self.trees else {
            return Ok(Some(Report::Total(0)));
        };
        let method = Method::LinearPrograms;
        trees.solve_programs(&self.problem, &self.best, ticks, 1, method, control)?;
        Ok(match self.best.cheapest() {
            Some((_, options)) => Some(Report::Solution(root.complete(&options))),
            None => trees.bound().is_none().then_some(Report::Total(0)),
        })
    }
}
