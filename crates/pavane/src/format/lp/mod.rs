//! The CPLEX LP format, in which a linear program is written as algebra.

mod read;
mod tokens;
mod write;

pub(super) use read::{read, resembles};
pub(super) use write::write;
