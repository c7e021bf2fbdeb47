//! What is known of the costs of some independent components together.

/// The figures of one component, or of several, whose solutions are then the unions of theirs.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// No solution costs less.
    pub bound: i128,
    /// The cost of the cheapest solution in hand, if there is one.
    pub least: Option<i128>,
    /// As many solutions as are wanted are in hand, for at most this much above `least`.
    pub spread: Option<i128>,
    /// A solution that may be wanted, and is not in hand, costs at least this much above `bound`.
    /// `None` if there is none.
    pub margin: Option<i128>,
    /// How much of the gap has been given out.
    pub slack: i128,
}

impl Standing {
    /// Of options that every solution has.
    pub fn certain(cost: i128, wanted: usize) -> Self {
        Self {
            bound: cost,
            least: Some(cost),
            spread: (wanted == 1).then_some(0),
            margin: None,
            slack: 0,
        }
    }

    /// With another component, whose figures are in multiples of `unit`.
    pub fn with(self, other: Self, unit: i128) -> Self {
        let lesser = |own: Option<i128>, other: Option<i128>| {
            own.into_iter().chain(other.map(|units| unit * units)).min()
        };
        let both = self.least.zip(other.least);
        Self {
            bound: self.bound + unit * other.bound,
            least: both.map(|(own, units)| own + unit * units),
            spread: lesser(self.spread, other.spread),
            margin: lesser(self.margin, other.margin),
            slack: self.slack + unit * other.slack,
        }
    }

    /// No solution that may be wanted costs less, apart from those in hand.
    pub fn floor(self) -> i128 {
        self.margin.map_or(i128::MAX, |margin| self.bound + margin)
    }

    /// The last of the wanted solutions costs no more.
    pub fn ceiling(self) -> Option<i128> {
        Some(self.least? + self.spread?)
    }
}
