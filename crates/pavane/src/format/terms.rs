//! A problem item by item, which is how the solvers of clauses and inequalities want it.

use crate::matrix::{Lists, NO_COLOUR};
use crate::problem::Problem;

/// For each item, the options that hold it.
pub struct Holders(Lists<Holder>);

/// An option that holds an item, and the colour that it gives it.
#[derive(Clone, Copy, Default)]
struct Holder {
    colour: u32,
    /// The option's number from 1, which is its variable's number too.
    variable: u32,
}

impl Holders {
    pub fn new(problem: &Problem) -> Self {
        let pairs = problem
            .matrix()
            .options()
            .zip(1..)
            .flat_map(|(entries, variable)| {
                entries.iter().map(move |entry| {
                    (
                        entry.item,
                        Holder {
                            colour: entry.colour,
                            variable,
                        },
                    )
                })
            });
        Self(Lists::grouped(problem.item_count(), pairs))
    }

    /// The uses of an item that count against its bounds: an option without a colour, or all the
    /// options that agree on one.
    pub fn uses(&self, item: usize) -> Vec<Vec<u32>> {
        let mut holders = self.0.get(item as u32).to_vec();
        holders.sort_by_key(|holder| holder.colour);
        let groups = holders.chunk_by(|a, b| a.colour != NO_COLOUR && a.colour == b.colour);
        groups
            .map(|group| group.iter().map(|holder| holder.variable).collect())
            .collect()
    }
}

/// Names the first cost that is not 0, for a format that has no costs.
pub fn cost_in(problem: &Problem) -> Option<String> {
    let option = problem.options().find(|option| option.cost() != 0)?;
    Some(format!("costs (option {})", option.index() + 1))
}
