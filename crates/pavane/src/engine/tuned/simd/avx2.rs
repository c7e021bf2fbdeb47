//! The back end for x86-64 processors with AVX2 and the bit instructions that came with it.
#![expect(unsafe_code, reason = "instructions that are detected at run time")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Bytes, Simd};

/// Only [`Avx2::detect`] makes one, which is what every `unsafe` block here relies on.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

macro_rules! bytewise {
    ($($name:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: __m256i, b: __m256i) -> __m256i {
            // SAFETY: `self` proves that the processor has AVX2.
            unsafe { $intrinsic(a, b) }
        }
    )*};
}

impl Simd for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn run<R>(self, task: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn enabled<R>(task: impl FnOnce() -> R) -> R {
            task()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enabled(task) }
    }

    #[inline(always)]
    fn load(self, bytes: &Bytes) -> __m256i {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute(*bytes) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> Bytes {
        // SAFETY: both types are 32 plain bytes.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn splat(self, value: u8) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { _mm256_set1_epi8(value as i8) }
    }

    bytewise! {
        add => _mm256_add_epi8,
        sub => _mm256_subs_epu8,
        min => _mm256_min_epu8,
        or => _mm256_or_si256,
        equal => _mm256_cmpeq_epi8
    }

    #[inline(always)]
    fn bits(self, mask: __m256i) -> u32 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { _mm256_movemask_epi8(mask) as u32 }
    }

    #[inline(always)]
    fn least(self, vector: __m256i) -> u8 {
        // SAFETY: `self` proves that the processor has AVX2, and so SSE4.1.
        unsafe {
            let (low, high) = (
                _mm256_castsi256_si128(vector),
                _mm256_extracti128_si256(vector, 1),
            );
            let sixteen = _mm_min_epu8(low, high);
            let eight = _mm_min_epu8(sixteen, _mm_srli_epi16(sixteen, 8));
            _mm_cvtsi128_si32(_mm_minpos_epu16(eight)) as u8
        }
    }
}
