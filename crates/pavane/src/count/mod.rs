//! Counting solutions without listing them. `docs/counting.md` explains the methods.
//!
//! A [`sum`] adds up pieces of work. Each piece is a [`product`] of components, and each component
//! is a [`race`] between a [`sweep`], which merges equal frontiers in a fixed order, and a
//! [`tree`] search, which uses a [`cache`], symmetry and further components near its root and
//! plain listing at its leaves. Both advance in turns of bounded work, between which the whole
//! count is a plain value that can be [`saved`]. [`crate::plan::counting`] says what pays.

mod board;
mod cache;
#[cfg(test)]
pub(crate) mod examples;
mod memory;
mod meter;
mod per_option;
mod product;
mod race;
mod sample;
mod saved;
mod sum;
mod sweep;
#[cfg(test)]
mod tests;
mod threads;
mod tree;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::engine::{Step, Visit};
use crate::plan::counting::Tactics;
use crate::plan::{self, Settings};
use crate::problem::Matrix;
use crate::reduce::Residual;
use crate::solve::{Control, SLICE, Stop};
use cache::Cache;
pub(crate) use memory::Memory;
pub(crate) use meter::Meter;
pub(crate) use per_option::count_per_option;
use product::Product;
pub(crate) use sample::Sampler;
pub(crate) use sum::{Count, SavedCount};
use threads::{discard, lock, own, side_by_side};

/// What the threads of a count share.
pub(crate) struct Context {
    pub control: Control,
    settings: Settings,
    tactics: Tactics,
    memory: Memory,
    cache: Cache,
}

/// Counts matrices, and keeps what it learns from one for the next.
pub(crate) struct Counter {
    pub context: Context,
    workers: Vec<tree::Worker>,
    /// All the ticks so far.
    spent: u64,
}

/// A finished count, and how it went.
#[derive(Clone)]
struct Counted {
    total: BigUint,
    ticks: u64,
    /// Whether a sweep beat the search.
    swept: bool,
}

impl Counter {
    pub fn new(control: Control, settings: Settings, tactics: Tactics, memory: Memory) -> Self {
        let context = Context {
            control,
            settings,
            tactics,
            memory,
            cache: Cache::new(memory.for_cache()),
        };
        Self {
            context,
            workers: Vec::new(),
            spent: 0,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Lists for about this many ticks at most, and returns whether that was all.
    fn list(
        &mut self,
        residual: &Residual,
        mut budget: u64,
        visit: &mut Visit,
    ) -> Result<bool, Stop> {
        let mut search = plan::search(residual, self.context.settings);
        while budget > 0 {
            self.context.control.check()?;
            let slice = budget.min(SLICE);
            let mut left = slice;
            let step = search.advance(&mut left, visit);
            (budget, self.spent) = (budget - slice, self.spent + slice - left);
            if step != Step::Paused {
                return Ok(step == Step::Exhausted);
            }
        }
        Ok(false)
    }

    /// The count, if listing for this many ticks gives it.
    fn count_by_listing(
        &mut self,
        residual: &Residual,
        budget: u64,
    ) -> Result<Option<BigUint>, Stop> {
        let mut found = 0u64;
        let ended = self.list(residual, budget, &mut |_| {
            found += 1;
            ControlFlow::Continue(())
        })?;
        Ok(ended.then(|| found.into()))
    }

    /// Counts the matrix of a residual from start to finish.
    fn count(&mut self, matrix: &Matrix) -> Result<Counted, Stop> {
        let before = self.spent;
        let mut product = Product::open(matrix, self)?;
        loop {
            if let Some(total) = product.turn(self, None)? {
                return Ok(Counted {
                    total,
                    ticks: self.spent - before,
                    swept: product.swept,
                });
            }
            self.context.control.report(Default::default);
        }
    }
}
