//! Counts and samples.

use num_bigint::BigUint;
use rand::Rng;

use super::{Case, for_cases};
use crate::{Engine, Query, Solution, Stats};

#[test]
fn counting() {
    let methods = [
        "simplification",
        "listing",
        "counting search",
        "frontier",
        "tree decomposition",
    ];
    for_cases(
        2000,
        &methods,
        |Case {
             problem,
             query,
             solutions,
             random,
         }| {
            let mut uses = vec![BigUint::ZERO; problem.option_count()];
            for &option in solutions.iter().flatten() {
                uses[option] += 1u8;
            }
            assert_eq!(query.count_per_option().unwrap().counts(), uses);
            let limit = random.random_range(0..8);
            assert_eq!(
                query.count_up_to(limit),
                Ok(solutions.len().min(limit).into())
            );
            assert_eq!(query.count(), Ok(solutions.len().into()));
        },
    );
}

#[test]
fn sampling() {
    for_cases(
        1500,
        &["frontier", "counting search", "tree decomposition"],
        |Case {
             query, solutions, ..
         }| {
            let draw = |query: &Query| -> Vec<Solution> {
                let samples = query.sample(5, 1).found().into_iter().flatten();
                samples.map(Result::unwrap).collect()
            };
            let samples = draw(&query.clone().engine(Engine::Links));
            assert_eq!(samples.len(), if solutions.is_empty() { 0 } else { 5 });
            assert!(
                samples
                    .iter()
                    .all(|one| solutions.contains(&one.options().into()))
            );
            assert_eq!(draw(&query), samples);
        },
    );
}

#[test]
fn an_estimate_says_when_a_count_is_far_quicker() {
    let is_quicker = |query: Query| {
        query
            .estimate(1, Some(50))
            .unwrap()
            .count_may_be_far_quicker()
    };
    let board = crate::testing::structured::dominoes(12, 12);
    assert!(is_quicker(board.query()));
    assert!(!is_quicker(board.query().engine(Engine::Tuned)));
    assert!(!is_quicker(crate::testing::queens(15).query()));
}

#[test]
fn the_report_repeats_and_says_nothing_of_an_answer_after_a_stop() {
    let problem = crate::testing::structured::dominoes(14, 14);
    let report = |limit| {
        let stats = Stats::new();
        let count = problem.query().stats(&stats).work_limit(limit).count();
        (count.is_ok(), stats.answered_by(), stats.methods())
    };
    let (finished, answered_by, methods) = report(u64::MAX);
    assert_eq!(
        (finished, answered_by, methods[0].0),
        (true, Some("frontier"), "frontier")
    );
    assert!(
        methods
            .iter()
            .any(|&(name, ticks)| name == "counting search" && ticks > 0)
    );
    assert_eq!(report(u64::MAX).2, methods);
    let (finished, answered_by, _) = report(methods[0].1 / 4);
    assert_eq!((finished, answered_by), (false, None));
}
