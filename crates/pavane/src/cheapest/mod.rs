//! The cheapest solutions, by branch and bound.
//!
//! The problem is simplified and split into independent [parts](part), whose lists of cheapest
//! solutions are [combined](combine) at the end. Each part is searched by a [`portfolio`] of
//! methods, with a [`scout`] until there is a first solution. Whichever method found the
//! prices, every bound is worked out in exact integers ([`prices`]).

mod backtrack;
mod best;
mod branch;
mod combine;
mod domain;
mod explorer;
mod listing;
mod lp;
mod meter;
mod model;
mod node;
mod part;
mod portfolio;
mod prices;
mod relaxation;
mod scout;
mod search;
#[cfg(test)]
mod tests;
mod threads;
mod tree;

use crate::plan::{self, Engine, Settings, finding};
use crate::reduce::Residual;
use crate::solve::{Control, Stop};
use search::Search;

/// What is asked.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// The cost of each option, by its original number.
    pub costs: &'a [i64],
    /// How many solutions; at least one.
    pub wanted: usize,
    pub settings: Settings,
    /// The bytes that open nodes may take.
    pub memory: usize,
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
    if request.settings.engine != Engine::Auto {
        return listing::by_listing(root, floor, request);
    }
    let search = || {
        let (settings, control) = (request.settings, request.control);
        if request.wanted == 1
            && root
                .options
                .iter()
                .all(|&option| request.costs[option as usize] == 0)
        {
            let solutions = finding::find(root, settings, 1, control)?;
            return Ok(Answer {
                solutions,
                stopped: None,
            });
        }
        Ok(match plan::prepare(root, settings, control)? {
            Some(root) => Search::new(&root, request)?.run(),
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
