//! A problem item by item, which is how the solvers of clauses and inequalities want it.

use crate::matrix::Holder;
use crate::problem::Problem;

/// An option that holds an item without a colour, or all the options that agree on one.
pub struct Use {
    /// They are numbered from 1, as their variables are.
    pub options: Vec<u32>,
    pub weight: u32,
}

/// For each item, the uses that count against its bounds.
pub fn uses(problem: &Problem) -> impl Iterator<Item = Vec<Use>> {
    let holders = problem.matrix().tagged_holders();
    let as_use = |group: &[Holder]| Use {
        options: group.iter().map(|holder| holder.option + 1).collect(),
        weight: group[0].weight(),
    };
    (0..holders.len() as u32).map(move |item| {
        let mut holders = holders.get(item).to_vec();
        holders.sort_by_key(|holder| holder.colour());
        let groups = holders.chunk_by(|a, b| a.tag.agrees_with(b.tag));
        groups.map(as_use).collect()
    })
}

/// Names the first cost that is not 0, for a format that has no costs.
pub fn cost_in(problem: &Problem) -> Option<String> {
    let option = problem.options().find(|option| option.cost() != 0)?;
    Some(format!("costs (option {})", option.index() + 1))
}
