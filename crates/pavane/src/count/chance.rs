//! Exact random choices.

use num_bigint::BigUint;
use rand::RngCore;

/// A uniformly random number below a positive one, by rejection.
pub(crate) fn below(bound: &BigUint, random: &mut impl RngCore) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let wide = BigUint::new((0..digits).map(|_| random.next_u32()).collect());
        let number = wide >> (32 * digits - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// A uniformly random real number from 0 to 1, of which the first 64 bits are drawn. An event happens
/// if the number is below its chance. Those bits nearly always tell, even of a rough chance.
#[derive(Clone, Copy)]
pub(crate) struct Toss(u64);

impl Toss {
    pub fn new(random: &mut impl RngCore) -> Self {
        Self(random.next_u64())
    }

    /// For a chance that is within `error` of this, both in units of 2⁻⁶⁴; `None` if it is too close
    /// to tell.
    pub fn roughly(self, chance: u128, error: u128) -> Option<bool> {
        let own = u128::from(self.0);
        (own.abs_diff(chance) > error.saturating_add(1)).then_some(own < chance)
    }

    /// For a chance of `part` in `whole`. It draws more bits only if it must.
    pub fn exactly(mut self, part: &BigUint, whole: &BigUint, random: &mut impl RngCore) -> bool {
        let mut part = part.clone();
        loop {
            let (chance, passed) = (part << 64u8, whole * self.0);
            if chance <= passed {
                return false;
            }
            part = chance - passed;
            if part >= *whole {
                return true;
            }
            self = Self::new(random);
        }
    }
}
