//! Counting by merging equal frontiers: the transfer-matrix method, for any matrix.
//!
//! The options are decided in a fixed [`order`]. All that the rest of the problem needs to know of
//! a partial solution is the state of the items on the frontier, so partial solutions with equal
//! states are merged, and a weight says how many each state stands for.
//!
//! When the tables outgrow their memory, their states are parked in packed form and swept to the
//! end a portion at a time. States of different portions do not merge, which costs only time.

mod diagram;
mod frontier;
mod moves;
pub(crate) mod order;
mod program;
mod saved;
mod table;
mod terrain;
mod width;

use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::{Meter, discard, own};
use crate::problem::Matrix;
use crate::solve::Stop;
pub(crate) use diagram::Diagram;
use frontier::{Batch, Frontier, Hand, Shift};
use moves::REACH;
use program::Program;
pub(crate) use saved::{SavedSweep, SweepView};
use table::{Shape, to_big};
use width::{USUAL_GROWTH, effort};

/// Above this many bytes the tables are sharded: so that threads can share them, or in any case so
/// that growing one never takes long.
fn unsharded_bytes(threads: usize) -> usize {
    if threads > 1 { 1 << 20 } else { 1 << 23 }
}

const FEWEST_SHARDS: usize = 128;

/// How much fresh memory the system maps and clears in a tick.
const BYTES_A_TICK: usize = 2;

/// A step's work for each thread that it is worth starting.
const TICKS_A_THREAD: usize = 1 << 17;

/// The ticks that a unit of [`effort`] comes to, until the sweep has shown its own rate.
const TICKS_AN_EFFORT: f64 = 4.0;

/// What a sweep may use.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub ticks: u64,
    pub bytes: usize,
    pub threads: usize,
}

pub(crate) struct Forecast {
    /// A guess at the ticks that the whole sweep takes, if memory suffices.
    pub ticks: f64,
    /// The part of that which is done. There is no telling once states are parked.
    pub share: Option<f64>,
}

pub(crate) struct Sweep {
    program: Program,
    frontier: Frontier,
    /// States that wait for room, the next last.
    parked: Vec<Batch>,
    parked_bytes: usize,
    peak_bytes: usize,
    /// How many of those batches to leave when next loading all that fits; `None` to load a portion.
    reload_above: Option<usize>,
    hands: Vec<Hand>,
    /// The solutions that have reached the end.
    pub total: BigUint,
    /// The ticks spent, and the number of states at the latest step to be started.
    spent: u64,
    latest: (usize, usize),
}

/// The matrix with its options in another order.
pub(crate) fn reordered(matrix: &Matrix, options: &[u32]) -> Matrix {
    let mut copy = Matrix::new(matrix.roles().to_vec());
    (options.iter()).for_each(|&option| copy.push_option(matrix.option(option).iter().copied()));
    copy
}

impl Sweep {
    /// Finds an order for a component. `None` if even that is too wide.
    pub fn plan(matrix: &Matrix, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let options = order::arrange(matrix, meter)?;
        meter.charge(20 * matrix.entries().len())?;
        Ok(Program::new(reordered(matrix, &options)).map(|program| {
            let rows = program.start.iter().copied().chain([1]).collect();
            let (step, limbs) = (0, 1);
            Self::new(program, vec![Batch { step, limbs, rows }])
        }))
    }

    fn new(program: Program, parked: Vec<Batch>) -> Self {
        let (words, limbs) = (program.words, 1);
        Self {
            program,
            frontier: Frontier::new(Shape { words, limbs }, 1),
            parked_bytes: parked.iter().map(|batch| 8 * batch.rows.capacity()).sum(),
            parked,
            peak_bytes: 0,
            reload_above: Some(0),
            hands: vec![Hand::default()],
            total: BigUint::ZERO,
            spent: 0,
            latest: (0, 0),
        }
    }

    /// Goes on for about the allowed ticks, and returns whether the total is now complete. After a
    /// stop, the sweep is fit only to be saved.
    pub fn advance(&mut self, allowance: Allowance, meter: &mut Meter) -> Result<bool, Stop> {
        let until = meter.spent.saturating_add(allowance.ticks);
        loop {
            // A table that grows is briefly there twice, and outboxes take some room too.
            let room = (allowance.bytes.saturating_sub(self.parked_bytes) / 8 * 7)
                .max(allowance.bytes / 64);
            let Some(rows) = self.find_step() else {
                if self.parked.is_empty() {
                    return Ok(true);
                }
                self.load(room, allowance.threads, meter)?;
                continue;
            };
            if meter.spent >= until {
                return Ok(false);
            }
            let before = meter.spent;
            self.expand(rows, room, until - before, allowance.threads, meter)?;
            // Memory that the process has not used before is slow to come by.
            let peak = self.peak_bytes.max(self.bytes());
            meter.add((peak - std::mem::replace(&mut self.peak_bytes, peak)) / BYTES_A_TICK);
            self.spent += meter.spent - before;
            let (bytes, height) = (*self.frontier.bytes.get_mut(), self.parked.len());
            let cramped =
                self.frontier.shards.len() == 1 && bytes > unsharded_bytes(allowance.threads);
            if bytes > room {
                self.park(meter)?;
            } else if cramped || !own(&mut self.frontier.carries).is_empty() {
                self.park(meter)?;
                self.reload_above = Some(height);
            }
        }
    }

    /// Moves to the first step that has states, and returns how many.
    fn find_step(&mut self) -> Option<usize> {
        let first = self.frontier.step;
        (first..first + REACH).find_map(|step| {
            let rows = Some(self.frontier.rows_at(step)).filter(|&rows| rows > 0)?;
            self.frontier.step = step;
            Some(rows)
        })
    }

    fn expand(
        &mut self,
        rows: usize,
        most_bytes: usize,
        budget: u64,
        threads: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (program, frontier) = (&self.program, &self.frontier);
        let Some(options) = program.steps.get(frontier.step) else {
            for shard in 0..frontier.shards.len() {
                let rows = frontier.take(shard, frontier.step);
                frontier.bytes.fetch_sub(8 * rows.capacity(), Relaxed);
                for row in rows.chunks_exact(frontier.shape.row()) {
                    self.total += to_big(&row[program.words..]);
                }
            }
            return Ok(());
        };
        if frontier.step > self.latest.0 {
            self.latest = (frontier.step, rows);
        }
        let shift = Shift {
            control: meter.control,
            budget,
            most_bytes,
            spent: 0.into(),
            next_shard: 0.into(),
            over: false.into(),
        };
        let ticks = (rows.saturating_mul(30 + options.len()) as u64).min(budget) as usize;
        let helpers = (ticks / TICKS_A_THREAD).clamp(1, threads.min(frontier.shards.len())) - 1;
        self.hands
            .resize_with(self.hands.len().max(helpers + 1), Hand::default);
        super::side_by_side(&mut self.hands[..=helpers], |hand| {
            frontier.work(program, &shift, hand);
        });
        meter.charge(shift.spent.into_inner() as usize + 40 * frontier.shards.len())?;
        if shift.over.into_inner() {
            meter.control.check()
        } else {
            Ok(())
        }
    }

    /// Packs every state away, the latest steps on top so that they are finished first.
    fn park(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (first, limbs) = (self.frontier.step, self.frontier.shape.limbs);
        for step in first..first + REACH {
            for shard in 0..self.frontier.shards.len() {
                let mut rows = self.frontier.take(shard, step);
                let ticks = rows.capacity();
                if !rows.is_empty() {
                    rows.shrink_to_fit();
                    self.push_parked(Batch { step, limbs, rows });
                }
                meter.charge(ticks)?;
            }
        }
        *self.frontier.bytes.get_mut() = 0;
        for carry in std::mem::take(own(&mut self.frontier.carries)) {
            self.push_parked(carry);
        }
        Ok(())
    }

    fn push_parked(&mut self, batch: Batch) {
        self.parked_bytes += 8 * batch.rows.capacity();
        self.parked.push(batch);
    }

    /// Fills the empty frontier from the top of the parked states.
    fn load(&mut self, room: usize, threads: usize, meter: &mut Meter) -> Result<(), Stop> {
        /// A portion leaves most of the room for its successors, which may be many more.
        const PORTIONS: usize = 4;
        /// The words that are loaded between two looks at the room.
        const HELPING: usize = 1 << 15;
        let (floor, most_bytes) = match self.reload_above.take() {
            Some(height) => (height, room + self.parked_bytes / 2),
            None => (0, room / PORTIONS),
        };
        let (mut first, mut end) = (usize::MAX, 0);
        let within_reach = self.parked[floor..].iter().rev().take_while(|batch| {
            let wider = first.min(batch.step)..end.max(batch.step + 1);
            wider.len() <= REACH && {
                (first, end) = (wider.start, wider.end);
                true
            }
        });
        let (batches, limbs, words) =
            within_reach.fold((0, 1, 0), |(count, limbs, words), batch| {
                (count + 1, batch.limbs.max(limbs), words + batch.rows.len())
            });
        let sharded = (8 * words).min(most_bytes) > unsharded_bytes(threads) / 16;
        let shards = if sharded {
            FEWEST_SHARDS.max(8 * threads.min(1 << 9).next_power_of_two())
        } else {
            1
        };
        self.frontier = Frontier::new(
            Shape {
                limbs,
                ..self.frontier.shape
            },
            shards,
        );
        self.frontier.step = first;

        let floor = self.parked.len() - batches;
        while let Some(batch) = self.parked[floor..].last_mut() {
            let shape = Shape {
                limbs: batch.limbs,
                ..self.frontier.shape
            };
            let helping = (HELPING.min(most_bytes / 32) / shape.row()).max(1) * shape.row();
            let start = batch.rows.len().saturating_sub(helping);
            (self.frontier).load(batch.step, shape, &batch.rows[start..], &mut self.hands[0]);
            let ticks = 8 * (batch.rows.len() - start);
            batch.rows.truncate(start);
            if start == 0 {
                self.parked_bytes -= 8 * batch.rows.capacity();
                self.parked.pop();
            }
            meter.charge(ticks)?;
            if *self.frontier.bytes.get_mut() > most_bytes {
                break;
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.parked_bytes + self.frontier.bytes.load(Relaxed)
    }

    pub fn forecast(&self) -> Forecast {
        /// With fewer states, their number says little about how it grows.
        const TELLING_ROWS: usize = 256;
        /// Before this share, the states are still multiplying, and the forecast is far too hopeful.
        const TELLING_SHARE: f64 = 0.3;
        /// Only so many steps are looked at, evenly spaced.
        const SAMPLES: usize = 1 << 10;
        let (program, (step, rows)) = (&self.program, self.latest);
        let growth = match program.widths.get(step) {
            Some(&bits) if rows >= TELLING_ROWS => ((rows as f64).log2() / bits).min(1.0),
            _ => USUAL_GROWTH,
        };
        let stride = program.steps.len().div_ceil(SAMPLES).max(1);
        let (mut behind, mut all) = (0.0, f64::MIN_POSITIVE);
        for at in (0..program.steps.len()).step_by(stride) {
            let effort =
                stride as f64 * effort(program.widths[at], program.steps[at].len(), growth);
            all += effort;
            behind += if at <= step { effort } else { 0.0 };
        }
        let rate = if rows >= TELLING_ROWS {
            self.spent as f64 / behind
        } else {
            TICKS_AN_EFFORT
        };
        Forecast {
            ticks: (all * rate).max(self.spent as f64),
            share: Some(behind / all)
                .filter(|&share| self.parked.is_empty() && share >= TELLING_SHARE),
        }
    }
}

impl Drop for Sweep {
    fn drop(&mut self) {
        let bytes = self.bytes();
        let shards = std::mem::take(&mut self.frontier.shards);
        discard((shards, std::mem::take(&mut self.parked)), bytes);
    }
}
