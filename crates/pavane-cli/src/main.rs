//! The `pavane` command. It parses arguments, reads, calls the library and prints: one file a
//! command, and no solving logic.

mod commands;
mod failure;
mod input;
mod output;
mod search;

use std::process::ExitCode;

use clap::Parser;

/// Solves exact cover problems, Sudoku and packing puzzles.
#[derive(Parser)]
#[command(name = "pavane", version, after_help = format!("{}\n\n{EXIT_STATUSES}", commands::example("solve examples/shifts.dlx")))]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

const EXIT_STATUSES: &str =
    "Exit status: 0 answered, 1 no solution, 2 bad input or usage, 3 out of time, 130 interrupted";

fn main() -> ExitCode {
    let outcome = Arguments::parse().command.run();
    outcome.unwrap_or_else(failure::Failure::report).into()
}
