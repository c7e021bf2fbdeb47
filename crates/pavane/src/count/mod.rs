//! Counting solutions without listing them.

#[cfg(test)]
pub(crate) mod examples;
mod meter;

pub(crate) use meter::Meter;
