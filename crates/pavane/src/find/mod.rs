//! Methods that find a solution, or show that there is none, but cannot say what is left of their
//! work. Each works on a whole matrix, and gives solutions in that matrix's own numbering.

mod beliefs;
mod conflicts;
mod ending;
mod formulas;
mod lattice;
mod leaders;
mod messages;
mod reinforcement;
mod restarts;
mod tabu;

pub(crate) use beliefs::Beliefs;
pub(crate) use conflicts::Conflicts;
pub(crate) use formulas::{Learning, LocalSearch};
pub(crate) use lattice::{Corner, LatticeSearch};
pub(crate) use messages::suits_beliefs;
pub(crate) use reinforcement::Reinforcement;
pub(crate) use restarts::{Guide, Restarts};
pub(crate) use tabu::Tabu;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Solution(Vec<u32>),
    Impossible,
}

/// A resumable search for one solution.
pub(crate) trait Finding: Send {
    /// Goes on until `budget` has run down to 0 ticks, or it has a verdict, which is final.
    fn advance(&mut self, budget: &mut u64) -> Option<Verdict>;

    /// How well it is doing, by its own measure, as a factor on its usual share of the work.
    fn promise(&self) -> f64 {
        1.0
    }

    /// For a search that builds partial solutions, how many items the best of them has left open.
    /// That means little by itself, but tells which of two such searches is doing better.
    fn items_short(&self) -> Option<usize> {
        None
    }
}
