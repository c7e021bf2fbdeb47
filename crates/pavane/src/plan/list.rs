//! How to list solutions: whether to look for symmetry first, and for how long.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::prepare;
use crate::engine;
use crate::engine::Visit;
use crate::list::{self, Orbits, Rest, Root, Sink, Survey, Surveyed, Walk};
use crate::matrix::{Piece, Residual};
use crate::run::{Control, Method, Step, Stop};
use crate::store::Journal;

/// What the search for symmetry gets for each entry, beyond its fixed budget.
const ORBITS_BUDGET_PER_ENTRY: u64 = 200;

/// A listing on every thread.
pub(crate) struct Listing<'a> {
    pub control: &'a Control,
    /// Says when to save.
    pub journal: &'a Journal,
    pub limit: u64,
}

impl Listing<'_> {
    /// As [`list::list`], for the root of a query as it stands.
    pub fn run<S: Sink>(
        &self,
        root: Option<Residual>,
        rest: &mut Rest,
        sink: impl FnMut() -> S,
        save: impl FnMut(&Rest),
    ) -> (Vec<S>, Result<(), Stop>) {
        let run = || {
            let control = self.control;
            let root = root.filter(|_| !rest.pieces.is_empty());
            let Some(residual) = root.map_or(Ok(None), |root| prepare(root, control))? else {
                rest.pieces.clear();
                return Ok((Vec::new(), Ok(())));
            };
            // What a checkpoint or a part stores must describe plain sets of solutions.
            let is_whole = rest.pieces == [Piece::default()] && !self.journal.is_kept();
            let may_pay = is_whole && self.limit > control.tuning().few_solutions;
            let orbits = if may_pay {
                orbits(&residual, control)?
            } else {
                None
            };
            let root = Root::new(&residual, control).with_orbits(orbits.as_ref());
            if is_whole {
                rest.pieces = root.pieces();
            }
            Ok(list::list(root, rest, self.limit, self.journal, sink, save))
        };
        run().unwrap_or_else(|stop| (Vec::new(), Err(stop)))
    }
}

/// Lists a whole root on every thread, with no limit and no checkpoint.
pub(crate) fn list_all<S: Sink>(
    root: Option<Residual>,
    control: &Control,
    sink: impl FnMut() -> S,
) -> (Vec<S>, Result<(), Stop>) {
    let listing = Listing {
        control,
        journal: &Journal::default(),
        limit: u64::MAX,
    };
    listing.run(root, &mut Rest::new(vec![Piece::default()]), sink, |_| {})
}

/// Lists a prepared residual on this thread, until `visit` breaks.
pub(crate) fn visit(residual: &Residual, control: &Control, visit: &mut Visit) -> Result<(), Stop> {
    let orbits = orbits(residual, control)?;
    let root = Root::new(residual, control).with_orbits(orbits.as_ref());
    Walk::through(root, u64::MAX, visit)?;
    control.answered_by(Method::Listing);
    Ok(())
}

/// Probes the listing of a prepared residual, as it would be run.
pub(crate) fn survey(
    residual: &Residual,
    control: &Control,
    seed: u64,
    probes: Option<u64>,
) -> Result<Surveyed, Stop> {
    let orbits = orbits(residual, control)?;
    Survey::run(
        Root::new(residual, control).with_orbits(orbits.as_ref()),
        seed,
        probes,
    )
}

/// A plain listing on this thread, for about `budget` ticks at most.
pub(super) fn list_within(
    residual: &Residual,
    budget: u64,
    control: &Control,
    visit: &mut Visit,
) -> Result<Step, Stop> {
    let mut search = engine::start(residual, control);
    control
        .meter(Method::Listing)
        .run(budget, |slice| search.advance(slice, visit))
}

/// The number of solutions, if a plain listing ends within `budget` ticks.
pub(super) fn count_within(
    residual: &Residual,
    budget: u64,
    control: &Control,
) -> Result<Option<u64>, Stop> {
    let mut found = 0;
    let step = list_within(residual, budget, control, &mut |_| {
        found += 1;
        ControlFlow::Continue(())
    })?;
    Ok((step == Step::Exhausted).then_some(found))
}

/// A way to list a residual's solutions from a fraction of them, if there is one worth having.
fn orbits(residual: &Residual, control: &Control) -> Result<Option<Arc<Orbits>>, Stop> {
    let (entries, tuning) = (residual.matrix.entries().len(), control.tuning());
    if !control.settings.is_auto()
        || entries > tuning.most_entries_for_orbits
        || count_within(residual, tuning.short_listing, control)?.is_some()
    {
        return Ok(None);
    }
    let budget = tuning.orbits_budget + ORBITS_BUDGET_PER_ENTRY * entries as u64;
    Ok(Orbits::find(residual, budget, &mut control.meter(Method::Symmetry))?.map(Arc::new))
}
