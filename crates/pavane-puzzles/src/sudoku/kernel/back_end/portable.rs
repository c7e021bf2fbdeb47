//! The back end for every processor. The crate `wide` maps it to whatever the whole target is sure
//! to have: NEON on Arm, SSE2 on x86-64, plain integers elsewhere.

use wide::{u16x8, u16x16};

use crate::sudoku::kernel::vector::{LANES, Vector, Words};

macro_rules! binary {
    ($($method:ident => $operation:expr),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            $operation(self, other)
        }
    )*};
}

impl Vector for u16x16 {
    binary!(
        without => |a: Self, b: Self| a & !b,
        wrapping_add => |a: Self, b: Self| a + b,
        saturating_sub => u16x16::saturating_sub,
        min => |a: Self, b: Self| a.cast_signed().min(b.cast_signed()).cast_unsigned(),
        max => |a: Self, b: Self| a.cast_signed().max(b.cast_signed()).cast_unsigned(),
        equals => |a: Self, b: Self| a.simd_eq(b),
        exceeds => |a: Self, b: Self| a.cast_signed().simd_gt(b.cast_signed()).cast_unsigned()
    );

    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self::new(*words)
    }

    #[inline(always)]
    fn words(self) -> Words {
        self.to_array()
    }

    #[inline(always)]
    fn lanes(self) -> u16 {
        self.to_bitmask() as u16
    }

    #[inline(always)]
    fn transpose(from: &[Self; LANES], to: &mut [Self; LANES]) {
        // `wide` has shuffles for 8×8 but not for 16×16, so go by quarters.
        for (half, to) in to.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let mut quarters = [[u16x8::splat(0); 8]; 2];
            for (row, vector) in from.iter().enumerate() {
                quarters[row / 8][row % 8] = u16x8::new(vector.as_array().as_chunks().0[half]);
            }
            let (low, high) = (u16x8::transpose(quarters[0]), u16x8::transpose(quarters[1]));
            for (row, vector) in to.iter_mut().enumerate() {
                let mut words = [0; LANES];
                let halves = words.as_chunks_mut().0;
                (halves[0], halves[1]) = (low[row].to_array(), high[row].to_array());
                *vector = Self::new(words);
            }
        }
    }
}
