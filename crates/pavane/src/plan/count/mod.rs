//! How to count. `docs/counting.md` explains the methods.
//!
//! A [`sum`] adds up pieces of work. Each piece is a [`product`] of components, and each component
//! has a [`portfolio`] of methods, whose work is divided by [`shares`]. Between two turns the whole
//! count is a plain value that can be saved. [`per_option`] and [`sample`] are built on counts.

mod per_option;
mod portfolio;
mod product;
mod sample;
mod shares;
mod sum;
#[cfg(test)]
mod tests;

pub(crate) use per_option::count_per_option;
pub(crate) use sample::Sampler;
pub(crate) use sum::{Count, SavedCount};
