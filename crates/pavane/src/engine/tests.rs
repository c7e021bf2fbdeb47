//! Every listing engine against brute force, through the contract of [`Search`].

use std::ops::ControlFlow;

use rand::Rng;

use super::Search;
use crate::matrix::{Decision, Residual};
use crate::run::{Control, Settings, Step};
use crate::testing::{
    Random, Shape, brute_force, brute_force_under, listed, planted, queens, random_problem, seeded,
};
use crate::{Engine, Item, Problem, Vectors};

/// Each engine, and dancing links again with a tournament for all but the fewest items.
fn engines() -> [Settings; 4] {
    let settings = |engine, vectors| Settings {
        engine,
        vectors,
        ..Settings::default()
    };
    let mut with_tournament = settings(Engine::Links, Vectors::Best);
    with_tournament.tuning.most_items_scanned = 2;
    [
        with_tournament,
        settings(Engine::Links, Vectors::Best),
        settings(Engine::Tuned, Vectors::Best),
        settings(Engine::Tuned, Vectors::Portable),
    ]
}

fn assert_all_list(problem: &Problem, expected: &[Vec<usize>], seed: u64) {
    for Settings {
        engine,
        vectors,
        tuning,
        ..
    } in engines()
    {
        let query = problem
            .query()
            .engine(engine)
            .vectors(vectors)
            .tuning(tuning);
        let fits_a_byte = |item: Item| item.bounds().is_none_or(|own| *own.start() < 100);
        if problem.items().all(fits_a_byte) {
            assert_eq!(query.plan().engine(), engine);
        }
        assert_eq!(
            listed(&query),
            expected,
            "seed {seed}, {engine}, {vectors:?}"
        );
    }
}

#[test]
fn small_problems_match_brute_force() {
    for seed in 0..2000 {
        let problem = random_problem(&mut seeded(seed));
        assert_all_list(&problem, &brute_force(&problem), seed);
    }
}

#[test]
fn decisions_filter_the_solutions() {
    for seed in 0..1000 {
        let random = &mut seeded(seed);
        let problem = random_problem(random);
        let mut some = || {
            (0..problem.option_count())
                .filter(|_| random.random_ratio(1, 9))
                .collect()
        };
        let (forced, forbidden): (Vec<_>, Vec<_>) = (some(), some());
        let expected = brute_force_under(&problem, &forced, &forbidden);
        let query = problem
            .query()
            .force(forced)
            .unwrap()
            .forbid(forbidden)
            .unwrap();
        for engine in [Engine::Auto, Engine::Links, Engine::Tuned] {
            assert_eq!(
                listed(&query.clone().engine(engine)),
                expected,
                "seed {seed}, {engine}"
            );
        }
    }
}

/// Two items with `holders` options each, which meet on others with colours and bounds.
fn crowded(holders: usize, random: &mut Random) -> Problem {
    let mut builder = Problem::builder();
    builder.primary("left").unwrap();
    builder.primary("right").unwrap();
    builder.primary("once").unwrap();
    builder.bounded("some", 1..=2).unwrap();
    builder.secondary("paint").unwrap();
    for side in ["left", "right"].repeat(holders) {
        let extras = ["once", "some"].into_iter().filter(|_| random.random());
        let option = builder.option(extras.chain([side])).unwrap();
        match random.random_range(0..12) {
            0 => option,
            1 => option.item("paint").unwrap(),
            colour => option.coloured("paint", colour.to_string()).unwrap(),
        };
    }
    builder.build()
}

#[test]
fn items_across_word_and_byte_boundaries_match_brute_force() {
    for holders in [63, 64, 65, 127, 128, 129, 254, 255, 256, 257] {
        let problem = crowded(holders as usize, &mut seeded(holders));
        let expected = brute_force(&problem);
        assert!(expected.len() > 100);
        assert_all_list(&problem, &expected, holders);
    }
}

/// Lists a residual in slices. At each pause it may go on, shed its first alternative, or be
/// replaced by the pieces of its guiding path.
fn list_in_pieces(root: &Residual, settings: &Settings, random: &mut Random) -> Vec<Vec<usize>> {
    let start = |decisions: &[Decision]| {
        let options = |taken: bool| -> Vec<u32> {
            let wanted = decisions.iter().filter_map(|&decision| match decision {
                Decision::Take(option) | Decision::Try(option) => taken.then_some(option),
                Decision::Forbid(option) => (!taken).then_some(option),
            });
            wanted
                .map(|option| root.options.binary_search(&option).unwrap() as u32)
                .collect()
        };
        root.narrow(&options(true), &options(false))
            .map(|piece| super::start(&piece, &Control::start(settings.clone(), 0)))
    };
    let (mut solutions, mut pieces) = (Vec::new(), vec![Vec::new()]);
    while let Some(piece) = pieces.pop() {
        let Some(mut search): Option<Box<dyn Search>> = start(&piece) else {
            continue;
        };
        let mut keep = |options: &[u32]| {
            solutions.push(
                options
                    .iter()
                    .map(|&option| option as usize)
                    .collect::<Vec<_>>(),
            );
            ControlFlow::Continue(())
        };
        while search.advance(&mut (1 << random.random_range(0..16)), &mut keep) == Step::Paused {
            let Some(rest) = search.rest() else { break };
            let mut alternatives =
                rest.iter()
                    .enumerate()
                    .filter_map(|(depth, step)| match *step {
                        Decision::Try(option) => {
                            Some([&piece, &rest[..depth], &[Decision::Forbid(option)]].concat())
                        }
                        _ => None,
                    });
            match random.random_range(0..4) {
                0 => {
                    pieces.extend(alternatives.chain([[&piece[..], &rest].concat()]));
                    break;
                }
                1 => pieces.extend(alternatives.next().inspect(|_| search.shed())),
                _ => {}
            }
        }
    }
    for solution in solutions.iter_mut() {
        solution.sort_unstable();
    }
    solutions.sort_unstable();
    solutions
}

#[test]
fn a_guiding_path_is_exactly_what_is_left() {
    for seed in 0..600 {
        let random = &mut seeded(seed);
        let problem = match seed % 100 {
            0 => queens(9),
            1..10 => planted(
                Shape {
                    primary: 20,
                    options: 80,
                    width: 6,
                    ..Shape::small(random)
                },
                random,
            ),
            _ => random_problem(random),
        };
        let expected = listed(&problem.query().engine(Engine::Links));
        for settings in &engines()[..3] {
            let root = problem.query().root().unwrap();
            assert!(
                list_in_pieces(&root, settings, random) == expected,
                "seed {seed}, {settings:?}"
            );
        }
    }
}

#[test]
fn what_would_be_quadratic_on_bitsets_goes_to_links() {
    const SIZE: usize = 40_000;
    let wide = Problem::from_rows(2, vec![[0, 1]; SIZE]).unwrap();
    let deep = Problem::from_rows(SIZE, (0..SIZE).map(|item| [item])).unwrap();
    for (problem, solutions) in [(wide, SIZE), (deep, 1)] {
        let query = problem.query().engine(Engine::Tuned);
        assert_eq!(query.plan().engine(), Engine::Links);
        assert_eq!(listed(&query).len(), solutions);
    }
}
