//! The sparse part of the search for a colouring. An option must weigh 0, so once all but one of
//! its items have weights, so has the last. When no option is that far, an item's weight is left
//! free. Few are, in a structured problem, and only those need dense linear algebra. The idea is
//! LaMacchia and Odlyzko's structured Gaussian elimination.

use itertools::Itertools;

use crate::matrix::Matrix;
use crate::run::{Meter, OutOfTicks};

/// Where an item's weight comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Free,
    /// It balances the other items of this option.
    Option(u32),
}

/// An order in which to weigh the items that are held an exact number of times. It is the same
/// for every modulus.
pub(super) struct Peeling {
    pub order: Vec<(u32, Source)>,
    /// How many of the weights are free.
    pub free: usize,
    /// The options that settled no weight, and so constrain the free ones.
    pub spare: Vec<u32>,
}

/// Options are ranked by their number of unweighed items, up to this many.
const RANKS: usize = 32;

impl Peeling {
    pub fn new(matrix: &Matrix, meter: &mut Meter) -> Result<Self, OutOfTicks> {
        meter.spend(3 * matrix.entries().len())?;
        let holders = matrix.holders();
        let exact = |(low, high)| low == high;
        let roles = matrix.roles().iter();
        let mut open: Vec<bool> = roles.map(|role| exact(role.bounds())).collect();

        // An option joins a rank whenever its count falls, and its older places go stale.
        let mut ranks = vec![Vec::new(); RANKS + 1];
        let mut unweighed = Vec::with_capacity(matrix.option_count());
        for (entries, option) in matrix.options().zip(0u32..) {
            let count = entries.iter().filter(|e| open[e.item as usize]).count();
            unweighed.push(count);
            ranks[count.min(RANKS)].push(option);
        }

        let mut settled = vec![false; matrix.option_count()];
        let mut order = Vec::new();
        while let Some(option) = ranks[1..].iter_mut().find_map(Vec::pop) {
            if unweighed[option as usize] == 0 {
                continue;
            }
            for entry in matrix.option(option) {
                if !std::mem::take(&mut open[entry.item as usize]) {
                    continue;
                }
                // Some modulus could not divide by an entry's own weight.
                let settles = unweighed[option as usize] == 1 && entry.weight() == 1;
                settled[option as usize] = settles;
                let source = match settles {
                    true => Source::Option(option),
                    false => Source::Free,
                };
                order.push((entry.item, source));
                meter.spend(4 * holders.get(entry.item).len())?;
                for &holder in holders.get(entry.item) {
                    let count = &mut unweighed[holder as usize];
                    *count -= 1;
                    if (1..RANKS).contains(count) {
                        ranks[*count].push(holder);
                    }
                }
            }
        }
        let in_no_option = open.iter().positions(|&is_open| is_open);
        order.extend(in_no_option.map(|item| (item as u32, Source::Free)));
        let is_free = |(_, source): &&(u32, Source)| matches!(source, Source::Free);
        let free = order.iter().filter(is_free).count();
        let spare = settled.iter().positions(|&is_settled| !is_settled);
        let spare = spare.map(|option| option as u32).collect();
        Ok(Self { order, free, spare })
    }
}
