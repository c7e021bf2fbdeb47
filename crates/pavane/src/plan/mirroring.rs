//! Whether a listing should go by symmetry.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Engine, Settings, search};
use crate::count::Meter;
use crate::engine::Step;
use crate::reduce::Residual;
use crate::reduce::mirror::Mirror;
use crate::solve::{Control, Stop};

/// A listing that ends within this many ticks is over before its symmetry would be found.
const TRIAL: u64 = 1 << 18;
/// The ticks to spend on symmetry: a few milliseconds, and a few searches of a large matrix.
const BUDGET: u64 = 1 << 21;
const BUDGET_AN_ENTRY: u64 = 200;
/// In a larger matrix, even one look would hold up the first solutions for seconds.
const MOST_ENTRIES: usize = 1 << 19;

/// A way to list a root's solutions from a fraction of them, if there is one worth having.
pub(crate) fn mirror(
    root: &Residual,
    settings: Settings,
    control: &Control,
) -> Result<Option<Arc<Mirror>>, Stop> {
    let entries = root.matrix.entries().len();
    let is_short = || {
        let step =
            search(root, settings).advance(&mut { TRIAL }, &mut |_| ControlFlow::Continue(()));
        step == Step::Exhausted
    };
    if settings.engine != Engine::Auto || entries > MOST_ENTRIES || is_short() {
        return Ok(None);
    }
    let budget = BUDGET + BUDGET_AN_ENTRY * entries as u64;
    Ok(Mirror::find(root, budget, &mut Meter::new(control))?.map(Arc::new))
}
