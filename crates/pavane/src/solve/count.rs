//! How many solutions there are.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{Query, Stopped};

impl Query<'_> {
    /// The exact number of solutions.
    pub fn count(&self) -> Result<BigUint, Stopped> {
        self.visit(|_| ControlFlow::Continue(())).map(BigUint::from)
    }

    /// The number of solutions, or `limit` if that is less.
    pub fn count_up_to(&self, limit: impl Into<BigUint>) -> Result<BigUint, Stopped> {
        let mut left = u64::try_from(limit.into()).unwrap_or(u64::MAX);
        if left == 0 {
            return Ok(BigUint::ZERO);
        }
        let visitor = |_: &[usize]| {
            left -= 1;
            if left == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        self.visit(visitor).map(BigUint::from)
    }
}
