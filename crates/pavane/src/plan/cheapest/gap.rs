//! How near to the best a solution must be proved for the search to end.

use std::str::FromStr;

/// More than any two solutions differ by, and small enough to add to a cost.
const WIDEST: i128 = 1 << 100;

/// The most by which a solution may miss the bound, for a search to end there.
///
/// ```
/// use pavane::Gap;
///
/// assert_eq!("40".parse(), Ok(Gap::Absolute(40)));
/// assert_eq!("1.5%".parse(), Ok(Gap::Percent(1.5)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gap {
    /// A difference in cost.
    Absolute(u128),
    /// A percentage of the solution's cost or of the bound, whichever is larger in size. One
    /// outside 0 to 100 counts as the nearer of those, and one that is not a number as 0.
    Percent(f64),
}

/// Text that is not a [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a gap is a whole difference in cost, as 40, or a percentage up to 100, as 1.5%")]
#[non_exhaustive]
pub struct BadGap;

impl FromStr for Gap {
    type Err = BadGap;

    fn from_str(text: &str) -> Result<Self, BadGap> {
        let gap = match text.trim().strip_suffix('%') {
            Some(number) => {
                let percent = number.trim_end().parse::<f64>().ok();
                let is_sound = |percent: &f64| (0.0..=100.0).contains(percent);
                percent.filter(is_sound).map(Self::Percent)
            }
            None => text.trim().parse().ok().map(Self::Absolute),
        };
        gap.ok_or(BadGap)
    }
}

impl Gap {
    /// Whether a solution of this cost is near enough to the bound.
    pub(crate) fn admits(self, bound: i128, cost: i128) -> bool {
        cost - bound <= self.at_size(bound.abs().max(cost.abs()))
    }

    /// A difference that is allowed wherever from `low` to `high` the cost ends up. It never
    /// shrinks as they close in.
    pub(super) fn assured(self, low: i128, high: i128) -> i128 {
        self.at_size(low.max(-high).max(0))
    }

    fn at_size(self, size: i128) -> i128 {
        let allowed = match self {
            Self::Absolute(cost) => cost.try_into().unwrap_or(WIDEST),
            Self::Percent(percent) => (size as f64 * percent.clamp(0.0, 100.0) / 100.0) as i128,
        };
        allowed.clamp(0, WIDEST)
    }
}
