//! The search engines, and what the listing ones have in common. No engine imports another.

pub(crate) mod learning;
pub(crate) mod links;
#[cfg(test)]
mod tests;
pub(crate) mod tuned;
pub(crate) mod weighted;

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

/// Receives a solution: original option numbers, taken ones included, in no particular order.
pub(crate) type Visit<'a> = dyn FnMut(&[u32]) -> ControlFlow<()> + 'a;

/// A resumable listing of the solutions of a residual.
pub(crate) trait Search: Send {
    /// Goes on until `visit` breaks, `budget` has run down to 0 or nothing is left. Where it
    /// pauses changes neither the solutions nor their order.
    ///
    /// The budget is in ticks. A tick is the work of a nanosecond or two, counted rather than
    /// timed, and the same on every processor.
    fn advance(&mut self, budget: &mut u64, visit: &mut Visit) -> Step;

    /// As [`Search::advance`], where the solutions are only added to `found`.
    fn tally(&mut self, budget: &mut u64, found: &mut u64) -> Step {
        self.advance(budget, &mut |_| {
            *found += 1;
            ControlFlow::Continue(())
        })
    }

    /// What has not been listed yet, as a guiding path; `None` if that is nothing. The path is in
    /// original option numbers, and leaves out the decisions that made the residual.
    ///
    /// After [`Step::Broken`] an engine may have solutions in hand that no path can describe. Before
    /// asking, call `advance` with a budget of 0 until it has handed them over and paused.
    fn rest(&self) -> Option<Vec<Decision>>;

    /// Gives up the alternative to the first `Try` of [`Search::rest`], which becomes a `Take`.
    /// There must be one. From then on, `rest` starts with the same decisions up to that one.
    fn shed(&mut self);
}

/// Why [`Search::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The visitor broke off.
    Broken,
    /// The budget ran out.
    Paused,
    /// Every solution has been listed.
    Exhausted,
}

/// One step of a guiding path (the idea is from PSATO, by Zhang, Bonacina and Hsiang).
///
/// A path stands for the solutions that obey all of its decisions, and, for each `Try`, those that
/// obey the decisions before it and lack its option. These sets are disjoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Decision {
    Take(u32),
    Forbid(u32),
    /// Take the option now, and forbid it later.
    Try(u32),
}

impl Decision {
    /// Taking `option`, with or without alternatives still to come.
    fn taking(option: u32, more_to_come: bool) -> Self {
        if more_to_come {
            Self::Try(option)
        } else {
            Self::Take(option)
        }
    }
}

/// What is left of a guiding path once the subtree at its end is done.
pub(crate) fn after_subtree(mut path: Vec<Decision>) -> Option<Vec<Decision>> {
    loop {
        if let Decision::Try(option) = path.pop()? {
            path.push(Decision::Forbid(option));
            return Some(path);
        }
    }
}
