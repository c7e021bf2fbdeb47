//! Simplification that keeps the set of solutions: forced options are taken, options that leave an
//! item uncoverable are dropped, and so are redundant items.

mod blocking;
mod board;
mod effort;
mod redundant;
#[cfg(test)]
mod tests;

use super::Residual;
use blocking::Blocking;
pub(crate) use board::{Board, Holder, Status};
pub(crate) use effort::{Effort, Spent};
pub(crate) use redundant::{kept_items, renumbered};

/// The ticks that each entry of a removed option earns. A search would meet that entry far more
/// often, so simplification that is getting somewhere goes on past its budget.
const EARNED_AN_ENTRY: usize = 400;

/// Work that was cut short stands only if it removed one option in this many. The full result has
/// every symmetry of the problem, and a partial one may not, which would cost counting more than a
/// few options save.
const WORTHWHILE: usize = 8;

/// A residual with the same solutions; `None` if there turn out to be none.
pub(crate) fn simplify(residual: Residual, effort: &mut Effort) -> Option<Residual> {
    let mut board = Board::new(&residual.matrix);
    board.propagate().ok()?;
    let forced = board.trail().len();
    match drop_blockers(&mut board, effort) {
        Ok(true) => {}
        Ok(false) => return None,
        Err(Spent) if board.trail().len() * WORTHWHILE >= residual.options.len() => {}
        Err(Spent) => board.wind_back(forced),
    }
    let residual = if board.trail().is_empty() {
        residual
    } else {
        let all = |status| board.since(0, status).collect::<Vec<u32>>();
        residual.narrow(&all(Status::Taken), &all(Status::Dropped))?
    };
    Some(redundant::without_redundant_items(residual, effort))
}

/// Goes on until no item has a blocker. Says whether every item can still be covered.
fn drop_blockers(board: &mut Board, effort: &mut Effort) -> Result<bool, Spent> {
    let mut blocking = Blocking::new(board);
    let mut waiting = vec![true; board.matrix().item_count()];
    let mut next_round: Vec<u32> = (0..waiting.len() as u32).collect();
    while !next_round.is_empty() {
        let mut round = std::mem::take(&mut next_round);
        effort.spend(8 * round.len())?;
        // An item with few options is the likeliest to have blockers.
        round.sort_by_key(|&item| board.counts(item).size);
        for item in round {
            waiting[item as usize] = false;
            if board.counts(item).need <= 0 {
                continue;
            }
            let mark = board.trail().len();
            for option in blocking.blockers(board, item, effort)? {
                board.drop(option);
            }
            if board.propagate().is_err() {
                return Ok(false);
            }
            for &option in &board.trail()[mark..] {
                let entries = board.matrix().option(option);
                effort.earn(EARNED_AN_ENTRY * entries.len());
                let newly = |&item: &u32| !std::mem::replace(&mut waiting[item as usize], true);
                next_round.extend(entries.iter().map(|entry| entry.item).filter(newly));
            }
        }
    }
    Ok(true)
}
