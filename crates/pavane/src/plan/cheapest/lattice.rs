//! The cheapest solutions by lattice reduction, which pays no heed to costs but may find every
//! solution where any one is hard to find.

use crate::cheapest::{Best, Costed};
use crate::find::{Corner, LatticeSearch};
use crate::run::{Meter, Stop};

#[derive(Default)]
pub(super) struct Lattice {
    /// `None` until its first turn.
    search: Option<LatticeSearch>,
    end: Option<Corner>,
}

impl Lattice {
    /// Whether it has offered every solution.
    pub fn is_finished(&self) -> bool {
        self.end == Some(Corner::NoMore)
    }

    /// From 0 to 1, unless it can use no more turns.
    pub fn promise(&self) -> Option<f64> {
        let promise = self.search.as_ref().map_or(1.0, LatticeSearch::promise);
        self.end.is_none().then_some(promise)
    }

    /// Works until the meter's limit.
    pub fn advance(
        &mut self,
        problem: &Costed,
        best: &Best,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let new = || LatticeSearch::new(&problem.matrix);
        let offer = |options: Vec<u32>| _ = best.offer(problem.cost(&options), options);
        self.end = self.search.get_or_insert_with(new).run(meter, offer)?;
        Ok(())
    }
}
