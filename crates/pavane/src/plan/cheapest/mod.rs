//! How to find the cheapest solutions.
//!
//! The problem is simplified and split into a [`product`] of independent components, whose lists of
//! cheapest solutions are combined at the end. Each [`component`] is searched by a [`portfolio`] of
//! methods, and the methods that find any solution help until there is a [`first`] one. The
//! search may end early, when the [`standing`] of the components is within a [`gap`].

mod component;
mod first;
mod gap;
mod lattice;
mod listing;
mod member;
mod portfolio;
mod product;
mod shares;
mod solo;
mod standing;
#[cfg(test)]
mod tests;

use super::find::find;
use super::prepare;
use crate::cheapest::{Priced, Unions, cost_of, least_cost};
use crate::matrix::Residual;
use crate::run::{Control, Method, Stop};
pub use gap::{BadGap, Gap};
use product::Product;

/// What is asked.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    /// The cost of each option, by its original number.
    pub costs: &'a [i64],
    /// How many solutions; at least one.
    pub wanted: usize,
    pub gap: Gap,
    /// Solutions that are known already: cheapest first, and no more than are wanted.
    pub starts: &'a [Priced],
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
    end: End,
}

/// A search that was not stopped also has a floor: [`i128::MAX`], unless it ended within a gap.
type End = Result<i128, EarlyEnd>;

impl Answer {
    fn whole(solutions: Vec<Priced>, early: Option<EarlyEnd>) -> Self {
        Self {
            lists: vec![solutions],
            end: early.map_or(Ok(i128::MAX), Err),
        }
    }

    /// Adds the starts to a whole answer that was made without them.
    fn with_starts(mut self, request: Request) -> Self {
        let solutions = &mut self.lists[0];
        solutions.extend_from_slice(request.starts);
        solutions.sort_unstable();
        solutions.dedup();
        self
    }
}

/// Gives `deliver` the wanted solutions, cheapest first, or those that it has if it is stopped.
pub(crate) fn cheapest(root: Residual, request: Request, mut deliver: impl FnMut(&[u32])) -> End {
    let floor = request.cost(&root.taken) + least_cost(request.costs_in(&root));
    let stopped = |reason| Answer::whole(request.starts.to_vec(), Some(EarlyEnd { reason, floor }));
    let Answer { lists, end } = search(root, floor, request).unwrap_or_else(stopped);

    let (unions, mut meter) = (Unions::new(lists), request.control.meter(Method::Combining));
    let mut after_stop = 2 * unions.entry_count() + OPTIONS_AFTER_A_STOP;
    for options in unions.take(request.wanted) {
        let size = 1 + options.len();
        if let Err(reason) = meter.charge(TICKS_PER_OPTION * size) {
            if after_stop < size {
                let floor = end.unwrap_or_else(|early| early.floor);
                let floor = floor.min(request.cost(&options));
                return Err(EarlyEnd { reason, floor });
            }
            after_stop -= size;
        }
        deliver(&options);
    }
    end
}

/// `floor` is a cost that no solution is below.
fn search(root: Residual, floor: i128, request: Request) -> Result<Answer, Stop> {
    let control = request.control;
    if !control.settings.is_auto() {
        return Ok(listing::by_listing(root, floor, request).with_starts(request));
    } else if request.wanted == 1 && request.costs_in(&root).all(|cost| cost == 0) {
        if !request.starts.is_empty() {
            return Ok(Answer::whole(request.starts.to_vec(), None));
        }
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
