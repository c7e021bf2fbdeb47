//! Arithmetic on vectors, which rounds alike on every processor.

/// Whole numbers are exact up to eight times this, which leaves room for a difference of two.
const LARGEST_WHOLE: f64 = (1u64 << 50) as f64;

/// Adds up in a fixed order, which still lets the compiler use vector instructions.
pub(super) fn sum_over(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<8>(), b[..length].as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += term(a[lane], b[lane]));
    }
    let rest = a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b));
    sums.into_iter().chain(rest).sum()
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_over(a, b, |a, b| a * b)
}

pub(super) fn subtract(from: &mut [f64], times: f64, vector: &[f64]) {
    for (own, other) in from.iter_mut().zip(vector) {
        *own -= times * other;
    }
}

/// The nearest whole number, without the call that `f64::round` is on older processors.
pub(super) fn nearest(number: f64) -> f64 {
    (number + 0.5f64.copysign(number)) as i64 as f64
}

/// As [`subtract`], for whole numbers that are exact. Says whether they still are.
#[must_use]
pub(super) fn subtract_whole(from: &mut [f64], times: f64, vector: &[f64]) -> bool {
    subtract(from, times, vector);
    sum_over(from, from, |own, _| own.abs()) < LARGEST_WHOLE
}
