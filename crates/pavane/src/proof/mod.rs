//! Proofs that a matrix has no solution, which take no search to find or to check. Each puts
//! weights on the items, and compares what the options weigh with what a solution would.

mod colouring;
mod counting;
mod modular;
mod peeling;
#[cfg(test)]
mod tests;

use crate::problem::Matrix;
use crate::reduce::simplify::{Effort, Spent};
use crate::solve::Control;
pub(crate) use colouring::Colouring;
pub(crate) use counting::Counting;

/// What came of a search for a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    Proved,
    /// There is no proof of these kinds.
    Hopeless,
    /// A larger budget might find one.
    Unfinished,
}

/// Looks for either kind of proof, with half of the budget each. Also returns the ticks it took.
pub(crate) fn attempt(matrix: &Matrix, budget: u64, control: &Control) -> (Attempt, u64) {
    let mut effort = Effort::new(budget / 2, control);
    let colouring = Colouring::find(matrix, &mut effort).map(|proof| proof.is_some());
    let spent = effort.spent();
    if colouring == Ok(true) {
        return (Attempt::Proved, spent);
    }
    let mut effort = Effort::new(budget / 2, control);
    let counting = Counting::find(matrix, &mut effort).map(|proof| proof.is_some());
    let attempt = match (colouring, counting) {
        (_, Ok(true)) => Attempt::Proved,
        (Ok(_), Ok(_)) => Attempt::Hopeless,
        (Err(Spent), _) | (_, Err(Spent)) => Attempt::Unfinished,
    };
    (attempt, spent + effort.spent())
}
