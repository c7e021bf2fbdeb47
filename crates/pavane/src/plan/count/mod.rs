//! How to count. `docs/counting.md` explains the methods.
//!
//! A [`sum`] adds up pieces of work. Each piece is a [`product`] of components, and each component
//! has a [`portfolio`] of methods, whose work is divided by [`shares`]. Between two turns the whole
//! count is a plain value that can be saved. [`per_option`] and [`sample`] are built on counts, and
//! a [`trial`] is the start of one.

mod decomposing;
mod per_option;
mod portfolio;
mod product;
mod sample;
mod shares;
mod sum;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use per_option::count_per_option;
pub(crate) use sample::{Sampler, Trials};
pub(crate) use sum::{Count, SavedCount};
pub(crate) use trial::is_far_quicker;
