//! Weighted items in backtracking. Their prices are charged once, at the start. From then on such
//! an item is like any other, whose lower bound is the fewest options that could still meet its need.

use hashbrown::HashMap;

use super::{Backtrack, bit};
use crate::cheapest::model::Costed;
use crate::cheapest::prices::less_payment;
use crate::matrix::{Entry, Load, Residual};

/// Charges the options of a residual for the problem's weighted items, and returns what the bounds
/// of those items guarantee in return. It goes by the problem's own weights, which the prices are
/// for, and not by the residual's, which may be scaled down.
pub(super) fn charge(
    problem: &Costed,
    residual: &Residual,
    price: impl Fn(u32) -> i128,
    extra_bits: u32,
    reduced: &mut [i128],
) -> i128 {
    // For each item with a price, the weight that is taken and the weight that is open.
    let mut weights: HashMap<u32, [i64; 2]> = HashMap::new();
    let mut count = |option: u32, is_open: bool| {
        let mut paid = 0;
        for entry in problem.matrix.option(option) {
            if problem.is_weighted(entry.item) && price(entry.item) != 0 {
                let weight = i64::from(entry.weight());
                weights.entry(entry.item).or_default()[usize::from(is_open)] += weight;
                paid += price(entry.item) * i128::from(weight);
            }
        }
        paid
    };
    for (&option, reduced) in residual.options.iter().zip(reduced) {
        *reduced = less_payment(*reduced, count(option, true), extra_bits);
    }
    for &option in &residual.taken {
        count(option, false);
    }
    let owed = |(item, [taken, open]): (u32, [i64; 2])| {
        let (low, high) = problem.matrix.role(item).range();
        let sum = if price(item) > 0 { low } else { high };
        price(item) * i128::from((sum - taken).clamp(0, open))
    };
    weights.into_iter().map(owed).sum::<i128>() >> extra_bits
}

impl Backtrack<'_> {
    /// Counts the weights of an option whose uses have just been counted, or with a `sign` of −1
    /// takes them back. Returns the bits of the items that may now be too full for some option.
    pub(super) fn add_weights(&mut self, option: u32, sign: i64) -> u128 {
        let mut filled = 0;
        for entry in self.residual.matrix.option(option) {
            if let Some(load) = &mut self.loads[entry.item as usize] {
                load.add(sign * i64::from(entry.weight()));
                let item = &mut self.items[entry.item as usize];
                item.low = item.uses + load.options_needed();
                filled |= u128::from(load.room < load.heaviest) * bit(entry.item);
            }
        }
        filled
    }

    pub(super) fn is_light_enough(loads: &[Option<Load>], entry: Entry) -> bool {
        let load = loads.get(entry.item as usize).copied().flatten();
        load.is_none_or(|load| load.room >= i64::from(entry.weight()))
    }
}
