//! The back ends for x86-64, on 256-bit vectors.
//!
//! AVX-512 runs the very same code. The compiler makes use of its three-way logic, its masks and
//! its sixteen further registers.

#![allow(unsafe_code, reason = "instructions that are chosen at run time")]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor};

use crate::sudoku::kernel::job::Job;
use crate::sudoku::kernel::search::Search;
use crate::sudoku::kernel::vector::{LANES, Vector, Words};

/// Proof that the processor has AVX2, and whether it has AVX-512 as well.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extension {
    avx512: bool,
}

impl Extension {
    pub fn available() -> impl Iterator<Item = Self> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        let avx512 =
            avx2 && is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        let avx2 = avx2.then_some(Self { avx512: false });
        avx2.into_iter().chain(avx512.then_some(Self { avx512 }))
    }

    pub fn run(self, search: &mut Search, job: &mut Job, stop: &dyn Fn() -> bool) -> usize {
        let run = if self.avx512 { run_avx512 } else { run_avx2 };
        // SAFETY: only `available` makes an `Extension`, and it has detected these features.
        unsafe { run(search, job, stop) }
    }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn run_avx2(search: &mut Search, job: &mut Job, stop: &dyn Fn() -> bool) -> usize {
    search.run::<Avx2>(job, stop)
}

#[target_feature(enable = "avx2,bmi1,popcnt,avx512bw,avx512vl")]
fn run_avx512(search: &mut Search, job: &mut Job, stop: &dyn Fn() -> bool) -> usize {
    search.run::<Avx2>(job, stop)
}

/// Private, and named only by the two functions above: its methods never run without AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! binary {
    ($($method:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: the processor has AVX2; see the type.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl BitAnd for Avx2 {
    type Output = Self;
    binary!(bitand => _mm256_and_si256);
}

impl BitOr for Avx2 {
    type Output = Self;
    binary!(bitor => _mm256_or_si256);
}

impl BitXor for Avx2 {
    type Output = Self;
    binary!(bitxor => _mm256_xor_si256);
}

impl Vector for Avx2 {
    binary!(
        wrapping_add => _mm256_add_epi16,
        saturating_sub => _mm256_subs_epu16,
        min => _mm256_min_epi16,
        max => _mm256_max_epi16,
        equals => _mm256_cmpeq_epi16,
        exceeds => _mm256_cmpgt_epi16
    );

    #[inline(always)]
    fn load(words: &Words) -> Self {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        Self(unsafe { transmute::<Words, __m256i>(*words) })
    }

    #[inline(always)]
    fn words(self) -> Words {
        // SAFETY: both types are 32 bytes, and any bits are valid in either.
        unsafe { transmute::<__m256i, Words>(self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: the processor has AVX2; see the type.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn lanes(self) -> u16 {
        // SAFETY: the processor has AVX2; see the type.
        unsafe {
            let low = _mm256_castsi256_si128(self.0);
            let high = _mm256_extracti128_si256::<1>(self.0);
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u16
        }
    }

    #[inline(always)]
    fn transpose(from: &[Self; LANES], to: &mut [Self; LANES]) {
        // SAFETY: the processor has AVX2; see the type.
        unsafe {
            // Exchange the two 8×8 quarters off the diagonal, then transpose each quarter.
            for half in [0, 8] {
                let mut rows = [from[0].0; 8];
                for i in 0..8 {
                    rows[i] = match half {
                        0 => _mm256_permute2x128_si256::<0x20>(from[i].0, from[i + 8].0),
                        _ => _mm256_permute2x128_si256::<0x31>(from[i].0, from[i + 8].0),
                    };
                }
                let (mut twos, mut fours) = (rows, rows);
                for i in 0..4 {
                    twos[i] = _mm256_unpacklo_epi16(rows[2 * i], rows[2 * i + 1]);
                    twos[i + 4] = _mm256_unpackhi_epi16(rows[2 * i], rows[2 * i + 1]);
                }
                for i in 0..4 {
                    fours[i] = _mm256_unpacklo_epi32(twos[2 * i], twos[2 * i + 1]);
                    fours[i + 4] = _mm256_unpackhi_epi32(twos[2 * i], twos[2 * i + 1]);
                }
                for (i, lane) in [(0, 0), (2, 4), (4, 2), (6, 6)] {
                    to[half + lane].0 = _mm256_unpacklo_epi64(fours[i], fours[i + 1]);
                    to[half + lane + 1].0 = _mm256_unpackhi_epi64(fours[i], fours[i + 1]);
                }
            }
        }
    }
}
