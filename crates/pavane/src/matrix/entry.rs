//! What an item asks of a solution, and what an option gives to an item.

/// The colour of an entry that has none. Real colours count from 1.
pub(crate) const NO_COLOUR: u32 = 0;

/// The upper bound of an item that has none.
pub(crate) const OPEN: u32 = u32::MAX;

/// What stands for [`OPEN`] beside sums of weights, none of which reaches it.
pub(crate) const OPEN_SUM: i64 = 1 << 62;

/// The largest weight. Any number of entries then weigh less than 2⁶² together.
pub(crate) const HEAVIEST: u32 = i32::MAX as u32;

/// What a solution owes to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Role {
    /// The weights that the chosen options give it add up to `low..=high`.
    Primary { low: u32, high: u32 },
    /// Held by at most one chosen option, or by any number that agree on its colour.
    Secondary,
}

impl Role {
    /// The ordinary primary item.
    pub const ONCE: Self = Self::Primary { low: 1, high: 1 };

    pub fn is_primary(self) -> bool {
        self != Self::Secondary
    }

    /// Whether this is a primary item that is not simply held once.
    pub fn is_bounded(self) -> bool {
        self.is_primary() && self != Self::ONCE
    }

    /// The fewest and most uses, a colour shared by several options being one use. Weights can add
    /// up to more than [`OPEN`], so their sums are compared with [`Role::range`].
    pub fn bounds(self) -> (u32, u32) {
        match self {
            Self::Primary { low, high } => (low, high),
            Self::Secondary => (0, 1),
        }
    }

    /// The bounds, with [`OPEN_SUM`] in place of [`OPEN`].
    pub fn range(self) -> (i64, i64) {
        match self.bounds() {
            (low, OPEN) => (low.into(), OPEN_SUM),
            (low, high) => (low.into(), high.into()),
        }
    }
}

/// The colour that an option gives a secondary item, or the weight that it gives a primary one.
/// No entry has both, so a colour is kept as a positive number and a weight as a negative one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Tag(i32);

impl Tag {
    /// No colour, and a weight of 1.
    pub const PLAIN: Self = Self(0);

    pub fn coloured(colour: u32) -> Self {
        debug_assert!(i32::try_from(colour).is_ok());
        Self(colour as i32)
    }

    pub fn weighted(weight: u32) -> Self {
        debug_assert!((1..=HEAVIEST).contains(&weight));
        Self(1 - weight as i32)
    }

    #[inline]
    pub fn colour(self) -> u32 {
        self.0.max(0) as u32
    }

    #[inline]
    pub fn weight(self) -> u32 {
        (1 - self.0.min(0)) as u32
    }

    /// Whether two entries of one item count as one use.
    #[inline]
    pub fn agrees_with(self, other: Self) -> bool {
        self.0 > 0 && self == other
    }
}

/// One item of one option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub item: u32,
    pub tag: Tag,
}

impl Entry {
    pub fn plain(item: u32) -> Self {
        let tag = Tag::PLAIN;
        Self { item, tag }
    }

    pub fn coloured(item: u32, colour: u32) -> Self {
        let tag = Tag::coloured(colour);
        Self { item, tag }
    }

    pub fn weighted(item: u32, weight: u32) -> Self {
        let tag = Tag::weighted(weight);
        Self { item, tag }
    }

    #[inline]
    pub fn colour(self) -> u32 {
        self.tag.colour()
    }

    #[inline]
    pub fn weight(self) -> u32 {
        self.tag.weight()
    }
}

/// An option, as one of its items sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Holder {
    pub option: u32,
    pub tag: Tag,
}

impl Holder {
    #[inline]
    pub fn colour(self) -> u32 {
        self.tag.colour()
    }

    #[inline]
    pub fn weight(self) -> u32 {
        self.tag.weight()
    }
}

/// Where a weighted item stands in a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    /// The weight that it must still take, if that is above 0.
    pub need: i64,
    /// The weight that it can still take.
    pub room: i64,
    pub heaviest: i64,
}

impl Load {
    /// Takes a weight, or gives a negative one back.
    #[inline]
    pub fn add(&mut self, weight: i64) {
        (self.need, self.room) = (self.need - weight, self.room - weight);
    }

    /// The fewest options that could meet its need.
    #[inline]
    pub fn options_needed(self) -> u32 {
        (self.need.max(0) as u32).div_ceil(self.heaviest as u32)
    }
}

/// What the weights of some holders add up to.
pub(crate) fn weight_of(holders: &[Holder]) -> i64 {
    holders.iter().map(|own| i64::from(own.weight())).sum()
}
