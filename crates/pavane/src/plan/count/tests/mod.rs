//! Every shortcut, alone and together, forced and starved, against plain listing.

mod decomposition;
mod families;
mod resuming;
mod sampling;

use std::time::Duration;

use num_bigint::BigUint;
use rand::Rng;

use super::product::count;
use super::{Count, count_per_option};
use crate::count::Counter;
use crate::count::frontier::{Allowance, Frontier};
use crate::matrix::{Entry, Matrix, Role};
use crate::run::{Control, Method, Settings, Shortcuts, Tuning};
use crate::testing::structured::*;
use crate::testing::{Random, Shape, brute_force, listed, queens, random_problem, seeded};
use crate::{Engine, Problem, Stop};
use families::*;

/// Enough for anything here, a little, and none at all.
const MEMORIES: [usize; 3] = [1 << 28, 1 << 15, 0];

/// Switches that force one method each.
const FRONTIER: u32 = 17;
const SEARCH: u32 = 30;
const DECOMPOSITION: u32 = 48;

/// The fifth bit forces the shortcuts that the others switch on.
fn shortcuts(switches: u32) -> Tuning {
    let mut tuning = Tuning::USUAL;
    tuning.shortcuts = Shortcuts::from_bits(switches);
    tuning.counting.longest_counting_turn = 2000;
    tuning
}

fn counter(tuning: Tuning, memory: usize, threads: usize) -> Counter {
    let settings = Settings {
        tuning,
        threads,
        ..Settings::default()
    };
    Counter::new(&Control::with_memory(settings, memory))
}

/// Too large for brute force, with some thousands of solutions at most.
fn medium_problem(random: &mut Random) -> Problem {
    let shape = Shape {
        primary: random.random_range(6..=10),
        secondary: random.random_range(0..=5),
        options: random.random_range(15..=26),
        width: random.random_range(2..=4),
        colours: random.random_range(0..=4),
        ..Shape::small(random)
    };
    shape.build(random)
}

fn any_problem(random: &mut Random) -> Problem {
    match random.random_range(0..6) {
        0 => random_problem(random),
        1 => medium_problem(random),
        2 => constraints(random),
        3 => margins(random),
        _ => symmetric_problem(random),
    }
}

fn by_links(problem: &Problem) -> Vec<Vec<usize>> {
    listed(&problem.query().engine(Engine::Links))
}

fn number(digits: &str) -> BigUint {
    digits.parse().unwrap()
}

#[test]
fn counts_agree_with_brute_force() {
    let random = &mut seeded(1);
    for round in 0..600 {
        let problem = [random_problem, symmetric_problem][round % 2](random);
        let (query, expected) = (problem.query(), brute_force(&problem).len());
        assert_eq!(query.count().unwrap(), expected.into());
        let limit = random.random_range(0..8);
        assert_eq!(
            query.count_up_to(limit).unwrap(),
            expected.min(limit).into()
        );
        let plain = query.engine([Engine::Links, Engine::Tuned][round / 2 % 2]);
        assert_eq!(plain.count().unwrap(), expected.into());
    }
}

#[test]
fn every_mixture_of_shortcuts_agrees_with_listing() {
    let (random, mut solvable) = (&mut seeded(2), 0);
    for round in 0..300 {
        let problem = any_problem(random);
        let (root, expected) = (problem.query().root().unwrap(), by_links(&problem).len());
        solvable += usize::from(expected > 1);
        for switches in (16..32).chain([0, 15, 47, DECOMPOSITION, 63]) {
            let memory = MEMORIES[(round + switches as usize) % 3];
            let counted = count(&root.matrix, &mut counter(shortcuts(switches), memory, 1));
            assert_eq!(
                counted.unwrap().total,
                expected.into(),
                "{round} {switches}"
            );
        }
    }
    assert!(solvable > 100, "only {solvable} problems had much to count");
}

#[test]
fn a_cache_that_outlives_its_problem_stays_right() {
    let (random, mut counter) = (&mut seeded(3), counter(shortcuts(30), MEMORIES[0], 1));
    for _ in 0..600 {
        let problem = symmetric_problem(random);
        let counted = count(&problem.query().root().unwrap().matrix, &mut counter);
        assert_eq!(counted.unwrap().total, by_links(&problem).len().into());
    }
}

fn by_frontier(problem: &Problem, bytes: usize, threads: usize) -> Option<BigUint> {
    let control = Control::default();
    let meter = &mut control.meter(Method::Frontier);
    let mut frontier = Frontier::plan(&problem.query().root()?.matrix, meter).unwrap()?;
    let allowance = Allowance {
        ticks: u64::MAX,
        bytes,
        threads,
    };
    assert!(frontier.advance(allowance, meter).unwrap());
    Some(frontier.total.clone())
}

#[test]
fn a_frontier_count_alone_agrees_with_listing() {
    let random = &mut seeded(4);
    for round in 0..900 {
        let problem = any_problem(random);
        let total = by_frontier(&problem, [1 << 28, 1 << 10, 0][round % 3], 1).unwrap_or_default();
        assert_eq!(total, by_links(&problem).len().into(), "{round}");
    }
}

#[test]
fn a_frontier_count_merges_twins_and_met_bounds() {
    let random = &mut seeded(8);
    for round in 0..1500 {
        let problem = margins(random);
        let total = by_frontier(&problem, [1 << 28, 0][round % 2], 1).unwrap_or_default();
        assert_eq!(total, by_links(&problem).len().into(), "{round}");
    }
}

#[test]
fn a_frontier_count_handles_long_keys_and_large_steps() {
    let random = &mut seeded(5);
    for _ in 0..20 {
        let shape = Shape {
            primary: 3,
            secondary: 60,
            options: 300,
            width: 14,
            colours: 5,
            bounds: 0,
            weights: random.random_range(0..=2) / 2 * 4,
            costs: false,
        };
        let problem = shape.build(random);
        assert_eq!(
            by_frontier(&problem, 1 << 28, 1),
            Some(by_links(&problem).len().into())
        );
    }
}

#[test]
fn a_large_frontier_count_is_exact_on_threads_and_short_of_memory() {
    let tilings = number("2444888770250892795802079170816");
    assert_eq!(by_frontier(&dominoes(16, 16), 1 << 30, 3), Some(tilings));
    let tilings = number("258584046368");
    assert_eq!(by_frontier(&dominoes(10, 10), 1 << 14, 2), Some(tilings));
}

#[test]
fn known_counts_need_no_hints() {
    let board = problem_of(&shuffled(dominoes(14, 14).matrix(), &mut seeded(6)));
    let cases = [
        (board, "112202208776036178000000"),
        (latin_squares(6), "812851200"),
        (triple_systems(13, 1), "1197504000"),
        (triple_systems(9, 2), "1929816"),
        (set_partitions(12), "4213597"),
        (tables(10, 5), "6736218287430460752"),
        (queens(10), "724"),
    ];
    for (problem, expected) in cases {
        for (threads, memory) in [(1, 1 << 30), (4, 1 << 26)] {
            let query = problem
                .query()
                .threads(threads)
                .memory(memory)
                .work_limit(200_000_000);
            assert_eq!(query.count().unwrap(), number(expected));
        }
    }
}

#[test]
fn counts_are_exact_at_any_length() {
    let (mut older, mut fibonacci) = (BigUint::ZERO, BigUint::from(1u8));
    for _ in 0..3000 {
        (older, fibonacci) = (fibonacci.clone(), older + fibonacci);
    }
    assert_eq!(dominoes(2, 3000).query().count().unwrap(), fibonacci);

    let mut free = Matrix::new(vec![Role::Primary { low: 0, high: 5000 }]);
    (0..5000).for_each(|_| free.push_option([Entry::plain(0)]));
    let subsets = problem_of(&free).query().count().unwrap();
    assert_eq!(subsets, BigUint::from(1u8) << 5000);
}

#[test]
fn a_limit_ends_a_count_that_would_not_end() {
    let problem = queens(24);
    assert_eq!(
        problem
            .query()
            .work_limit(20_000_000)
            .count_up_to(3u8)
            .unwrap(),
        3u8.into()
    );
    let (problem, limit) = (dominoes(12, 12), BigUint::from(10u8).pow(15));
    assert_eq!(
        problem
            .query()
            .work_limit(20_000_000)
            .count_up_to(limit.clone())
            .unwrap(),
        limit
    );
}

#[test]
fn a_stop_is_not_an_answer() {
    let problem = queens(24);
    let query = problem.query().time_limit(Duration::from_millis(20));
    assert_eq!(query.count().unwrap_err().reason, Stop::TimeLimit);
    assert_eq!(query.count_per_option(), Err(Stop::TimeLimit));
    assert_eq!(
        query.sample(1, 1).into_result().err(),
        Some(Stop::TimeLimit)
    );
}

#[test]
fn per_option_counts_agree_with_listing() {
    let random = &mut seeded(7);
    for round in 0..400 {
        let problem = any_problem(random);
        let (solutions, mut uses) = (
            by_links(&problem),
            vec![BigUint::ZERO; problem.option_count()],
        );
        for &option in solutions.iter().flatten() {
            uses[option] += 1u8;
        }
        let counts = problem.query().count_per_option().unwrap();
        assert_eq!(
            (counts.total(), counts.counts()),
            (&solutions.len().into(), &uses[..])
        );

        let root = problem.query().root().unwrap();
        let open: Vec<_> = root
            .options
            .iter()
            .map(|&option| uses[option as usize].clone())
            .collect();
        for switches in [0, FRONTIER, 24, SEARCH, 31, DECOMPOSITION] {
            let counter = &mut counter(shortcuts(switches), MEMORIES[round % 3], 1);
            assert_eq!(count_per_option(&root.matrix, counter).unwrap().1, open);
        }
    }
}

#[test]
fn the_options_of_each_item_share_out_a_huge_count() {
    for problem in [dominoes(12, 14), latin_squares(5)] {
        let counts = problem
            .query()
            .forbid([0])
            .unwrap()
            .count_per_option()
            .unwrap();
        for holders in problem.matrix().holders().iter() {
            let each = holders
                .iter()
                .map(|&option| &counts.counts()[option as usize]);
            assert_eq!(each.sum::<BigUint>(), *counts.total());
        }
        let with_one = problem.query().forbid([0]).unwrap().force([40]).unwrap();
        assert_eq!(counts.counts()[40], with_one.count().unwrap());
    }
}
