//! Rows of numbers modulo a small prime power.

use num_integer::gcd;

/// Numbers in a block, which is one vector on every target.
pub(super) const LANES: usize = 8;

pub(super) type Block = [u16; LANES];

#[derive(Clone, Copy)]
pub(super) struct Modulus {
    pub value: u16,
    /// 2¹⁶ over the value, rounded up, which turns a division into a multiplication.
    reciprocal: u16,
}

impl Modulus {
    /// The value is at most 32, or 64.
    pub fn new(value: u16) -> Self {
        let reciprocal = 0x1_0000u32.div_ceil(value.into()) as u16;
        Self { value, reciprocal }
    }

    /// The remainder of a number below the square of the modulus.
    #[inline]
    pub fn reduce(self, number: u16) -> u16 {
        let quotient = ((u32::from(number) * u32::from(self.reciprocal)) >> 16) as u16;
        number.wrapping_sub(quotient.wrapping_mul(self.value))
    }

    /// Adds `factor` times `other` to `row`. All three are already reduced.
    #[inline]
    pub fn add_scaled(self, row: &mut [Block], other: &[Block], factor: u16) {
        for (block, other) in row.iter_mut().zip(other) {
            for lane in 0..LANES {
                block[lane] =
                    self.reduce(block[lane].wrapping_add(other[lane].wrapping_mul(factor)));
            }
        }
    }

    /// The least positive multiplier that turns a number into 0. Modulo a prime power, a number
    /// divides every other whose order is no greater.
    pub fn order(self, number: u16) -> u16 {
        self.value / gcd(self.value, number)
    }
}
