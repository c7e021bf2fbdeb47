//! Sets of a fixed size, with no branch in any operation.

use std::hint::select_unpredictable as select;
use std::ops::{BitAnd, BitOr, Not};

use crate::engine::tuned::bits::WORD;

/// A set of the numbers below `WORDS * WORD`.
#[derive(Clone, Copy)]
pub(super) struct Set<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The first words of a longer set.
    #[inline(always)]
    pub fn narrowed(words: &[u64]) -> Self {
        Self(padded(&words[..WORDS]))
    }

    #[inline(always)]
    pub fn size(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    /// The smallest member, or `WORDS * WORD` if there is none.
    #[inline(always)]
    pub fn first(self) -> usize {
        let mut first = WORDS * WORD;
        for index in (0..WORDS).rev() {
            let word = self.0[index];
            first = select(
                word != 0,
                index * WORD + word.trailing_zeros() as usize,
                first,
            );
        }
        first
    }
}

impl<const WORDS: usize> Default for Set<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        for word in 0..WORDS {
            self.0[word] &= other.0[word];
        }
        self
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl<const WORDS: usize> Not for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        for word in 0..WORDS {
            self.0[word] = !self.0[word];
        }
        self
    }
}

/// Up to `N` values, followed by zeros.
#[inline(always)]
pub(super) fn padded<T: Copy + Default, const N: usize>(values: &[T]) -> [T; N] {
    let mut padded = [T::default(); N];
    for index in 0..N {
        if index < values.len() {
            padded[index] = values[index];
        }
    }
    padded
}
