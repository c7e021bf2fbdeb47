//! The engines that list solutions, and what they have in common. None imports another.

mod links;
#[cfg(test)]
mod tests;
mod tuned;
mod weighted;

use std::ops::ControlFlow;

pub(crate) use links::Recording;
pub use links::{Action, TraceStep};
use links::{Links, Profiler};
use tuned::{Size, Tuned, simd};
use weighted::Weighted;

use crate::matrix::{Decision, Residual};
use crate::run::{Control, Engine, Step};

/// Receives a solution: original option numbers, taken ones included, in no particular order.
pub(crate) type Visit<'a> = dyn FnMut(&[u32]) -> ControlFlow<()> + 'a;

/// A resumable listing of the solutions of a residual.
pub(crate) trait Search: Send {
    /// Goes on until `visit` breaks, `budget` has run down to 0 ticks or nothing is left. Where it
    /// pauses changes neither the solutions nor their order.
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
    /// After [`Step::Broken`] an engine may have solutions in hand that no path can describe.
    /// Before asking, call `advance` with a budget of 0 until it has handed them over and paused.
    fn rest(&self) -> Option<Vec<Decision>>;

    /// Gives up the alternative to the first `Try` of [`Search::rest`], which becomes a `Take`.
    /// There must be one. From then on, `rest` starts with the same decisions up to that one.
    fn shed(&mut self);
}

/// Starts listing the solutions of a residual, with the engine that suits it.
pub(crate) fn start(residual: &Residual, control: &Control) -> Box<dyn Search> {
    let size = match choose(residual, control) {
        Choice::Tuned(size) => size,
        Choice::Weighted => return Box::new(Weighted::new(residual)),
        Choice::Links(_) => {
            let most_scanned = control.tuning().most_items_scanned;
            return Box::new(Links::new(residual, most_scanned, ()));
        }
    };
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2(control) {
        return Box::new(Tuned::new(avx2, residual, &size));
    }
    Box::new(Tuned::new(simd::Portable, residual, &size))
}

/// As [`start`], for a listing of the user's own problem. If that is all dancing links, its nodes are
/// counted for the statistics.
pub(crate) fn start_profiled(residual: &Residual, control: &Control) -> Box<dyn Search> {
    let (settings, most_scanned) = (&control.settings, control.tuning().most_items_scanned);
    match &settings.stats {
        Some(stats) if settings.engine == Engine::Links => {
            let profiler = Profiler::new(stats, residual);
            Box::new(Links::new(residual, most_scanned, profiler))
        }
        _ => start(residual, control),
    }
}

/// An engine for a residual. To the user, the first two are both [`Engine::Tuned`].
pub(crate) enum Choice {
    Tuned(Size),
    Weighted,
    /// With the reason.
    Links(&'static str),
}

pub(crate) fn choose(residual: &Residual, control: &Control) -> Choice {
    let matrix = &residual.matrix;
    if control.settings.engine == Engine::Links {
        Choice::Links("it was asked for")
    } else if !matrix.has_weights() {
        Size::of(matrix, control.memory_per_thread() / 4).map_or_else(Choice::Links, Choice::Tuned)
    } else if matrix.item_count() > control.tuning().most_weighted_items {
        Choice::Links("the problem has too many items to look at each one for every choice")
    } else {
        Choice::Weighted
    }
}

#[cfg(target_arch = "x86_64")]
fn avx2(control: &Control) -> Option<simd::Avx2> {
    simd::Avx2::detect().filter(|_| control.settings.vectors != crate::run::Vectors::Portable)
}

/// The name of the instructions that the tuned engine would use.
pub(crate) fn instructions(control: &Control) -> &'static str {
    match control {
        #[cfg(target_arch = "x86_64")]
        _ if avx2(control).is_some() => "AVX2",
        _ => "portable",
    }
}
