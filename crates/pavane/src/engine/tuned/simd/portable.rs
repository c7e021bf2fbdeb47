//! The back end for every processor: the vector instructions that the whole target has, such as
//! NEON or SSE2, and plain loops where there are none.

use wide::u8x32;

use super::{Bytes, Simd};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Vector = u8x32;

    #[inline(never)]
    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        task()
    }

    #[inline]
    fn load(self, bytes: &Bytes) -> u8x32 {
        u8x32::new(bytes.0)
    }

    #[inline]
    fn store(self, vector: u8x32) -> Bytes {
        Bytes(vector.to_array())
    }

    #[inline]
    fn splat(self, value: u8) -> u8x32 {
        u8x32::splat(value)
    }

    #[inline]
    fn add(self, a: u8x32, b: u8x32) -> u8x32 {
        a + b
    }

    #[inline]
    fn sub(self, a: u8x32, b: u8x32) -> u8x32 {
        a.saturating_sub(b)
    }

    #[inline]
    fn min(self, a: u8x32, b: u8x32) -> u8x32 {
        a.min(b)
    }

    #[inline]
    fn or(self, a: u8x32, b: u8x32) -> u8x32 {
        a | b
    }

    #[inline]
    fn equal(self, a: u8x32, b: u8x32) -> u8x32 {
        a.simd_eq(b)
    }

    #[inline]
    fn bits(self, mask: u8x32) -> u32 {
        mask.to_bitmask()
    }

    #[inline]
    fn least(self, vector: u8x32) -> u8 {
        vector.reduce_min()
    }
}
