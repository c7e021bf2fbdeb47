//! The smallest numbers in which a weighted item rules out the same sets of options. Hours that
//! are all multiples of 4 become small ones, and equal weights become no weights at all, so that
//! the methods for plain items apply.

use num_integer::Integer;

use super::{OPEN, Role};

/// What the weights of an item's options come to. None of them is above the item's upper bound.
#[derive(Clone, Copy, Default)]
pub(super) struct Weights {
    count: u32,
    total: i64,
    /// Their greatest common divisor.
    divisor: i64,
    /// The same, of the weights cut down to the lower bound.
    cut_divisor: i64,
    cut_total: i64,
}

/// How to write an item and its weights anew.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub role: Role,
    largest: u32,
    divisor: u32,
}

impl Weights {
    pub fn add(&mut self, weight: u32, low: i64) {
        let weight = i64::from(weight);
        let cut = weight.min(low.max(1));
        self.count += 1;
        self.total += weight;
        self.divisor = self.divisor.gcd(&weight);
        self.cut_total += cut;
        self.cut_divisor = self.cut_divisor.gcd(&cut);
    }

    /// For the range that the weights must add up to. Scaling the result again changes nothing.
    pub fn scale(self, low: i64, high: i64) -> Scale {
        // Where there is room for all, an option can do no more than meet the whole need.
        let (largest, divisor, total) = match self.total <= high {
            true => (low.max(1), self.cut_divisor.max(1), self.cut_total),
            false => (high, self.divisor, self.total),
        };
        let (low, most) = (Integer::div_ceil(&low, &divisor), high.min(total) / divisor);
        if low > most {
            let (low, high) = (self.count + 1, self.count + 1);
            return Scale {
                role: Role::Primary { low, high },
                largest: 1,
                divisor: 1,
            };
        }
        let narrow = |number: i64| number.min(OPEN.into()) as u32;
        let (low, high) = (narrow(low), narrow(most));
        Scale {
            role: Role::Primary { low, high },
            largest: narrow(largest),
            divisor: narrow(divisor),
        }
    }
}

impl Scale {
    pub fn apply(self, weight: u32) -> u32 {
        weight.min(self.largest) / self.divisor
    }
}
