//! How to find the cheapest solutions.
//!
//! The problem is simplified and split into a [`product`] of independent components, whose lists of
//! cheapest solutions are combined at the end. Each [`component`] is searched by a [`portfolio`] of
//! methods, and the methods that find any solution help until there is a [`first`] one.

mod component;
mod first;
mod listing;
mod portfolio;
mod product;
#[cfg(test)]
mod tests;

use super::find::find;
use super::prepare;
use crate::matrix::Residual;
use crate::run::{Control, Stop};
use product::Product;

/// What is asked.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// The cost of each option, by its original number.
    pub costs: &'a [i64],
    /// How many solutions; at least one.
    pub wanted: usize,
    pub control: &'a Control,
}

/// What is known when a search ends.
#[derive(Default)]
pub(crate) struct Answer {
    /// Cheapest first, in original numbers.
    pub solutions: Vec<Vec<u32>>,
    /// Why the search ended early, if it did, and a cost that no other solution is below.
    pub stopped: Option<(Stop, i128)>,
}

pub(crate) fn cheapest(root: Residual, request: Request) -> Answer {
    let floor = request.cost(&root.taken) + request.least_cost(&root.options);
    if !request.control.settings.is_auto() {
        return listing::by_listing(root, floor, request);
    }
    let search = || {
        let control = request.control;
        if request.wanted == 1
            && root
                .options
                .iter()
                .all(|&option| request.costs[option as usize] == 0)
        {
            let solutions = find(root, 1, control)?;
            return Ok(Answer {
                solutions,
                stopped: None,
            });
        }
        Ok(match prepare(root, control)? {
            Some(root) => Product::new(&root, request)?.run(),
            None => Answer::default(),
        })
    };
    search().unwrap_or_else(|stop| Answer {
        solutions: Vec::new(),
        stopped: Some((stop, floor)),
    })
}

impl Request<'_> {
    fn cost(&self, options: &[u32]) -> i128 {
        options
            .iter()
            .map(|&option| i128::from(self.costs[option as usize]))
            .sum()
    }

    /// Whether all the options left cost the same, so that costs say nothing about where to look.
    fn has_one_cost(&self, root: &Residual) -> bool {
        let cost = |option: u32| self.costs[option as usize];
        root.options
            .windows(2)
            .all(|pair| cost(pair[0]) == cost(pair[1]))
    }

    /// The least that any choice among these options costs.
    fn least_cost(&self, options: &[u32]) -> i128 {
        options
            .iter()
            .map(|&option| i128::from(self.costs[option as usize].min(0)))
            .sum()
    }
}
