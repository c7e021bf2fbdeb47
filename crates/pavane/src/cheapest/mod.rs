//! Branch and bound for the cheapest solutions of one connected problem, with two ways to bound a
//! node: by a linear program, or by dual ascent while backtracking. Whichever found the prices,
//! every bound is worked out in exact integers ([`prices`]).
//!
//! The problem is stated as a 0/1 program ([`model`]), whose *variables* are mostly the options and
//! whose *constraints* are mostly the items. Only the simplex method speaks of rows and columns.

mod backtrack;
mod best;
mod branch;
mod combine;
mod domain;
mod explorer;
mod lp;
mod model;
mod node;
mod prices;
mod relaxation;
mod tree;
mod trees;

pub(crate) use backtrack::Backtrack;
pub(crate) use best::{Best, Priced};
pub(crate) use combine::Unions;
pub(crate) use model::{Costed, cost_of, least_cost};
pub(crate) use trees::Trees;
