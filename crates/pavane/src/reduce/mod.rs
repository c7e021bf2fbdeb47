//! Ways to make a matrix smaller. Each keeps what it takes to map answers back.

pub(crate) mod components;
pub(crate) mod mirror;
mod residual;
pub(crate) mod simplify;

pub(crate) use residual::Residual;
