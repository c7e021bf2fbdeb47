//! The methods for the cheapest solutions of one connected problem. Branch and bound has two ways
//! to bound a node: by a linear program with [`cuts`], or by dual ascent while backtracking. The
//! [`frontier`] needs no tree, and others only [`improve`] a solution. Whichever found the prices,
//! every bound is worked out in exact integers ([`prices`]).
//!
//! The problem is stated as a 0/1 program ([`model`]), whose *variables* are mostly the options and
//! whose *constraints* are mostly the items. Only the simplex method speaks of rows and columns.

mod backtrack;
mod basis;
mod best;
mod branch;
mod combine;
mod context;
mod cuts;
mod domain;
mod explorer;
mod frontier;
mod improve;
mod lp;
mod model;
mod node;
mod prices;
mod program;
mod relaxation;
mod sparse;
mod targets;
#[cfg(test)]
mod tests;
mod tree;
mod trees;

pub(crate) use backtrack::Backtrack;
pub(crate) use best::{Best, Priced};
pub(crate) use combine::Unions;
pub(crate) use frontier::Frontier;
pub(crate) use improve::{Diving, LocalSearch, Neighbourhoods};
pub(crate) use model::{Costed, cost_of, least_cost};
pub(crate) use program::Program;
pub(crate) use targets::Targets;
pub(crate) use trees::Trees;
