//! The commands. Each has a file with its `Args` and a `run` that takes them.

mod cheapest;
mod convert;
mod count;
mod estimate;
mod explain;
mod info;
mod merge;
mod pack;
mod per_option;
mod sample;
mod simplify;
mod solve;
mod sudoku;
mod verify;

use crate::failure::{Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find a solution, or list them all
    Solve(solve::Args),
    /// Count the solutions exactly
    Count(count::Args),
    /// Find the solution of least cost
    Cheapest(cheapest::Args),
    /// Draw solutions uniformly at random
    Sample(sample::Args),
    /// Estimate the number of solutions and the time to list them
    Estimate(estimate::Args),
    /// Say why there is no solution
    Explain(explain::Args),
    /// Check whether some options are a solution
    Verify(verify::Args),
    /// Describe a problem and how it would be solved
    Info(info::Args),
    /// Write a smaller problem with the same solutions
    Simplify(simplify::Args),
    /// Write a problem in another format
    Convert(convert::Args),
    /// Add up the results of a search that was run in parts
    Merge(merge::Args),
    /// Solve, make, grade and print Sudoku puzzles
    Sudoku(sudoku::Args),
    /// Pack polyominoes or polycubes into a board
    Pack(pack::Args),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Count(args) => count::run(args),
            Self::Cheapest(args) => cheapest::run(args),
            Self::Sample(args) => sample::run(args),
            Self::Estimate(args) => estimate::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Info(args) => info::run(args),
            Self::Simplify(args) => simplify::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Sudoku(args) => sudoku::run(args),
            Self::Pack(args) => pack::run(args),
        }
    }
}
