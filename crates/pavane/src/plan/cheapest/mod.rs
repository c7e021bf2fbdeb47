//! How to find the cheapest solutions.
//!
//! The problem is simplified and split into a [`product`] of independent components, whose lists of
//! cheapest solutions are combined at the end. Each [`component`] is searched by a [`portfolio`] of
//! methods, and the methods that find any solution help until there is a [`first`] one.

mod component;
mod first;
mod listing;
mod member;
mod portfolio;
mod product;
mod shares;
mod solo;
#[cfg(test)]
mod tests;

use super::find::find;
use super::prepare;
use crate::cheapest::{Priced, Unions, cost_of, least_cost};
use crate::matrix::Residual;
use crate::run::{Control, Method, Stop};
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

/// Writing out and checking one option of a solution.
const TICKS_PER_OPTION: usize = 12;

/// After a stop, solutions are written out until they have twice as many options as were in hand,
/// and this many more. So what was found is delivered, but not every way to combine it.
const OPTIONS_AFTER_A_STOP: usize = 1 << 20;

/// Why a search ended early, and a cost that no solution which it has not given is below.
pub(crate) struct EarlyEnd {
    pub reason: Stop,
    pub floor: i128,
}

/// What is known when a search ends.
struct Answer {
    /// For each independent component, its cheapest solutions in order, in original numbers.
    lists: Vec<Vec<Priced>>,
    early: Option<EarlyEnd>,
}

impl Answer {
    fn whole(solutions: Vec<Priced>, early: Option<EarlyEnd>) -> Self {
        Self {
            lists: vec![solutions],
            early,
        }
    }
}

/// Gives `deliver` the wanted solutions, cheapest first, or those that it has if it is stopped.
pub(crate) fn cheapest(
    root: Residual,
    request: Request,
    mut deliver: impl FnMut(&[u32]),
) -> Result<(), EarlyEnd> {
    let floor = request.cost(&root.taken) + least_cost(request.costs_in(&root));
    let stopped = |reason| Answer::whole(Vec::new(), Some(EarlyEnd { reason, floor }));
    let Answer { lists, early } = search(root, floor, request).unwrap_or_else(stopped);

    let (unions, mut meter) = (Unions::new(lists), request.control.meter(Method::Combining));
    let mut after_stop = 2 * unions.entry_count() + OPTIONS_AFTER_A_STOP;
    for options in unions.take(request.wanted) {
        let size = 1 + options.len();
        if let Err(reason) = meter.charge(TICKS_PER_OPTION * size) {
            if after_stop < size {
                let floor = early
                    .map_or(i128::MAX, |early| early.floor)
                    .min(request.cost(&options));
                return Err(EarlyEnd { reason, floor });
            }
            after_stop -= size;
        }
        deliver(&options);
    }
    early.map_or(Ok(()), Err)
}

/// `floor` is a cost that no solution is below.
fn search(root: Residual, floor: i128, request: Request) -> Result<Answer, Stop> {
    let control = request.control;
    if !control.settings.is_auto() {
        return Ok(listing::by_listing(root, floor, request));
    } else if request.wanted == 1 && request.costs_in(&root).all(|cost| cost == 0) {
        let found = find(root, 1, control)?.into_iter();
        return Ok(Answer::whole(
            found.map(|options| (floor, options)).collect(),
            None,
        ));
    }
    Ok(match prepare(root, control)? {
        Some(root) => Product::new(&root, request)?.run(),
        None => Answer::whole(Vec::new(), None),
    })
}

impl Request<'_> {
    fn cost(&self, options: &[u32]) -> i128 {
        cost_of(options, self.costs)
    }

    /// The costs of the options that are left.
    fn costs_in(&self, root: &Residual) -> impl Iterator<Item = i64> + Clone {
        root.options
            .iter()
            .map(|&option| self.costs[option as usize])
    }

    /// Whether those are all the same, so that costs say nothing about where to look.
    fn has_one_cost(&self, root: &Residual) -> bool {
        self.costs_in(root).min() == self.costs_in(root).max()
    }
}
