//! A problem item by item, which is how the solvers of clauses and inequalities want it.

use crate::matrix::{Holder, NO_COLOUR};
use crate::problem::Problem;

/// For each item, the uses that count against its bounds. A use is an option without a colour, or
/// all the options that agree on one. Options are numbered from 1, as their variables are.
pub fn uses(problem: &Problem) -> impl Iterator<Item = Vec<Vec<u32>>> {
    let holders = problem.matrix().tagged_holders();
    let variables = |group: &[Holder]| group.iter().map(|holder| holder.option + 1).collect();
    (0..holders.len() as u32).map(move |item| {
        let mut holders = holders.get(item).to_vec();
        holders.sort_by_key(|holder| holder.colour());
        let groups = holders.chunk_by(|a, b| a.colour() != NO_COLOUR && a.colour() == b.colour());
        groups.map(variables).collect()
    })
}

/// Names the first cost that is not 0, for a format that has no costs.
pub fn cost_in(problem: &Problem) -> Option<String> {
    let option = problem.options().find(|option| option.cost() != 0)?;
    Some(format!("costs (option {})", option.index() + 1))
}
