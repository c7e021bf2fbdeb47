//! Approximate numbers of any size: an estimated count can be far beyond what an `f64` holds.

use std::fmt;

/// A number that is not negative, known roughly, and possibly huge. It displays with three
/// significant digits, as `9360` or `2.44e30`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Magnitude {
    log10: f64,
}

impl Magnitude {
    pub(crate) const ZERO: Self = Self {
        log10: f64::NEG_INFINITY,
    };
    pub(crate) const ONE: Self = Self { log10: 0.0 };

    /// Its logarithm to base 10, which is negative infinity for 0.
    pub fn log10(self) -> f64 {
        self.log10
    }

    /// The nearest `f64`, which is infinity beyond 10³⁰⁸.
    pub fn to_f64(self) -> f64 {
        10f64.powf(self.log10)
    }

    /// The product with a factor that is not negative.
    pub(crate) fn times(self, factor: f64) -> Self {
        Self {
            log10: self.log10 + factor.log10(),
        }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        match self.max(other) {
            Self::ZERO => Self::ZERO,
            larger => larger.times(self.over(larger) + other.over(larger)),
        }
    }

    pub(crate) fn power(self, exponent: u32) -> Self {
        Self {
            log10: self.log10 * f64::from(exponent),
        }
    }

    fn max(self, other: Self) -> Self {
        if self < other { other } else { self }
    }

    /// The ratio to a number that is not 0.
    pub(crate) fn over(self, other: Self) -> f64 {
        10f64.powf(self.log10 - other.log10)
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::ZERO {
            return f.pad("0");
        }
        let mut exponent = self.log10.floor();
        let mut digits = 10f64.powf(self.log10 - exponent + 2.0).round();
        if digits == 1000.0 {
            (digits, exponent) = (100.0, exponent + 1.0);
        }
        f.pad(&match exponent as i32 {
            small @ -3..2 => (digits / 10f64.powi(2 - small)).to_string(),
            plain @ 2..6 => (digits * 10f64.powi(plain - 2)).to_string(),
            _ => format!("{:.2}e{exponent}", digits / 100.0),
        })
    }
}
