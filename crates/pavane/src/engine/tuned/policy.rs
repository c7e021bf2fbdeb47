//! When to cut a smaller frame, and when to search it breadth first. Both pay only above a large
//! subtree, and the best guess at a subtree's size is that of earlier ones with about as many live
//! options.

use super::bits::WORD;
use super::breadth::{MOST_ITEMS, MOST_NODES, MOST_OPTIONS};
use super::frame::Frame;
use super::simd::LANES;

/// A cut costs about as much for each live option as it saves on this share of a node.
const NODES_TO_CUT: f32 = 0.4;
/// Likewise for a breadth-first search, which saves more on each node.
const NODES_FOR_BREADTH_FIRST: f32 = 0.2;
/// The cost of either that does not depend on the options, in nodes.
const OVERHEAD: f32 = 4.0;
/// Above a larger subtree, another level depth first leaves smaller frames, and few breadth-first
/// searches that give up.
const LARGEST_BREADTH_FIRST: f32 = (MOST_NODES / 8) as f32;
/// The weight of the latest subtree in a running mean.
const RECENCY: f32 = 0.125;

/// What to do at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tactic {
    Stay,
    Cut,
    BreadthFirst,
}

pub(super) struct Policy {
    /// A running mean of subtree sizes in nodes, for each [`class`].
    means: [f32; 256],
    /// A tactic to use wherever it can be, so that tests reach it on small problems.
    forced: Option<Tactic>,
}

/// A class for each eighth of a doubling of the live options: the leading bits of a float.
#[inline(always)]
fn class(live: usize) -> usize {
    ((live as f32).to_bits() >> (f32::MANTISSA_DIGITS - 4)) as usize % 256
}

impl Policy {
    pub fn new(forced: Option<Tactic>) -> Self {
        Self {
            means: [0.0; 256],
            forced,
        }
    }

    /// Learns the size of a subtree.
    #[inline(always)]
    pub fn record(&mut self, live: usize, nodes: u64) {
        let mean = &mut self.means[class(live)];
        *mean += (nodes as f32 - *mean) * RECENCY;
    }

    /// The tactic at a node of `frame` with so many live options and open items.
    #[inline(always)]
    pub fn choose(&self, frame: &Frame, live: usize, open: usize) -> Tactic {
        let fits_breadth_first = (1..=MOST_OPTIONS).contains(&live) && open <= MOST_ITEMS;
        if let Some(tactic) = self.forced {
            return if tactic == Tactic::BreadthFirst && !fits_breadth_first {
                Tactic::Stay
            } else {
                tactic
            };
        }
        let nodes = self.means[class(live)];
        let pays = |share: f32| nodes >= OVERHEAD + live as f32 * share;
        let fewer_options = frame.option_count() > WORD.max(2 * live);
        let fewer_items = frame.vectors >= 2 * open.div_ceil(LANES).max(1);
        if fits_breadth_first && pays(NODES_FOR_BREADTH_FIRST) && nodes < LARGEST_BREADTH_FIRST {
            Tactic::BreadthFirst
        } else if (fewer_options || fewer_items) && pays(NODES_TO_CUT) {
            Tactic::Cut
        } else {
            Tactic::Stay
        }
    }
}
