//! A whole count: the sum over some pieces of work, one after another.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::product::{Product, SavedProduct};
use crate::count::Counter;
use crate::count::frontier::SavedFrontier;
use crate::count::saved::Number;
use crate::matrix::Residual;
use crate::run::{Progress, Stop};

/// Of the saved form, which includes the layout of a frontier's keys.
const VERSION: u32 = 1;

pub(crate) struct Count {
    pieces: usize,
    limit: Option<BigUint>,
    /// How many pieces are done, and the sum of their counts.
    done: usize,
    settled: BigUint,
    current: Option<Product>,
}

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    version: u32,
    pieces: usize,
    limit: Option<Number>,
    done: usize,
    settled: Number,
    current: Option<SavedProduct<S>>,
}

/// What [`Count::save`] wrote.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct SavedCount(Stored<SavedFrontier>);

impl Count {
    /// A count that may end as soon as it reaches `limit`.
    pub fn new(pieces: usize, limit: Option<BigUint>) -> Self {
        Self {
            pieces,
            limit,
            done: 0,
            settled: BigUint::ZERO,
            current: None,
        }
    }

    pub fn is_done(&self) -> bool {
        self.done == self.pieces
            || self
                .limit
                .as_ref()
                .is_some_and(|limit| self.settled >= *limit)
    }

    /// Does a turn's work. `piece` gives what is left of the problem in the piece with some index.
    /// After a stop, the count is fit only to be saved and asked for its tally.
    pub fn turn(
        &mut self,
        counter: &mut Counter,
        piece: impl FnOnce(usize) -> Option<Residual>,
    ) -> Result<(), Stop> {
        let Some(product) = &mut self.current else {
            match piece(self.done) {
                Some(residual) => self.current = Some(Product::open(&residual.matrix, counter)?),
                None => self.done += 1,
            }
            return Ok(());
        };
        let wanted = self.limit.as_ref().map(|limit| limit - &self.settled);
        if let Some(count) = product.turn(counter, wanted.as_ref())? {
            self.settled += count;
            (self.done, self.current) = (self.done + 1, None);
        }
        Ok(())
    }

    /// How many solutions there are at least; once the count is done, the answer.
    pub fn tally(&self) -> BigUint {
        let tally = &self.settled + self.current.as_ref().map_or(BigUint::ZERO, Product::tally);
        self.limit.iter().cloned().fold(tally, Ord::min)
    }

    pub fn progress(&self) -> Progress {
        let current = self.current.as_ref().map_or(Some(0.0), Product::share);
        let share = current.map(|share| (self.done as f64 + share) / self.pieces as f64);
        Progress {
            solutions: Some(self.tally()),
            share: if self.is_done() { Some(1.0) } else { share },
            ..Progress::default()
        }
    }

    /// All that another process needs to go on, with any threads and memory.
    pub fn save(&self) -> impl Serialize {
        Stored {
            version: VERSION,
            pieces: self.pieces,
            limit: self.limit.clone().map(Number),
            done: self.done,
            settled: Number(self.settled.clone()),
            current: self.current.as_ref().map(Product::save),
        }
    }

    /// Goes on from a saved count instead; `None` if that is not one that this version wrote for
    /// these pieces and this limit.
    pub fn resume(&mut self, SavedCount(saved): SavedCount) -> Option<()> {
        let same = (saved.version, saved.pieces) == (VERSION, self.pieces)
            && saved.limit.map(|limit| limit.0) == self.limit;
        (same && saved.done <= saved.pieces).then_some(())?;
        if let Some(product) = saved.current {
            self.current = Some(product.restore()?);
        }
        (self.done, self.settled) = (saved.done, saved.settled.0);
        Some(())
    }
}
