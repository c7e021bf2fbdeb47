//! How to find one solution, or two.
//!
//! No method wins everywhere, and nothing cheap says which will. So the listing search gets a head
//! start, which ends easy problems; then come simplification and a glance at proofs; and then all
//! the methods take turns. With several threads, each has its own seeds and a piece of the listing
//! search, so that exhausting the tree speeds up too.

mod finder;
mod rivals;
#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;
mod turns;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use super::prepare::glance;
use super::{Engine, Settings, prepare};
use crate::engine::Step;
use crate::reduce::Residual;
use crate::solve::{Control, Progress, SLICE, Stop};
use crate::work::{Gauge, Piece, Pool, Rest};
pub(crate) use finder::Finder;

/// The head start, in ticks: a fifth of a millisecond, and enough to pass over a large matrix that
/// needs no backtracking.
const HEAD_START: u64 = 200_000;
const HEAD_START_AN_ENTRY: u64 = 20;

/// Different solutions, in original option numbers.
pub(crate) type Found = Vec<Vec<u32>>;

/// As many different solutions as are `wanted`, or all if there are fewer.
pub(crate) fn find(
    root: Residual,
    settings: Settings,
    wanted: usize,
    control: &Control,
) -> Result<Found, Stop> {
    let haul = Haul::new(wanted);
    let Some(root) = open(root, settings, &haul, control)? else {
        return Ok(haul.take());
    };
    let hire = |index| Finder::hired(&root, settings, haul.clone(), index as u64, control);
    let mut pool = Pool::new([Piece::default()], hire);
    let mut gauge = Gauge::new(&root, settings, &Rest::default());
    while pool.run(control, control.next_report())? == Step::Paused {
        control.report(|| {
            let begun = pool.workers().filter_map(Finder::rest);
            let mut rest = Rest::new(begun.chain(pool.waiting().cloned()).collect());
            rest.work = pool.workers().map(Finder::listed).sum();
            let mut progress = gauge.read(&rest, control, u64::MAX);
            progress.solutions = None;
            progress.work = Some(pool.workers().map(Finder::spent).sum());
            progress
        });
    }
    control.report_last(Progress {
        work: Some(pool.workers().map(Finder::spent).sum()),
        ..Progress::default()
    });
    Ok(haul.take())
}

/// As [`find`] for one solution, on one thread; `None` if about `ticks` are not enough.
pub(crate) fn find_within(
    root: Residual,
    settings: Settings,
    ticks: u64,
    control: &Control,
) -> Result<Option<Found>, Stop> {
    let haul = Haul::new(1);
    match open(root, settings, &haul, control)? {
        Some(root) => Finder::new(&root, settings, 1, control).advance(ticks),
        None => Ok(Some(haul.take())),
    }
}

/// The head start and the preparation. Returns what is left to search, unless `haul` is complete.
fn open(
    root: Residual,
    settings: Settings,
    haul: &Haul,
    control: &Control,
) -> Result<Option<Residual>, Stop> {
    if settings.engine == Engine::Auto {
        let mut search = super::search(&root, settings);
        let mut left = HEAD_START + HEAD_START_AN_ENTRY * root.matrix.entries().len() as u64;
        while left > 0 {
            control.check()?;
            let mut slice = left.min(SLICE);
            left -= slice;
            if search.advance(&mut slice, &mut |chosen| haul.add(chosen.to_vec())) != Step::Paused {
                return Ok(None);
            }
        }
    }
    prepare(root, settings, control)
}

/// The solutions that every method and thread has found. Its clones are the same haul.
#[derive(Clone)]
struct Haul {
    wanted: usize,
    found: Arc<Mutex<Found>>,
}

impl Haul {
    fn new(wanted: usize) -> Self {
        let found = Arc::default();
        Self { wanted, found }
    }

    /// Breaks once there are enough.
    fn add(&self, mut solution: Vec<u32>) -> ControlFlow<()> {
        solution.sort_unstable();
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if found.len() < self.wanted && !found.contains(&solution) {
            found.push(solution);
        }
        if found.len() < self.wanted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    fn take(&self) -> Found {
        let found = self.found.lock();
        found.unwrap_or_else(PoisonError::into_inner).clone()
    }
}
