//! The constants that decide which method runs, and for how long. None can change an answer, so
//! the property tests draw them at random: with small values, tiny problems reach every method.
//!
//! Lengths of work are in ticks. What a step of some method costs in ticks is a measurement, not a
//! choice, and stands beside that method's loop.

use super::SLICE;

/// Declares a group of constants: first the groups inside it, and then each constant with its type,
/// its value, and the range that tests draw it from.
macro_rules! tuning {
    (
        $group:ident { $($inner:ident: $inner_type:ty),* }
        $($(#[$doc:meta])* $name:ident: $type:ty = $value:expr, $range:expr;)*
    ) => {
        #[derive(Clone, Debug)]
        pub(crate) struct $group {
            $(pub $inner: $inner_type,)*
            $($(#[$doc])* pub $name: $type,)*
        }

        impl $group {
            pub const USUAL: Self = Self {
                $($inner: <$inner_type>::USUAL,)*
                $($name: $value,)*
            };

            #[cfg(test)]
            pub fn random(random: &mut impl rand::Rng) -> Self {
                Self {
                    $($inner: <$inner_type>::random(random),)*
                    $($name: random.random_range($range),)*
                }
            }
        }
    };
}

mod cheapest;
mod counting;

pub(crate) use counting::Shortcuts;

impl Default for Tuning {
    fn default() -> Self {
        Self::USUAL
    }
}

tuning! {
    Tuning { shortcuts: Shortcuts, counting: counting::Counting, cheapest: cheapest::Cheapest }

    // Every question.

    /// What simplification gets, and then proofs, before anything is known of the search, for each
    /// entry and item: dozens of passes over a small matrix. A large one gets less.
    preparation_per_entry: u64 = 200, 0..=100;
    /// The microseconds that the calling thread works alone, so that small problems start no
    /// threads.
    alone_micros: u64 = 1000, 0..=20;
    /// Past this many primary items, dancing links keeps a tournament instead of looking at each.
    most_items_scanned: usize = 4096, 0..=8;

    // Listing.

    /// An idle thread waits for the end of another's slice, so a listing's slices are short.
    listing_slice: u64 = SLICE / 8, 1..=500;
    /// Looking for symmetry does not pay if no more solutions than this are wanted…
    few_solutions: u64 = 1000, 0..=3;
    /// …or if the listing ends within this many ticks.
    short_listing: u64 = 1 << 18, 0..=100;
    /// In a larger matrix, even one search for symmetry would hold up the first solutions for seconds.
    most_entries_for_orbits: usize = 1 << 19, 0..=400;
    /// The search for symmetry gets a few milliseconds, and a few searches of a large matrix.
    orbits_budget: u64 = 1 << 21, 0..=1 << 18;

    // Finding one solution.

    /// The listing runs alone for a fifth of a millisecond…
    head_start: u64 = 200_000, 0..=30;
    /// …and long enough to pass over a large matrix that needs no backtracking.
    head_start_per_entry: u64 = 20, 0..=1;
    /// The usual turn: long enough to be worth refilling the processor's caches.
    finding_turn: u64 = SLICE / 2, 1..=100;
    /// The usual shares of the work. Beliefs have most, since where they suit they tend to win.
    share_of_listing: f64 = 12.0, 0.01..2.0;
    share_of_beliefs: f64 = 32.0, 0.1..100.0;
    share_of_conflicts: f64 = 8.0, 0.1..100.0;
    share_of_learning: f64 = 12.0, 0.1..1000.0;
    share_of_reinforcement: f64 = 4.0, 0.1..1000.0;
    share_of_proofs: f64 = 3.0, 0.1..1000.0;
    share_of_probing: f64 = 1.0, 0.1..1000.0;
    /// A tree with no more levels than this is too shallow for an early mistake to be fatal, and
    /// speed at each node counts most. The listing then has this share, well over half.
    shallow_levels: u64 = 32, 0..=4;
    share_when_shallow: f64 = 100.0, 0.01..2.0;
    /// The listing is in reach once it is expected to end within this many times the work so far,
    /// until it has overrun the estimate by this factor. It then has about five sixths of the work.
    reach: f64 = 30.0, 0.0..30.0;
    overrun: f64 = 3.0, 0.0..3.0;
    share_when_in_reach: f64 = 300.0, 0.01..2.0;
    /// Reinforcement is slow to get anywhere, so it waits for this many set-ups' worth of its
    /// share. If it then comes near to a solution, it has this share: about half of the whole.
    reinforcement_wait: u64 = 32, 0..=4;
    share_when_promising: f64 = 64.0, 0.1..100.0;

    // Explaining.

    /// The least ticks for each search in the first round of shrinking a conflict.
    first_shrinking_search: u64 = 1 << 20, 1..=2000;
    /// The allowance for shrinking has a second or two, which anyone will wait…
    least_shrinking: u64 = 1 << 30, 0..=20_000;
    /// …this many times the work of the first refutation, for a hard problem…
    shrinking_per_refutation: u64 = 16, 0..=4;
    /// …and dozens of searches that need no backtracking, for a large one.
    shrinking_per_entry: u64 = 16_000, 0..=200;
    /// It is renewed when no more than this share of the facts is left.
    much_smaller: f64 = 0.7, 0.0..1.0;
    /// A large case is first narrowed in about this many batches. A conflict with half as many
    /// demands, which is as much as anyone reads, touches under half of them.
    narrowing_batches: usize = 64, 1..=4;
}
