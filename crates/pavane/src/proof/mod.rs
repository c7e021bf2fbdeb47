//! Proofs that a matrix has no solution, which take no search to find or to check. Each puts
//! weights on the items, and compares what the options weigh with what a solution would. An entry
//! with a weight of its own counts that many times.

mod colouring;
mod counting;
mod fractions;
mod modular;
mod peeling;
#[cfg(test)]
mod tests;

use crate::matrix::Matrix;
use crate::run::{Meter, OutOfTicks};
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

/// Looks for either kind of proof, with half of the meter's limit each.
pub(crate) fn attempt(matrix: &Matrix, meter: &mut Meter) -> Attempt {
    let half = meter.limit() / 2;
    meter.allow(half);
    let colouring = Colouring::find(matrix, meter).map(|proof| proof.is_some());
    if colouring == Ok(true) {
        return Attempt::Proved;
    }
    meter.allow(half);
    let counting = Counting::find(matrix, meter).map(|proof| proof.is_some());
    match (colouring, counting) {
        (_, Ok(true)) => Attempt::Proved,
        (Ok(_), Ok(_)) => Attempt::Hopeless,
        (Err(OutOfTicks), _) | (_, Err(OutOfTicks)) => Attempt::Unfinished,
    }
}
