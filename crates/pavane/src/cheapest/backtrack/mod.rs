//! Backtracking with cheap bounds, for where linear programs are not worth their cost.
//!
//! Each level holds its own short list of the options that are still possible, with their reduced
//! costs. It raises the prices that it inherited as far as one pass allows (dual ascent), and drops
//! the options that have become too dear. The bound is the same as in [`prices`](super::prices), in
//! 64 bits: each term is rounded down once, at the start, and all is exact from there.

mod level;
mod weights;

use super::best::Best;
use super::model::Costed;
use super::prices::{UNIT, ceiling};
use crate::matrix::{Entry, Load, Matrix, NO_COLOUR, Residual, Role};
use crate::run::{Meter, Stop};

/// Shares of a reduced cost are taken by a multiplication with this many bits of fraction.
const SHARE_BITS: u32 = 16;
/// The most bits of a reduced cost or a price, so that such a product fits.
const VALUE_BITS: u32 = 62 - SHARE_BITS;
/// The most bits of one such value for every entry and item together, with room for a few sums.
const TOTAL_BITS: u32 = 59;

/// An option that is still possible.
#[derive(Clone, Copy, Default)]
struct Candidate {
    /// A bit for each of its items, which several may share.
    signature: u128,
    reduced: i64,
    option: u32,
    /// One over the number of its items whose price can rise.
    share: u32,
}

#[derive(Clone, Copy)]
struct Item {
    /// How many options hold it so far, and its bounds.
    uses: u32,
    low: u32,
    high: u32,
    /// The colour that its uses gave it.
    colour: u32,
    is_primary: bool,
    /// What each further use pays. An item with an exact need has paid for all in advance.
    price: i64,
    /// While a level is made: how many candidates hold it, and how far its price can rise.
    count: u32,
    rise: i64,
}

/// A node of the search, whose lists are stretches of the two stacks.
#[derive(Clone, Default)]
struct Level {
    /// Those of the item that it branches on come last, the cheapest at the very end.
    candidates: std::ops::Range<usize>,
    items: std::ops::Range<usize>,
    /// How many of that item's candidates have not been tried.
    untried: u32,
    /// How many children are to come. One more than `untried` means one with none of them.
    children: u32,
    /// Whether that item needs an option. If not, no item does.
    has_need: bool,
    /// The part of the whole search that each child is.
    child_share: f64,
    /// The option that the present child took.
    taken: Option<u32>,
    /// The length of the trail before it.
    trail: usize,
    /// What has been paid, and the bound.
    paid: i64,
    total: i64,
}

/// A part of the search that is still to do.
pub(crate) struct Remainder {
    /// In the problem's numbering, apart from those that were taken from the start.
    pub taken: Vec<u32>,
    pub open: Vec<u32>,
    pub bound: i128,
    pub share: f64,
}

pub(crate) struct Backtrack<'a> {
    problem: &'a Costed,
    residual: &'a Residual,
    items: Vec<Item>,
    /// For each item, unless none is weighted.
    loads: Vec<Option<Load>>,
    /// Whether signatures that overlap always mean a clash.
    signatures_decide: bool,
    levels: Vec<Level>,
    candidate_stack: Vec<Candidate>,
    item_stack: Vec<u32>,
    /// Items whose price has risen, and what it was.
    trail: Vec<(u32, i64)>,
    /// A total `t` stands for the fixed-point cost `offset + (t << shift)`.
    offset: i128,
    shift: u32,
    /// The highest total that is of interest.
    limit: i64,
}

impl<'a> Backtrack<'a> {
    /// `prices` are for the first of the problem's items, in fixed point with some extra bits.
    pub fn new(
        problem: &'a Costed,
        residual: &'a Residual,
        prices: &[i128],
        extra_bits: u32,
    ) -> Self {
        let (matrix, loads) = (&residual.matrix, residual.matrix.loads());
        let price = |item: u32| prices.get(item as usize).copied().unwrap_or(0);
        let plain_price = |&item: &u32| match problem.is_weighted(item) {
            true => 0,
            false => price(item) >> extra_bits,
        };
        let mut prices: Vec<i128> = residual.items.iter().map(plain_price).collect();
        let coloured = matrix
            .entries()
            .iter()
            .filter(|entry| entry.colour() != NO_COLOUR);
        coloured.for_each(|entry| prices[entry.item as usize] = 0);
        let reduce = |(entries, &option): (&[Entry], &u32)| {
            let paid: i128 = entries
                .iter()
                .map(|entry| prices[entry.item as usize])
                .sum();
            problem.cost(&[option]) * UNIT - paid
        };
        let mut reduced: Vec<i128> = matrix
            .options()
            .zip(&residual.options)
            .map(reduce)
            .collect();
        let mut offset = problem.cost(&residual.taken) * UNIT;
        if problem.has_weights() {
            offset += weights::charge(problem, residual, price, extra_bits, &mut reduced);
        }
        for (price, role) in prices.iter_mut().zip(matrix.roles()) {
            let (low, high) = role.bounds();
            if low == high {
                offset += std::mem::take(price) * i128::from(low);
            }
        }
        let shift = shift_to_fit(matrix, reduced.iter().chain(&prices));

        let item = |(role, price): (&Role, &i128)| Item {
            uses: 0,
            low: role.bounds().0,
            high: role.bounds().1,
            colour: NO_COLOUR,
            is_primary: role.is_primary(),
            price: (price >> shift) as i64,
            count: 0,
            rise: 0,
        };
        let mut items: Vec<Item> = matrix.roles().iter().zip(&prices).map(item).collect();
        for (item, load) in items.iter_mut().zip(&loads) {
            if let Some(load) = load {
                (item.low, item.high) = (load.options_needed(), u32::MAX);
            }
        }
        let candidate = |(option, reduced): (u32, i128)| {
            let held = || matrix.option(option).iter().map(|entry| entry.item);
            let rising = held()
                .filter(|&item| items[item as usize].most_rise() > 0)
                .count();
            Candidate {
                signature: held().fold(0, |signature, item| signature | bit(item)),
                reduced: (reduced >> shift) as i64,
                option,
                share: ((1 << SHARE_BITS) / rising.max(1)) as u32,
            }
        };
        let candidate_stack: Vec<Candidate> = (0..).zip(reduced).map(candidate).collect();
        let everything = Level {
            candidates: 0..candidate_stack.len(),
            items: 0..items.len(),
            children: 1,
            has_need: true,
            child_share: 1.0,
            ..Level::default()
        };
        Self {
            problem,
            residual,
            signatures_decide: items.len() <= u128::BITS as usize
                && !matrix.has_colours()
                && loads.is_empty(),
            loads,
            levels: vec![everything],
            candidate_stack,
            item_stack: (0..items.len() as u32).collect(),
            items,
            trail: Vec::new(),
            offset,
            shift,
            limit: 0,
        }
    }

    /// Searches for about `ticks`, or until its lists fill their memory, and returns whether that
    /// was enough. If not, what remains is less than the whole.
    pub fn run(&mut self, best: &Best, ticks: u64, meter: &mut Meter) -> Result<bool, Stop> {
        meter.charge(12 * self.residual.matrix.entries().len() + 200)?;
        let end = meter.spent().saturating_add(ticks);
        let bytes = meter.control.memory_per_thread() / 8;
        let mut cutoff = best.cutoff();
        self.set_limit(cutoff);
        let mut children = 0u64;
        loop {
            self.give_back();
            let Some(level) = self.levels.last() else {
                return Ok(true);
            };
            if level.children == 0 {
                let trail = level.trail;
                self.levels.pop();
                self.lower_prices(trail);
                continue;
            }
            let is_full = level.candidates.end > bytes / size_of::<Candidate>();
            if (meter.spent() >= end || is_full) && children > 1 {
                return Ok(false);
            }
            children += 1;
            let (work, is_solution) = self.next_child();
            meter.charge(work)?;
            if is_solution {
                let mut options = self.residual.taken.clone();
                options.extend(self.taken(self.levels.len()));
                meter.charge(30 * options.len())?;
                cutoff = best.offer(self.problem.cost(&options), options);
                self.set_limit(cutoff);
            }
        }
    }

    /// Undoes the option that the last level's child took, if any.
    #[inline]
    fn give_back(&mut self) {
        let Some(option) = self.levels.last_mut().and_then(|level| level.taken.take()) else {
            return;
        };
        for entry in self.residual.matrix.option(option) {
            self.items[entry.item as usize].uses -= 1;
        }
        if !self.loads.is_empty() {
            self.add_weights(option, -1);
        }
    }

    /// What remains after an unfinished run, the deepest part last.
    pub fn remainders(&self) -> impl Iterator<Item = Remainder> {
        let unfinished = self
            .levels
            .iter()
            .enumerate()
            .filter(|(_, level)| level.children > 0);
        unfinished.map(|(depth, level)| {
            let candidates = self.candidate_stack[level.candidates.clone()].iter();
            Remainder {
                taken: self.taken(depth).collect(),
                open: candidates
                    .map(|candidate| self.residual.options[candidate.option as usize])
                    .collect(),
                bound: ceiling(self.offset + (i128::from(level.total) << self.shift)),
                share: f64::from(level.children) * level.child_share,
            }
        })
    }

    /// The options taken by the levels above `depth`, in the problem's numbering.
    fn taken(&self, depth: usize) -> impl Iterator<Item = u32> {
        let taken = self.levels[..depth].iter().filter_map(|level| level.taken);
        taken.map(|option| self.residual.options[option as usize])
    }

    fn set_limit(&mut self, cutoff: i128) {
        let limit = (cutoff * UNIT - self.offset) >> self.shift;
        self.limit = limit.clamp(-1 << 62, 1 << 62) as i64;
    }

    fn lower_prices(&mut self, trail: usize) {
        for (item, price) in self.trail.drain(trail..) {
            self.items[item as usize].price = price;
        }
    }
}

fn bit(item: u32) -> u128 {
    1 << (item % u128::BITS)
}

/// How many bits the values must lose so that no sum or product of them overflows.
fn shift_to_fit<'a>(matrix: &Matrix, values: impl Iterator<Item = &'a i128>) -> u32 {
    let bits = |value: u128| u128::BITS - value.leading_zeros();
    let terms = matrix.entries().len() + matrix.item_count();
    let largest = values.map(|value| value.unsigned_abs()).max().unwrap_or(0);
    bits(largest).saturating_sub(VALUE_BITS.min(TOTAL_BITS - bits(terms as u128)))
}
