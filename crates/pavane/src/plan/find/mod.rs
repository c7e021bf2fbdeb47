//! How to find one solution, or a few.
//!
//! The listing gets a head start, which ends easy problems. Then come simplification and a short
//! search for proofs, and then all the methods take turns. With several threads, each has its own
//! seeds and a piece of the listing, so that exhausting the tree speeds up too.

mod collector;
mod finder;
mod portfolio;
#[cfg(test)]
mod tests;

use super::list::list_within;
use super::prepare;
use crate::list::{Gauge, Rest, Root};
use crate::matrix::{Piece, Residual};
use crate::run::{Control, Method, Pool, Progress, Step, Stop};
use collector::Collector;
pub(crate) use collector::Found;
pub(crate) use finder::Finder;

/// As many different solutions as are `wanted`, or all if there are fewer.
pub(crate) fn find(root: Residual, wanted: usize, control: &Control) -> Result<Found, Stop> {
    let collector = Collector::new(wanted);
    let Some(residual) = open(root, &collector, control)? else {
        return Ok(collector.found());
    };
    let root = Root::new(&residual, control);
    let spawn = |index| Finder::idle(root, collector.clone(), index as u64);
    let mut pool = Pool::new([Piece::default()], spawn);
    let mut gauge = Gauge::new(root, &Rest::default());
    while pool.run(control, control.next_report())? == Step::Paused {
        control.report(|| {
            let begun = pool.workers().filter_map(Finder::rest);
            let mut rest = Rest::new(begun.chain(pool.waiting().cloned()).collect());
            rest.work = pool.workers().map(Finder::listed).sum();
            Progress {
                solutions: None,
                work: None,
                ..gauge.read(&rest, u64::MAX)
            }
        });
    }
    control.report_last(Progress::default());
    Ok(collector.finish(control))
}

/// As [`find`] for one solution, on one thread; `None` if about `ticks` are not enough.
pub(crate) fn find_within(
    root: Residual,
    ticks: u64,
    control: &Control,
) -> Result<Option<Found>, Stop> {
    let collector = Collector::new(1);
    match open(root, &collector, control)? {
        Some(residual) => Finder::new(&residual, 1, control).advance(ticks),
        None => Ok(Some(collector.found())),
    }
}

/// The head start and the preparation. Returns what is left to search, unless they settle it.
fn open(
    root: Residual,
    collector: &Collector,
    control: &Control,
) -> Result<Option<Residual>, Stop> {
    if control.settings.is_auto() {
        let (tuning, entries) = (control.tuning(), root.matrix.entries().len() as u64);
        let ticks = tuning.head_start + tuning.head_start_per_entry * entries;
        let collect = &mut |chosen: &[u32]| collector.add(chosen.to_vec());
        if list_within(&root, ticks, control, collect)? != Step::Paused {
            control.answered_by(Method::Listing);
            return Ok(None);
        }
    }
    let residual = prepare(root, control)?;
    if let Some(solved) = residual
        .as_ref()
        .filter(|residual| residual.items.is_empty())
    {
        let _ = collector.add(solved.taken.clone());
        control.answered_by(Method::Simplification);
        return Ok(None);
    }
    Ok(residual)
}
