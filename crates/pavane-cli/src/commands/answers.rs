//! What several commands say: their solutions, or that there is none.

use std::borrow::Borrow;
use std::io::{self, Write};

use pavane::{Problem, Query, Solution};

use crate::failure::{Failure, Status, note};
use crate::output::{Renderer, Style};
use crate::search::Run;

/// Prints each solution as soon as it comes.
pub fn print_solutions(
    run: &Run,
    problem: &Problem,
    style: Style,
    solutions: impl IntoIterator<Item = impl Borrow<Solution>>,
) -> io::Result<()> {
    let (mut renderer, mut out) = (Renderer::new(problem, style), run.stdout()?);
    let mut text = Vec::new();
    for solution in solutions {
        renderer.render(solution.borrow().options(), &mut text);
        out.write_all(&text)?;
        style.separator().clone_into(&mut text);
    }
    out.flush()
}

/// Prints `text`, and says that there is no solution, with the reason if one is at hand.
pub fn no_solution(query: &Query, problem: &Problem, text: &str) -> Result<Status, Failure> {
    io::stdout().write_all(text.as_bytes())?;
    note(match query.explain_quickly() {
        Some(reason) => format!("No solution: {}", reason.summary(problem)),
        None => "No solution (`pavane explain` looks for the reason)".into(),
    });
    Ok(Status::NoSolution)
}

/// For each item, how many options hold it.
pub fn options_per_item(problem: &Problem) -> Vec<u32> {
    let mut counts = vec![0; problem.item_count()];
    for (item, _) in problem.options().flat_map(|option| option.entries()) {
        counts[item.index()] += 1;
    }
    counts
}
