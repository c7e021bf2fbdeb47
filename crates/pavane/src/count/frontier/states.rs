//! The states that a frontier count is working on, in shards so that threads can share them.
//!
//! A thread takes a shard's states of the current step, collects their successors in an outbox for
//! each shard, and delivers those in bulk. So it takes a lock once for hundreds of states.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::moves::{Moves, WINDOW};
use super::program::Program;
use super::table::{Shape, Table, specialised};
use crate::count::hash;
use crate::run::{Control, exclusive, lock};

/// The successors that a thread collects for each shard before it delivers them.
const BUFFERED: usize = 256;

/// Hashing a state and adding it to a table, apart from the words of its row.
const TICKS_PER_MOVE: usize = 12;

/// States of one step, end to end.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Batch {
    pub step: usize,
    pub limbs: usize,
    pub rows: Vec<u64>,
}

impl Batch {
    pub fn bytes(&self) -> usize {
        /// Its place in a list, and the allocator's share. Ticks follow from bytes, and a seed's
        /// samples from ticks, so this is the same whatever the size of a pointer.
        const OVERHEAD: usize = 80;
        8 * self.rows.capacity() + OVERHEAD
    }
}

#[derive(Default)]
pub(super) struct Shard {
    /// The table of each step in the window, by the step's remainder.
    pub tables: [Table; WINDOW],
    /// States of the current step that were taken from its table, and are yet to be expanded.
    pub drawn: Vec<u64>,
}

pub(super) struct States {
    pub shape: Shape,
    /// The current step. No state is at an earlier one.
    pub step: usize,
    /// A power of two of them.
    pub shards: Vec<Mutex<Shard>>,
    pub bytes: AtomicUsize,
    /// What overflowed from weights, as rows with a longer weight.
    pub carries: Mutex<Vec<Batch>>,
}

/// What the threads of one step share.
pub(super) struct StepBudget<'a> {
    pub control: &'a Control,
    pub budget: u64,
    pub most_bytes: usize,
    /// The most that each thread collects before it delivers.
    pub outbox_bytes: usize,
    pub spent: AtomicU64,
    pub next_shard: AtomicUsize,
    pub over: AtomicBool,
}

/// One thread's scratch space.
#[derive(Default)]
pub(super) struct Scratch {
    moves: Moves,
    /// For each shard: a step, a hash and a row, again and again.
    outbox: Vec<Vec<u64>>,
}

impl States {
    pub fn new(shape: Shape, shards: usize) -> Self {
        Self {
            shape,
            step: 0,
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            bytes: AtomicUsize::new(0),
            carries: Mutex::default(),
        }
    }

    pub fn rows_at(&mut self, step: usize) -> usize {
        let drawn = if step == self.step {
            self.shape.row()
        } else {
            usize::MAX
        };
        let shards = self.shards.iter_mut().map(exclusive);
        shards
            .map(|shard| shard.tables[step % WINDOW].rows + shard.drawn.len() / drawn)
            .sum()
    }

    /// Removes one shard's states of one step.
    pub fn take(&self, shard: usize, step: usize) -> Vec<u64> {
        let (table, drawn) = {
            let mut shard = lock(&self.shards[shard]);
            let table = std::mem::take(&mut shard.tables[step % WINDOW]);
            let drawn = (step == self.step).then(|| std::mem::take(&mut shard.drawn));
            (table, drawn.unwrap_or_default())
        };
        debug_assert!(table.rows == 0 || drawn.is_empty());
        if drawn.is_empty() {
            specialised!(self.shape, table.into_rows(self.shape))
        } else {
            drawn
        }
    }

    /// Adds rows whose weights may be shorter than the frontier's.
    pub fn load(&self, step: usize, shape: Shape, rows: &[u64], scratch: &mut Scratch) {
        scratch.outbox.resize(self.shards.len(), Vec::new());
        for row in rows.chunks_exact(shape.row()) {
            let hash = hash(step, &row[..shape.words]);
            let buffer = &mut scratch.outbox[self.shard_of(hash)];
            buffer.extend([step as u64, hash].iter().chain(row));
            buffer.resize(buffer.len() + self.shape.limbs - shape.limbs, 0);
        }
        specialised!(self.shape, self.deliver(scratch, 0));
    }

    /// Expands states of the current step until there are none, or the budget has run out.
    pub fn work(&self, program: &Program, shared: &StepBudget, scratch: &mut Scratch) {
        scratch.outbox.resize(self.shards.len(), Vec::new());
        specialised!(self.shape, self.expand(program, shared, scratch));
    }

    fn expand<const K: usize, const L: usize>(
        &self,
        program: &Program,
        shared: &StepBudget,
        scratch: &mut Scratch,
    ) {
        let shape = self.shape.known::<K, L>();
        let mut ticks = scratch.moves.prepare(program, self.step);
        // Counting ticks rather than moves also bounds the time between deliveries.
        let (ticks_per_row, ticks_per_move) = (scratch.moves.ticks(), TICKS_PER_MOVE + shape.row());
        let delivery = BUFFERED * (TICKS_PER_MOVE + 2) * self.shards.len().max(4);
        let delivery = delivery.min(shared.outbox_bytes / (8 * (2 + shape.row())) * ticks_per_move);
        let finish = |scratch: &mut Scratch, ticks: usize, first: usize| {
            self.deliver::<K, L>(scratch, first);
            let spent = shared.spent.fetch_add(ticks as u64, Relaxed) + ticks as u64;
            let full = spent >= shared.budget || self.bytes.load(Relaxed) > shared.most_bytes;
            if full || (ticks >= delivery && shared.control.check().is_err()) {
                shared.over.store(true, Relaxed);
            }
            shared.over.load(Relaxed)
        };
        let mut over = false;
        while !over {
            let shard = shared.next_shard.fetch_add(1, Relaxed);
            if shard >= self.shards.len() {
                finish(scratch, ticks, 0);
                return;
            }
            let mut rows = self.take(shard, self.step);
            while !over && let Some(start) = rows.len().checked_sub(shape.row()) {
                let (key, weight) = rows[start..].split_at(shape.words);
                ticks += ticks_per_row;
                scratch.moves.each::<K>(
                    program,
                    key,
                    #[inline(always)]
                    |_, step, key| {
                        ticks += program.sort_twins(step, key);
                        let hash = hash(step, key);
                        let buffer = &mut scratch.outbox[self.shard_of(hash)];
                        buffer.extend_from_slice(&[step as u64, hash]);
                        buffer.extend_from_slice(key);
                        buffer.extend_from_slice(&weight[..shape.limbs]);
                        ticks += ticks_per_move;
                    },
                );
                rows.truncate(start);
                if ticks >= delivery || ticks as u64 >= shared.budget {
                    over = finish(scratch, std::mem::take(&mut ticks), shard);
                }
            }
            if rows.is_empty() {
                self.bytes.fetch_sub(8 * rows.capacity(), Relaxed);
            } else {
                lock(&self.shards[shard]).drawn = rows;
            }
        }
    }

    /// Empties the outbox. Threads that start at different shards seldom wait for each other.
    #[inline(never)]
    fn deliver<const K: usize, const L: usize>(&self, scratch: &mut Scratch, first: usize) {
        let (shape, mut growth) = (self.shape.known::<K, L>(), 0);
        for index in (first..self.shards.len()).chain(0..first) {
            let buffer = &mut scratch.outbox[index];
            if buffer.is_empty() {
                continue;
            }
            let mut shard = lock(&self.shards[index]);
            // These reads do not wait for each other, as those of the insertions would.
            let successors = buffer.chunks_exact(2 + shape.row());
            let warm = |successor: &[u64]| {
                shard.tables[successor[0] as usize % WINDOW].warm(shape, successor[1])
            };
            std::hint::black_box(successors.clone().map(warm).fold(0, |a, b| a ^ b));
            for successor in successors {
                let (step, hash, row) = (successor[0] as usize, successor[1], &successor[2..]);
                let table = &mut shard.tables[step % WINDOW];
                let before = table.bytes();
                if table.add(shape, step, hash, row) {
                    self.carry(step, &row[..shape.words]);
                }
                growth += table.bytes() - before;
            }
            buffer.clear();
        }
        self.bytes.fetch_add(growth, Relaxed);
    }

    #[cold]
    fn carry(&self, step: usize, key: &[u64]) {
        let limbs = self.shape.limbs + 1;
        let mut rows = key.to_vec();
        rows.resize(key.len() + limbs - 1, 0);
        rows.push(1);
        lock(&self.carries).push(Batch { step, limbs, rows });
    }

    /// Tables go by the top bits of a hash, so this takes lower ones.
    #[inline(always)]
    fn shard_of(&self, hash: u64) -> usize {
        (hash >> 20) as usize & (self.shards.len() - 1)
    }
}
