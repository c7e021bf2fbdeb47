//! Lattice reduction beside a walk. It finds solutions in no order that a piece could describe, so it
//! cannot list them itself. Once it has them all, every walk leaves out the rest of its tree.

use super::shared::Shared;
use crate::find::{Corner, LatticeSearch};
use crate::list::Root;
use crate::run::{Method, Step, Stop};

/// It gives up once its solutions times the options are more than this, since each solution becomes
/// a piece that decides every option.
const MOST_DECISIONS: usize = 1 << 22;

/// Its set-up writes this many numbers in a tick.
const CELLS_PER_TICK: usize = 2;

pub(super) struct Lattice {
    /// `None` until its first turn.
    search: Option<LatticeSearch>,
    /// In original numbers.
    found: Vec<Vec<u32>>,
    is_over: bool,
}

impl Lattice {
    /// For the thread with this index, if it is to take part. Another would only do the same.
    pub fn new(root: &Root, index: u64) -> Option<Self> {
        let suits = index == 0
            && root.control.settings.is_auto()
            && LatticeSearch::suits(&root.residual.matrix);
        suits.then(|| Self {
            search: None,
            found: Vec::new(),
            is_over: false,
        })
    }

    /// From 0 to 1, unless it can use no more turns.
    pub fn promise(&self) -> Option<f64> {
        let promise = self.search.as_ref().map_or(1.0, LatticeSearch::promise);
        (!self.is_over).then_some(promise)
    }

    /// Returns the ticks that it took, and any new solution.
    pub fn take_turn(
        &mut self,
        root: &Root,
        ticks: u64,
        shared: &Shared,
    ) -> Result<(u64, Option<&[u32]>), Stop> {
        let (matrix, mut meter) = (&root.residual.matrix, root.control.meter(Method::Lattice));
        let options = matrix.option_count();
        let search = self.search.get_or_insert_with(|| {
            meter.add(options * (options + matrix.item_count()) / CELLS_PER_TICK);
            LatticeSearch::new(matrix)
        });
        let mut corner = None;
        meter.run(ticks, |slice| {
            corner = search.advance(slice);
            corner.as_ref().map_or(Step::Paused, |_| Step::Broken)
        })?;
        match corner {
            None => {}
            Some(Corner::Solution(solution)) => {
                self.is_over = self.found.len() * options > MOST_DECISIONS;
                self.found.push(root.residual.complete(&solution));
                return Ok((meter.spent(), self.found.last().map(Vec::as_slice)));
            }
            Some(Corner::NoMore) => {
                self.is_over = true;
                shared.set_solutions(std::mem::take(&mut self.found));
            }
            Some(Corner::GivenUp) => self.is_over = true,
        }
        Ok((meter.spent(), None))
    }
}
