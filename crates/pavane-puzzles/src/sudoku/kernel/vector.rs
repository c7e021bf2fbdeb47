//! The vector type that the kernel is written over.
//!
//! Code that is generic over [`Vector`] has to be inlined into the back end's entry point, which
//! alone is compiled for the wider instructions. Hence `#[inline(always)]` throughout, and plain
//! loops where `map` or `zip` would read better: without link-time optimisation they can stay out of
//! line, which makes the kernel four times slower.

use std::ops::{BitAnd, BitOr, BitXor};

/// How many searches run side by side.
pub const LANES: usize = 16;

/// The numbers in a vector, as they lie in memory.
pub type Words = [u16; LANES];

/// A 16-bit number in each lane. A comparison gives all ones where it holds and zero elsewhere.
/// `min`, `max` and `exceeds` read the numbers as signed, as the oldest vector units require.
pub trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn load(words: &Words) -> Self;
    fn words(self) -> Words;
    /// The bits of `self` that are not in `other`.
    fn without(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    fn exceeds(self, other: Self) -> Self;
    /// Gathers a comparison into one bit for each lane.
    fn lanes(self) -> u16;
    /// Copies lane `i` of vector `j` to lane `j` of vector `i`.
    fn transpose(from: &[Self; LANES], to: &mut [Self; LANES]);

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self::load(&[word; LANES])
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::splat(0))
    }

    #[inline(always)]
    fn minus_one(self) -> Self {
        self.wrapping_add(Self::splat(u16::MAX))
    }

    /// Keeps the lanes that have exactly one bit, and clears the rest.
    #[inline(always)]
    fn singles(self) -> Self {
        // The lowest bit and all below it outweigh `below` only if there is no higher bit.
        let below = self.minus_one();
        (self ^ below).saturating_sub(below)
    }

    /// Whether a lane has exactly two bits.
    #[inline(always)]
    fn is_pair(self) -> Self {
        let rest = self & self.minus_one();
        let below = rest.minus_one();
        (rest ^ below).exceeds(below)
    }
}
