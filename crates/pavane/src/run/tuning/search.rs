//! The tuning constants of finding and listing solutions.

use crate::run::SLICE;

tuning! {
    Search {}

    // Before the search.

    /// Where a few solutions are wanted, an engine runs alone for a fifth of a millisecond…
    head_start: u64 = 200_000, 0..=30;
    /// …and long enough to pass over a large matrix that needs no backtracking.
    head_start_per_entry: u64 = 20, 0..=1;
    /// Up to this many solutions are few, so that finding them one by one may pay.
    few_solutions: u64 = 1000, 0..=3;
    /// Looking for symmetry does not pay if no more solutions than this are wanted…
    too_few_for_orbits: u64 = 16, 0..=3;
    /// …or if the listing ends within this many ticks.
    short_listing: u64 = 1 << 18, 0..=100;
    /// In a larger matrix, even one search for symmetry would hold up the first solutions for seconds.
    most_entries_for_orbits: usize = 1 << 19, 0..=400;
    /// The search for symmetry gets a few milliseconds, and a few searches of a large matrix.
    orbits_budget: u64 = 1 << 21, 0..=1 << 18;

    // The walk.

    /// An idle thread waits for the end of another's slice, so a walk's slices are short.
    listing_slice: u64 = SLICE / 8, 1..=500;
    /// Clause learning gets this many ticks for each of the engine's, if its clauses are middling…
    share_of_walk_learning: f64 = 0.08, 0.1..1000.0;
    /// …or this many if it took the portfolio to find a solution…
    share_after_steering: f64 = 1.0, 0.1..1000.0;
    /// …unless the two have lately listed so many solutions that their rates can be compared.
    telling_solutions: f64 = 16.0, 0.0..10.0;
    /// Until then, it may have this part of what the engine is expected to need for the whole walk.
    /// A count without a limit is exempt: it walks only for the sake of learning.
    risk_on_learning: f64 = 0.25, 0.0..100.0;
    /// The share of a method that looks to be of no use, since that may change.
    least_share: f64 = 1.0 / 48.0, 0.001..1.0;

    // The work beside the walk, for each tick of it.

    /// Probes forecast the end of the walk. The first few matter most.
    share_of_first_probes: f64 = 0.04, 0.001..10.0;
    share_of_probing: f64 = 0.008, 0.001..10.0;
    /// The portfolio has most of the work while a first solution is wanted…
    share_of_portfolio: f64 = 7.0, 0.1..1000.0;
    /// …unless the tree has no more levels than this. An early mistake is then not fatal, and speed
    /// at each node counts most.
    shallow_levels: u64 = 32, 0..=4;
    share_when_shallow: f64 = 0.4, 0.1..1000.0;
    /// The walk's end is in reach once the whole walk is expected to take no more than this many
    /// times the portfolio's work. So the portfolio adds only that part to a walk that wins.
    reach: f64 = 30.0, 0.0..30.0;
    /// The same where a few solutions are wanted.
    reach_when_finding: f64 = 5.0, 0.0..5.0;
    /// A forecast is dropped once the walk has taken this many times as long.
    overrun: f64 = 3.0, 0.0..3.0;
    /// The portfolio's share once the end is in reach, where a few solutions are wanted.
    share_when_in_reach: f64 = 0.125, 0.1..1000.0;
    /// Where all solutions are wanted, the portfolio ends the search only if there is none.
    share_when_listing: f64 = 0.25, 0.1..1000.0;
    /// Once there is a solution, the portfolio waits until the walk has found none for so long. It
    /// then has this share if a few are wanted, halved for each of its own that was not new.
    patience: u64 = 8 * SLICE, 0..=200;
    share_when_stuck: f64 = 2.0, 0.1..1000.0;
    /// Lattice reduction at its most promising, for each tick of the walk and the portfolio together.
    share_of_lattice: f64 = 1.5, 0.001..10.0;

    // Within the portfolio.

    /// The usual turn: long enough to be worth refilling the processor's caches.
    finding_turn: u64 = SLICE / 2, 1..=100;
    /// The usual shares. Beliefs have most at first, since where they suit they tend to win at once.
    share_of_beliefs: f64 = 56.0, 0.1..1000.0;
    share_of_conflicts: f64 = 12.0, 0.1..1000.0;
    share_of_learning: f64 = 14.0, 0.1..1000.0;
    share_of_local_search: f64 = 8.0, 0.1..1000.0;
    share_of_reinforcement: f64 = 6.0, 0.1..1000.0;
    /// These two take part only where there are weights.
    share_of_programs: f64 = 14.0, 0.1..1000.0;
    share_of_tabu: f64 = 14.0, 0.1..1000.0;
    share_of_proofs: f64 = 3.0, 0.1..1000.0;
    share_of_counting: f64 = 4.0, 0.1..3000.0;
    /// The search for symmetries serves clause learning, so its share has the same factor.
    share_of_symmetry: f64 = 6.0, 0.1..1000.0;
    /// With fewer options than this for each item, a search with restarts leaves no endings to an engine.
    least_item_size: usize = 32, 0..=4;
    /// Reinforcement is slow to get anywhere, so it waits for this many set-ups' worth of its share.
    reinforcement_wait: u64 = 32, 0..=4;

    /// Where counting is slow, sampling first tries this long to list every solution. So does
    /// lattice reduction, before a count for each option.
    listing_for_samples: u64 = 1 << 27, 0..=20_000;

    // A search beside a count, for each tick of that.

    /// While there may be no solution at all.
    share_without_solution: f64 = 0.5, 0.01..10.0;
    /// While its solutions are few and its clauses middling.
    share_beside_count: f64 = 0.08, 0.01..100.0;
    /// So many solutions halve that.
    few_to_count: f64 = 20_000.0, 1.0..100.0;
    /// Up to this limit on a count, the search may well reach it first.
    most_listable: u64 = 1 << 26, 0..=8;
    share_towards_limit: f64 = 1.0, 0.01..100.0;
}
