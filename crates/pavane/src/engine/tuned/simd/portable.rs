//! The back end for every processor: plain loops, which the compiler turns into the vector
//! instructions that the whole target has, such as NEON or SSE2.

use std::array;

use super::{Bytes, LANES, Simd};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

type Vector = [u8; LANES];

#[inline(always)]
fn each(a: Vector, b: Vector, operation: impl Fn(u8, u8) -> u8) -> Vector {
    array::from_fn(|lane| operation(a[lane], b[lane]))
}

impl Simd for Portable {
    type Vector = Vector;

    #[inline(never)]
    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        task()
    }

    #[inline(always)]
    fn load(self, bytes: &Bytes) -> Vector {
        bytes.0
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Bytes {
        Bytes(vector)
    }

    #[inline(always)]
    fn splat(self, value: u8) -> Vector {
        [value; LANES]
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        each(a, b, u8::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, a: Vector, b: Vector) -> Vector {
        each(a, b, u8::saturating_sub)
    }

    #[inline(always)]
    fn min(self, a: Vector, b: Vector) -> Vector {
        each(a, b, u8::min)
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        each(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn equal(self, a: Vector, b: Vector) -> Vector {
        each(a, b, |a, b| if a == b { u8::MAX } else { 0 })
    }

    #[inline(always)]
    fn bits(self, mask: Vector) -> u32 {
        // Byte `n` of each eight keeps bit `n`, and one multiplication adds the eight together.
        let gather = |eight: [u8; 8]| {
            let spread = u64::from_le_bytes(eight) & 0x8040_2010_0804_0201;
            (spread.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
        };
        u32::from_le_bytes(array::from_fn(|part| gather(mask.as_chunks().0[part])))
    }

    #[inline(always)]
    fn least(self, vector: Vector) -> u8 {
        vector.into_iter().fold(u8::MAX, u8::min)
    }
}
