//! Brute force through the public views and the checker alone.

use crate::{Item, OptionRef, Problem, Violation};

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
    let room = |item: Item| match item.bounds() {
        Some(bounds) if !item.is_open() => u64::from(*bounds.end()),
        _ => u64::MAX,
    };
    let mut room: Vec<u64> = problem.items().map(room).collect();
    for &option in chosen.iter() {
        uses(problem.option(option).unwrap()).for_each(|(item, weight)| room[item] -= weight);
    }
    for option in problem
        .options()
        .skip(chosen.last().map_or(0, |last| last + 1))
    {
        if uses(option).all(|(item, weight)| room[item] >= weight) {
            chosen.push(option.index());
            extend(problem, chosen, solutions);
            chosen.pop();
        }
    }
}

fn uses(option: OptionRef) -> impl Iterator<Item = (usize, u64)> {
    let items = option.entries().map(|(item, _)| item.index());
    items.zip(option.weights().map(u64::from))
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
