//! The constants that decide which method runs, and for how long. None can change an answer, so
//! the property tests draw them at random: with small values, tiny problems reach every method.
//!
//! Lengths of work are in ticks. What a step of some method costs in ticks is a measurement, not a
//! choice, and stands beside that method's loop.

use super::{Method, SLICE};

/// The shortcuts that a count may use. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shortcuts {
    pub frontier: bool,
    pub cache: bool,
    pub components: bool,
    pub symmetry: bool,
    /// Uses them wherever they apply, whatever they cost.
    pub eager: bool,
}

impl Shortcuts {
    /// The fields in their order, from the lowest bit.
    pub fn from_bits(bits: u32) -> Self {
        let on = |bit: u32| bits >> bit & 1 == 1;
        Self {
            frontier: on(0),
            cache: on(1),
            components: on(2),
            symmetry: on(3),
            eager: on(4),
        }
    }

    /// What a counting search comes to with these shortcuts.
    pub fn search_method(self) -> Method {
        if self.any() {
            Method::CountingSearch
        } else {
            Method::Listing
        }
    }

    /// Whether there is anything to gain from branching outside the listing engine.
    pub fn any(self) -> bool {
        self.frontier || self.cache || self.components || self.symmetry
    }
}

/// Declares each constant with its type, its value, and the range that tests draw it from.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr, $range:expr;)*) => {
        #[derive(Clone, Debug)]
        pub(crate) struct Tuning {
            pub shortcuts: Shortcuts,
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { shortcuts: Shortcuts::from_bits(0b1111), $($name: $value,)* }
            }
        }

        #[cfg(test)]
        impl Tuning {
            pub fn random(random: &mut impl rand::Rng) -> Self {
                let shortcuts = Shortcuts::from_bits(random.random::<u32>() | random.random::<u32>());
                Self { shortcuts, $($name: random.random_range($range),)* }
            }
        }
    };
}

tuning! {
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

    // Counting.

    /// Turns grow from the first of these to the second, on each thread. Progress reports and
    /// checkpoints come between turns.
    shortest_counting_turn: u64 = 1 << 16, 1..=500;
    longest_counting_turn: u64 = 16 * SLICE, 1..=2000;
    /// A turn gets one thread for each stretch of this length.
    counting_turn_per_thread: u64 = 1 << 18, 1..=500;
    /// Each of several components is first listed for this long, for each unit of its size. That
    /// settles the easy ones, and often shows that one has no solution before another is counted.
    first_look_per_size: u64 = 50, 0..=5;
    /// Random paths die early in puzzles, so a low estimate is put to the test by a listing of this
    /// many ticks, and this many more for each unit of size.
    test_listing: u64 = 100_000, 0..=100;
    test_listing_per_size: u64 = 100, 0..=2;
    /// An estimate of up to this many such tests is low, and is raised to that if the test fails.
    low_estimate: f64 = 32.0, 0.0..64.0;
    /// Up to this limit on a count, plain listing takes part, as it reaches its first solutions
    /// soonest.
    most_listable: u32 = 1 << 26, 0..=8;
    /// However well the frontier looks, it gets at most this part of what the search would need.
    /// That is several times as much of the time, since growing tables fault in their pages.
    frontier_risk: f64 = 0.03, 0.0..1000.0;
    /// The factor that counts as winning by far, and against the work so far as winning soon.
    far: f64 = 1000.0, 1.0..10.0;
    /// The frontier's ticks for each of the search's: when it is expected to win soon or by far…
    share_when_far_ahead: f64 = 16.0, 0.1..100.0;
    /// …when it is expected to win, but neither is expected to end…
    share_when_ahead: f64 = 0.5, 0.1..100.0;
    /// …when it is expected to lose, which forecasts often get wrong…
    share_when_behind: f64 = 0.125, 0.1..100.0;
    /// …and when it is expected to lose by far.
    share_when_far_behind: f64 = 1.0 / 64.0, 0.1..100.0;
    /// Above this many bytes a frontier's tables are sharded, so that growing one never takes long.
    /// With threads, which can share only shards, it is an eighth of this.
    most_unsharded_bytes: usize = 1 << 23, 1 << 9..=1 << 14;

    // The cheapest solutions.

    /// A component with no more entries than this is first given to plain backtracking.
    tiny_component: usize = 64, 0..=12;
    /// The first turn, and more for each entry: enough for most linear programs of few constraints.
    first_cheapest_turn: u64 = SLICE, 1..=2000;
    first_cheapest_turn_per_entry: u64 = 128, 0..=16;
    /// The least and most work of backtracking for each tick of linear programs. Neither is ever
    /// starved, since forecasts are often wrong; those of backtracking's lopsided trees most of
    /// all.
    least_share_of_backtracking: f64 = 1.0 / 12.0, 0.01..4.0;
    most_share_of_backtracking: f64 = 5.0, 4.0..100.0;
    /// Backtracking that expects to take longer than this, some minutes, is taken to be hopeless
    /// unless linear programs are known to be slower.
    hopeless_backtracking: f64 = 1e11, 0.0..1e5;
    /// Linear programs that are closing none of their tree are expected to take this many times as
    /// long as the search has so far.
    stalled_programs: f64 = 32.0, 0.0..32.0;
    /// The work of finding a first solution for each tick of branch and bound, and the same where
    /// all options have one cost, so that the first solution is likely to be the answer.
    share_of_finding: f64 = 1.0 / 3.0, 0.01..10.0;
    share_of_finding_at_one_cost: f64 = 4.0, 0.01..10.0;
    /// Backtracking is tried on any node of the linear programs with no more open options than
    /// this.
    least_reach_of_backtracking: f64 = 32.0, 0.0..8.0;

    // Explaining.

    /// The ticks for each search in the first round of shrinking a conflict.
    first_shrinking_search: u64 = 1 << 20, 1..=2000;
}
