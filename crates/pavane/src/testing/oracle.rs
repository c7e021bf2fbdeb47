//! Brute force through the public views and the checker alone.

use crate::{Problem, Violation};

/// Every solution as ascending option numbers, in sorted order.
///
/// It tries every set of options, except the supersets of one that already holds too much.
pub(crate) fn brute_force(problem: &Problem) -> Vec<Vec<usize>> {
    let mut solutions = Vec::new();
    extend(problem, &mut Vec::new(), &mut solutions);
    solutions
}

fn extend(problem: &Problem, chosen: &mut Vec<usize>, solutions: &mut Vec<Vec<usize>>) {
    match problem.verify(chosen) {
        Ok(()) => solutions.push(chosen.clone()),
        Err(Violation::TooFew { .. }) => {}
        Err(_) => return,
    }
    let mut room: Vec<u32> = problem
        .items()
        .map(|item| item.bounds().map_or(u32::MAX, |bounds| *bounds.end()))
        .collect();
    for (item, _) in chosen
        .iter()
        .flat_map(|&option| problem.option(option).unwrap().entries())
    {
        room[item.index()] -= 1;
    }
    for option in problem
        .options()
        .skip(chosen.last().map_or(0, |last| last + 1))
    {
        if option.entries().all(|(item, _)| room[item.index()] > 0) {
            chosen.push(option.index());
            extend(problem, chosen, solutions);
            chosen.pop();
        }
    }
}

/// Those of the solutions that have every forced option and no forbidden one.
pub(crate) fn brute_force_under(
    problem: &Problem,
    forced: &[usize],
    forbidden: &[usize],
) -> Vec<Vec<usize>> {
    let mut solutions = brute_force(problem);
    solutions.retain(|solution| {
        let has = |option| solution.contains(option);
        forced.iter().all(has) && !forbidden.iter().any(has)
    });
    solutions
}
