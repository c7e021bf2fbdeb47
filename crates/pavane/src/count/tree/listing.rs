//! A leaf of a counting search, which a listing engine works through.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::engine;
use crate::engine::Search;
use crate::matrix::{Matrix, Piece, Residual};
use crate::run::{Meter, Step};

/// For each unit of size: starting a listing, and how long one has to run to be worth splitting
/// for an idle thread.
const TICKS_TO_START: usize = 8;
const TICKS_BEFORE_SHARING: u64 = 200;

pub(super) struct Leaf {
    search: Box<dyn Search>,
    /// The decisions that led from the node's matrix to what the engine lists.
    start: Piece,
    /// Which of the matrix's options are in the branch's orbit, if it has one.
    marked: Vec<bool>,
    /// The ticks so far, and those after which it is split for an idle thread, or in any case.
    pub spent: u64,
    shareable: u64,
    patience: u64,
}

impl Leaf {
    /// It is better split once it has taken `patience` ticks.
    pub fn new(residual: &Residual, patience: u64, meter: &mut Meter) -> Self {
        let size = residual.matrix.size();
        meter.add(TICKS_TO_START * size);
        Self {
            search: engine::start(residual, meter.control),
            start: Piece::default(),
            marked: Vec::new(),
            spent: 0,
            shareable: TICKS_BEFORE_SHARING * size as u64,
            patience,
        }
    }

    /// For a residual that `start` leaves of the node's matrix, in a branch by whole orbits.
    pub fn in_orbit(self, start: Piece, orbit: &[u32], matrix: &Matrix) -> Self {
        let mut marked = vec![false; matrix.option_count()];
        for &option in orbit {
            marked[option as usize] = true;
        }
        Self {
            start,
            marked,
            ..self
        }
    }

    /// Lists for about this many ticks. Returns what that adds to a sum which is to be divided by
    /// `divisor`, and whether the listing has ended.
    pub fn advance(&mut self, ticks: u64, divisor: &BigUint, meter: &mut Meter) -> (BigUint, bool) {
        let (mut left, marked) = (ticks, &self.marked);
        // The solutions, by how many options of the orbit they have.
        let mut found = vec![0u64];
        let step = if marked.is_empty() {
            self.search.tally(&mut left, &mut found[0])
        } else {
            self.search.advance(&mut left, &mut |chosen| {
                let held = chosen
                    .iter()
                    .filter(|&&option| marked[option as usize])
                    .count();
                found.resize(found.len().max(held + 1), 0);
                found[held] += 1;
                ControlFlow::Continue(())
            })
        };
        self.spent += ticks - left;
        meter.add((ticks - left) as usize);
        let shares = (1usize..)
            .zip(&found[1..])
            .map(|(held, found)| divisor / held * found);
        (shares.sum::<BigUint>() + found[0], step == Step::Exhausted)
    }

    pub fn is_better_split(&self, idle_threads: bool) -> bool {
        self.spent > self.patience || (idle_threads && self.spent > self.shareable)
    }

    /// What is left, as a path on the node's matrix.
    pub fn rest(&self) -> Option<Piece> {
        Some(Piece([&self.start.0[..], &self.search.rest()?].concat()))
    }
}
