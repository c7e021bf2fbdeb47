//! A matrix as a Boolean formula, and the searches that work on formulas.
//!
//! A [`Formula`] has clauses, limits and sums, so bounds and long items need no helper variables.
//! [`encode`] makes one from a matrix, and [`eliminate`] makes it smaller. The [`Solver`] learns
//! from conflicts, and can show that there is no model. [`Breakout`] can only find one.

mod eliminate;
mod encode;
mod formula;
mod local;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use eliminate::{Eliminated, eliminate};
pub(crate) use encode::{Terms, encode, set_up_ticks};
pub(crate) use formula::{Formula, Literal};
pub(crate) use local::Breakout;
pub(crate) use solver::{Answer, Solver};
