//! An explanation as data. Items and options are numbered from 0, and every list is ascending.

use crate::run::Stop;

/// Why there is no solution: some items, forced options and forbidden options that are impossible
/// by themselves, and the reason that they are.
///
/// [`Explanation::summary`] and [`Explanation::describe`] put it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    reason: Reason,
    items: Vec<usize>,
    forced: Vec<usize>,
    forbidden: Vec<usize>,
}

/// The argument of an [`Explanation`].
///
/// It takes the explanation's forced options as chosen, so bounds are what those leave. The options
/// that *remain* are the others that have a primary item, fit beside them within the explanation's
/// items, and are not among its forbidden ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// An item needs more than the options that remain can give it.
    #[non_exhaustive]
    Shortage {
        /// The item.
        item: usize,
        /// How many options it needs, each counting as its weight.
        needed: u32,
        /// The options that hold it, often none.
        options: Vec<usize>,
    },
    /// Some items need more than others can give. Apart from the exceptions, no option that
    /// remains weighs more on the demands than on the supplies. Coloured uses weigh nothing,
    /// and here and below a weighted use counts that many times.
    #[non_exhaustive]
    Counting {
        /// The items that need something, each with its weight.
        demands: Vec<(usize, u32)>,
        /// The items that give it, each with its weight.
        supplies: Vec<(usize, u32)>,
        /// The options that weigh more on the demands, each with the difference.
        exceptions: Vec<(usize, u64)>,
        /// The demands' lower bounds, weighted and added up.
        needed: u64,
        /// The supplies' upper bounds, weighted and added up, with the exceptions' differences.
        available: u64,
    },
    /// Every option that remains weighs 0 modulo some number, but a solution would not.
    #[non_exhaustive]
    Colouring {
        /// The number.
        modulus: u32,
        /// The items that weigh anything, each with its weight. Their bounds are exact.
        weights: Vec<(usize, u32)>,
        /// What a solution would weigh.
        total: u32,
    },
    /// The items and the decisions cannot all be satisfied.
    #[non_exhaustive]
    Conflict {
        /// Whether it is known that without any one of them the rest can be. It is not after a
        /// stop, or if the search for a smaller set was given up because the set stayed large.
        minimal: bool,
        /// The stop that cut short the search for a smaller set, if one did.
        stopped: Option<Stop>,
    },
}

impl Reason {
    pub(super) const MINIMAL_CONFLICT: Self = Self::Conflict {
        minimal: true,
        stopped: None,
    };
}

impl Explanation {
    pub(super) fn new(reason: Reason, items: &[u32], forced: &[u32], forbidden: &[u32]) -> Self {
        let widened = |numbers: &[u32]| {
            debug_assert!(numbers.is_sorted());
            numbers.iter().map(|&number| number as usize).collect()
        };
        Self {
            reason,
            items: widened(items),
            forced: widened(forced),
            forbidden: widened(forbidden),
        }
    }

    /// The argument.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// The items that it rests on. There would be no solution even if no other item mattered.
    pub fn items(&self) -> &[usize] {
        &self.items
    }

    /// The forced options that it rests on.
    pub fn forced(&self) -> &[usize] {
        &self.forced
    }

    /// The forbidden options that it rests on.
    pub fn forbidden(&self) -> &[usize] {
        &self.forbidden
    }
}
