//! Simplification that keeps the set of solutions: forced options are taken, options that leave an
//! item uncoverable are dropped, and so are redundant items.

mod blocking;
mod redundant;
#[cfg(test)]
mod tests;

use crate::matrix::{Residual, State, Status};
use crate::run::{Meter, OutOfTicks};
use blocking::Blocking;

/// The ticks that each entry of a removed option earns. A search would meet that entry far more
/// often, so simplification that is getting somewhere goes on past its budget.
const EARNED_PER_ENTRY: usize = 400;

/// Work that was cut short stands only if it removed one option in this many. The full result has
/// every symmetry of the problem, and a partial one may not, which would cost counting more than a
/// few options save.
const WORTHWHILE: usize = 8;

/// A residual with the same solutions; `None` if there turn out to be none.
pub(crate) fn simplify(residual: Residual, meter: &mut Meter) -> Option<Residual> {
    let mut state = State::of(&residual.matrix);
    state.propagate().ok()?;
    let (forced, work) = (state.trail().len(), state.take_work());
    // Forced options are always taken, so they are counted beyond the limit.
    meter.earn(work);
    meter.add(work);
    match drop_blockers(&mut state, meter) {
        Ok(true) => {}
        Ok(false) => return None,
        Err(OutOfTicks) if state.trail().len() * WORTHWHILE >= residual.options.len() => {}
        Err(OutOfTicks) => state.wind_back(forced),
    }
    let residual = if state.trail().is_empty() {
        residual
    } else {
        residual.narrow(&state.all(Status::Taken), &state.all(Status::Dropped))?
    };
    Some(redundant::without_redundant_items(residual, meter))
}

/// Goes on until no item has a blocker. Says whether every item can still be covered.
fn drop_blockers(state: &mut State, meter: &mut Meter) -> Result<bool, OutOfTicks> {
    let mut blocking = Blocking::new(state);
    let mut waiting = vec![true; state.matrix().item_count()];
    let mut next_round: Vec<u32> = (0..waiting.len() as u32).collect();
    while !next_round.is_empty() {
        let mut round = std::mem::take(&mut next_round);
        meter.spend(8 * round.len())?;
        // An item with few options is the likeliest to have blockers.
        round.sort_by_key(|&item| state.counts(item).size);
        for item in round {
            waiting[item as usize] = false;
            if state.counts(item).need <= 0 {
                continue;
            }
            let mark = state.trail().len();
            for option in blocking.blockers(state, item, meter)? {
                state.drop(option);
            }
            if state.propagate().is_err() {
                return Ok(false);
            }
            for &option in &state.trail()[mark..] {
                let entries = state.matrix().option(option);
                meter.earn(EARNED_PER_ENTRY * entries.len());
                let newly = |&item: &u32| !std::mem::replace(&mut waiting[item as usize], true);
                next_round.extend(entries.iter().map(|entry| entry.item).filter(newly));
            }
        }
    }
    Ok(true)
}
