//! Every question against brute force, under random tuning constants. With the real ones a small
//! problem ends in the head start, so each test also checks which methods gave its answers.

mod cheapest;
mod counting;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use rand::Rng;

use crate::run::Tuning;
use crate::testing::hard::{few_options, sums, tight};
use crate::testing::structured::symmetric_problem;
use crate::testing::{Random, Shape, brute_force_under, listed, planted, random_problem, seeded};
use crate::{Engine, Problem, Query, Stats, Uniqueness};

/// A question's inputs, and its solutions in sorted order.
struct Case<'a> {
    problem: &'a Problem,
    query: Query<'a>,
    solutions: Vec<Vec<usize>>,
    random: &'a mut Random,
}

fn any_problem(random: &mut Random) -> Problem {
    match random.random_range(0..5) {
        4 => {
            let (items, play) = (random.random_range(1..=3), random.random_range(0..=1));
            sums(items, 10, 6, play, random)
        }
        0 => random_problem(random),
        1 => tight(random),
        2 => symmetric_problem(random),
        _ => {
            let shape = Shape {
                primary: random.random_range(6..=9),
                options: random.random_range(10..=17),
                ..Shape::small(random)
            };
            planted(shape, random)
        }
    }
}

/// Runs `check` on seeded cases, and asserts that each of `methods` answered in ten or more.
fn for_cases(seeds: u64, methods: &[&str], check: impl Fn(Case)) {
    let mut answers = BTreeMap::new();
    for seed in 0..seeds {
        let (random, stats) = (&mut seeded(seed), Stats::new());
        let problem = &any_problem(random);
        let (forced, forbidden) = (few_options(problem, random), few_options(problem, random));
        let solutions = brute_force_under(problem, &forced, &forbidden);
        let query = problem
            .query()
            .force(forced)
            .unwrap()
            .forbid(forbidden)
            .unwrap();
        assert_eq!(listed(&query.clone().engine(Engine::Links)), solutions);

        let threads = if seed % 4 == 0 { 3 } else { 1 };
        let query = query
            .tuning(Tuning::random(random))
            .threads(threads)
            .stats(&stats);
        // A failing test shows what it has printed, so the last seed is the one at fault.
        println!("seed {seed}");
        check(Case {
            problem,
            query,
            solutions,
            random,
        });
        *answers.entry(stats.answered_by()).or_insert(0) += 1;
    }
    for &method in methods {
        assert!(
            answers.get(&Some(method)) >= Some(&10),
            "{method}: {answers:?}"
        );
    }
}

#[test]
fn finding() {
    let methods = [
        "simplification",
        "listing",
        "belief propagation",
        "conflict weighting",
        "clause learning",
        "local search",
        "counting search",
        "reinforcement",
        "proofs",
        "tabu search",
        "lattice reduction",
    ];
    for_cases(
        10_000,
        &methods,
        |Case {
             query,
             solutions,
             random,
             ..
         }| {
            let wanted = random.random_range(1..=2);
            let found = match wanted {
                1 => Vec::from_iter(query.solve().into_result().unwrap()),
                _ => match query.unique().into_result().unwrap() {
                    None => vec![],
                    Some(Uniqueness::Unique(only)) => vec![only],
                    Some(Uniqueness::Several(first, second)) => vec![first, second],
                },
            };
            assert_eq!(found.len(), solutions.len().min(wanted));
            assert!(found.len() < 2 || found[0] != found[1]);
            assert!(
                found
                    .iter()
                    .all(|one| solutions.contains(&one.options().into()))
            );
        },
    );
}

#[test]
fn listing() {
    for_cases(
        1000,
        &["listing", "simplification", "clause learning"],
        |Case {
             query, solutions, ..
         }| {
            assert_eq!(listed(&query), solutions);
            let found = query.fold(Vec::new, |found, options| {
                found.push(options.to_vec());
                ControlFlow::Continue(())
            });
            let mut found = found.unwrap().concat();
            found.iter_mut().for_each(|options| options.sort());
            found.sort();
            assert_eq!(found, solutions);
        },
    );
}

#[test]
fn explaining() {
    for_cases(
        1500,
        &["proofs", "shrinking"],
        |Case {
             query, solutions, ..
         }| {
            assert_eq!(query.explain().unwrap().is_some(), solutions.is_empty());
        },
    );
}

#[test]
fn looking_at_a_query_leaves_its_report_alone() {
    let (problem, stats) = (crate::testing::queens(6), Stats::new());
    let query = problem.query().stats(&stats);
    assert!(query.solve().found().is_some());
    assert_eq!(
        (query.thread_count(), query.plan().engine()),
        (1, Engine::Tuned)
    );
    assert_eq!(stats.answered_by(), Some("listing"));
}
