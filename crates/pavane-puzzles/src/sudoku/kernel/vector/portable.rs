//! The back end for every processor: arrays, which the compiler turns into NEON or SSE2.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{LANES, Vector, Words};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable(Words);

macro_rules! binary {
    ($($method:ident => $operation:expr),*) => {$(
        #[inline(always)]
        fn $method(mut self, other: Self) -> Self {
            for lane in 0..LANES {
                self.0[lane] = $operation(self.0[lane], other.0[lane]);
            }
            self
        }
    )*};
}

impl BitAnd for Portable {
    type Output = Self;
    binary!(bitand => u16::bitand);
}

impl BitOr for Portable {
    type Output = Self;
    binary!(bitor => u16::bitor);
}

impl BitXor for Portable {
    type Output = Self;
    binary!(bitxor => u16::bitxor);
}

impl Vector for Portable {
    binary!(
        without => |a: u16, b: u16| a & !b,
        wrapping_add => u16::wrapping_add,
        saturating_sub => u16::saturating_sub,
        min => u16::min,
        max => u16::max,
        equals => |a, b| u16::from(a == b).wrapping_neg(),
        exceeds => |a, b| u16::from(a as i16 > b as i16).wrapping_neg()
    );

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Self([word; LANES])
    }

    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self(*words)
    }

    #[inline(always)]
    fn words(self) -> Words {
        self.0
    }

    #[inline(always)]
    fn lanes(self) -> u16 {
        (0..LANES).fold(0, |bits, lane| bits | self.0[lane] & (1 << lane))
    }

    #[inline(always)]
    fn transpose(from: &[Self; LANES], to: &mut [Self; LANES]) {
        // A perfect shuffle rotates the eight bits of a word's position by one, so four of them
        // exchange the vector with the lane.
        let mut shuffled = [Self::splat(0); LANES];
        perfect_shuffle(from, &mut shuffled);
        perfect_shuffle(&shuffled, to);
        perfect_shuffle(to, &mut shuffled);
        perfect_shuffle(&shuffled, to);
    }
}

/// Interleaves the words of the first eight vectors with those of the last eight.
#[inline(always)]
fn perfect_shuffle(from: &[Portable; LANES], to: &mut [Portable; LANES]) {
    const HALF: usize = LANES / 2;
    for index in 0..HALF {
        let (Portable(a), Portable(b)) = (from[index], from[index + HALF]);
        for lane in 0..LANES {
            let words = &mut to[2 * index + lane / HALF].0[lane % HALF * 2..];
            (words[0], words[1]) = (a[lane], b[lane]);
        }
    }
}
