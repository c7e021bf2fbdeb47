//! Branching by belief propagation. Items and options pass messages until each option has odds of
//! being in a solution, and the search takes the option that is surest of its item. On Latin
//! squares and large Sudoku this makes very few mistakes.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::Guide;
use crate::problem::Matrix;
use crate::reduce::simplify::{Board, Status};

/// Holders are handled four at a time, which is one vector on every target.
const LANES: usize = 4;

/// The share of its own strength that an option is made to compete with. Plain belief propagation
/// (0) hears its own echo round short cycles, and grows sure of mistakes.
const TEMPERING: f32 = 0.2;

/// Sweeps over the matrix at the start of a run, and choices between sweeps after that.
const FIRST_SWEEPS: usize = 8;
const CHOICES_A_SWEEP: usize = 3;

/// On a large problem, one more choice between sweeps for every so many open items.
const ITEMS_A_CHOICE: usize = 1000;

/// How far the odds at the start of a run are raised by chance, and by success in earlier runs.
const NOISE: f32 = 0.1;
const LOYALTY: f32 = 1.0;

/// Odds and messages stay between this and its reciprocal, far from the limits of an `f32`.
const TINY: f32 = 1e-9;

/// A sweep over more entries than this would be too long between two looks at the clock.
const MOST_ENTRIES: usize = 1 << 20;

/// Some holders of an item.
struct Block {
    /// Filled up with the number of options, which stands for one that is never live.
    options: [u32; LANES],
    /// The strength of each one's rivals for the item, by which its odds have been divided.
    rivalry: [f32; LANES],
}

pub(crate) struct Beliefs {
    blocks: Vec<Block>,
    /// Item `n` has the blocks from `starts[n]` to `starts[n + 1]`.
    starts: Vec<u32>,
    /// The items with fewest blocks first, which makes the loops predictable.
    order: Vec<u32>,
    /// The odds of each option, negated if it is not live.
    odds: Vec<f32>,
    /// For each item, the chance that its favourite option is wrong.
    doubts: Vec<f32>,
    /// For each option, how often recent runs ended with it taken, from 0 to 1.
    success: Vec<f32>,
    strengths: Vec<[f32; LANES]>,
    sweeps_due: usize,
    choices_since: usize,
    random: ChaCha8Rng,
}

impl Beliefs {
    /// The messages assume that any two options of an item exclude each other.
    pub fn suits(matrix: &Matrix) -> bool {
        let exclusive = matrix.roles().iter().all(|role| role.bounds().1 <= 1);
        exclusive && matrix.entries().len() <= MOST_ENTRIES && !matrix.has_colours()
    }

    pub fn new(board: &Board, random: ChaCha8Rng) -> Self {
        let (items, options) = (board.matrix().item_count(), board.matrix().option_count());
        let (mut blocks, mut starts) = (Vec::new(), vec![0]);
        for item in 0..items as u32 {
            blocks.extend(board.holders(item).chunks(LANES).map(|holders| Block {
                options: std::array::from_fn(|n| {
                    holders.get(n).map_or(options as u32, |h| h.option)
                }),
                rivalry: [1.0; LANES],
            }));
            starts.push(blocks.len() as u32);
        }
        let mut order: Vec<u32> = (0..items as u32).collect();
        order.sort_by_key(|&item| board.holders(item).len().div_ceil(LANES));
        let widest = order.last().map_or(0, |&item| board.holders(item).len());
        let mut beliefs = Self {
            blocks,
            starts,
            order,
            odds: vec![-1.0; options + 1],
            doubts: vec![0.0; items],
            success: vec![0.0; options],
            strengths: vec![[0.0; LANES]; widest.div_ceil(LANES)],
            sweeps_due: 0,
            choices_since: 0,
            random,
        };
        beliefs.forget();
        beliefs
    }

    fn forget(&mut self) {
        for (odds, success) in self.odds.iter_mut().zip(&self.success) {
            *odds = (1.0 + NOISE * self.random.random::<f32>()) * (1.0 + LOYALTY * success);
        }
        for block in &mut self.blocks {
            block.rivalry = [1.0; LANES];
        }
        self.sweeps_due = FIRST_SWEEPS;
    }

    fn sweep(&mut self, board: &Board, work: &mut usize) {
        for (odds, option) in self.odds.iter_mut().zip(0..self.success.len() as u32) {
            *odds = odds.copysign(if board.is_live(option) { 1.0 } else { -1.0 });
        }
        *work += self.odds.len() / 2 + 2 * self.order.len();
        for position in 0..self.order.len() {
            let item = self.order[position];
            let counts = board.counts(item);
            if counts.size > 0 {
                *work += 8 + 8 * self.update(item as usize, counts.need > 0);
            }
        }
    }

    /// Sends an item's messages to its live options. Returns the number of blocks.
    fn update(&mut self, item: usize, needed: bool) -> usize {
        let blocks = &mut self.blocks[self.starts[item] as usize..self.starts[item + 1] as usize];
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let smaller = |a: f32, b: f32| if a < b { a } else { b };
        let (mut sums, mut peaks) = ([0.0; LANES], [0.0; LANES]);
        for (block, strengths) in blocks.iter().zip(&mut self.strengths) {
            let odds = block.options.map(|option| self.odds[option as usize]);
            // An option's strength is its odds as its other items see them.
            *strengths = std::array::from_fn(|n| odds[n] * block.rivalry[n]);
            sums = std::array::from_fn(|n| sums[n] + larger(strengths[n], 0.0));
            peaks = std::array::from_fn(|n| larger(strengths[n], peaks[n]));
        }
        let staying_empty = if needed { 0.0 } else { 1.0 };
        let sum = (sums[0] + sums[2]) + (sums[1] + sums[3]) + staying_empty;
        self.doubts[item] = 1.0 - peaks.into_iter().fold(0.0, larger) / sum;

        let bounded = |value: f32| smaller(larger(value, TINY), 1.0 / TINY);
        for (block, &strengths) in blocks.iter_mut().zip(&self.strengths) {
            let rivalry = strengths.map(|strength| bounded(sum * (1.0 + TEMPERING) - strength));
            let live = strengths.map(|strength| strength > 0.0);
            let old = block.rivalry;
            block.rivalry = std::array::from_fn(|n| if live[n] { rivalry[n] } else { old[n] });
            let odds: [f32; LANES] = std::array::from_fn(|n| {
                bounded((strengths[n] / block.rivalry[n]).abs()).copysign(strengths[n])
            });
            for (option, odds) in block.options.into_iter().zip(odds) {
                self.odds[option as usize] = odds;
            }
        }
        blocks.len()
    }

    /// An item's live option with the best odds, and the chance that it is wrong.
    fn favourite(&self, board: &Board, item: u32) -> (u32, f32) {
        let (mut favourite, mut peak, mut sum) = (0, -1.0, 0.0);
        let blocks = self.starts[item as usize] as usize..self.starts[item as usize + 1] as usize;
        let rivalries = self.blocks[blocks].iter().flat_map(|block| block.rivalry);
        for (holder, rivalry) in board.holders(item).iter().zip(rivalries) {
            if board.is_live(holder.option) {
                let strength = self.odds[holder.option as usize].abs() * rivalry;
                sum += strength;
                if strength > peak {
                    (favourite, peak) = (holder.option, strength);
                }
            }
        }
        (favourite, 1.0 - peak / sum)
    }
}

impl Guide for Beliefs {
    const RUN: u64 = 8;
    const GLANCES: bool = false;

    fn choose(&mut self, board: &Board, open: &[u32], work: &mut usize) -> u32 {
        self.choices_since += 1;
        if self.choices_since >= CHOICES_A_SWEEP + open.len() / ITEMS_A_CHOICE {
            self.sweeps_due = self.sweeps_due.max(1);
        }
        for _ in 0..std::mem::take(&mut self.sweeps_due) {
            self.sweep(board, work);
            self.choices_since = 0;
        }
        // A doubt may be older than the last few choices, so the least is worked out afresh.
        const SECOND_THOUGHTS: usize = 8;
        let mut thoughts = 0;
        loop {
            let doubt = |&&item: &&u32| self.doubts[item as usize].to_bits();
            let item = *open.iter().min_by_key(doubt).expect("some item is open");
            *work += open.len() + 4 * board.holders(item).len();
            let (option, doubt) = self.favourite(board, item);
            let stale = std::mem::replace(&mut self.doubts[item as usize], doubt);
            thoughts += 1;
            if doubt <= 1.5 * stale || thoughts == SECOND_THOUGHTS {
                return option;
            }
        }
    }

    fn restart(&mut self, board: &Board, work: &mut usize) {
        self.success.iter_mut().for_each(|success| *success /= 2.0);
        for option in board.since(0, Status::Taken) {
            self.success[option as usize] += 0.5;
        }
        *work += 4 * self.success.len() + self.blocks.len();
        self.forget();
    }
}
