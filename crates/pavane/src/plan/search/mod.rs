//! How to get solutions: one, a few or all.
//!
//! Every solution comes from a walk through the search tree, so none comes twice and what is left
//! can be shared among threads or saved. An engine and clause learning take turns at that walk, as
//! [`engines`] decides. While it finds nothing, a [`portfolio`] of methods looks for any solution at
//! all. One that they find steers the walk to it, and if they show that there is none, or no more,
//! the search is over. A [`Searcher`] is one thread's share of all this, and [`threads`] runs several.

mod counting;
mod engines;
mod forecast;
mod lattice;
mod portfolio;
mod programs;
mod searcher;
mod shared;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use searcher::Searcher;
pub(crate) use shared::{Goal, Shared};
pub(super) use threads::search;
