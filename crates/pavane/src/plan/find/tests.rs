//! Each method alone, and all of them together, against brute force and dancing links.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::portfolio::Portfolio;
use crate::find::{Reinforcement, suits_beliefs};
use crate::run::{Control, Method, Stats, Step, Turns};
use crate::testing::hard::{few_options, langford, mutilated, small, sudoku, transversals};
use crate::testing::{Shape, brute_force, brute_force_under, listed, queens, seeded};
use crate::{Cancel, Engine, Outcome, Problem, Stop, Uniqueness};

const SEARCHES: [Method; 3] = [Method::Beliefs, Method::Conflicts, Method::Learning];

/// Every solution that one method shows before it says that there are no more.
fn shown_by(method: Method, problem: &Problem, seed: u64) -> Option<Vec<Vec<usize>>> {
    let root = problem.query().root()?;
    if method == Method::Beliefs && !suits_beliefs(&root.matrix) {
        return None;
    }
    let (mut shown, control) = (BTreeSet::new(), Control::default());
    let (mut portfolio, mut turns) = (Portfolio::new(&root.matrix, seed, &control), Turns::new());
    portfolio.enter(&mut turns);
    let mut visit = |chosen: &[u32]| {
        let original = |&option: &u32| root.options[option as usize] as usize;
        shown.insert(Vec::from_iter(BTreeSet::from_iter(
            chosen.iter().map(original),
        )));
        ControlFlow::Continue(())
    };
    let mut turn = || portfolio.take_turn(method, 100_000, &mut turns, &mut visit);
    while turn() == Ok(Step::Paused) {}
    Some(shown.into_iter().collect())
}

#[test]
fn each_method_shows_just_the_solutions_of_small_problems() {
    for seed in 0..1500 {
        let problem = small(&mut seeded(seed));
        let expected = brute_force(&problem);
        for method in SEARCHES {
            if let Some(shown) = shown_by(method, &problem, seed) {
                assert_eq!(shown, expected, "{method:?}, seed {seed}");
            }
        }
    }
}

#[test]
fn each_method_agrees_with_links_through_many_restarts() {
    let wide = |seed| Shape {
        primary: 3,
        secondary: 3,
        options: 45,
        width: 6,
        colours: seed as usize % 3,
        bounds: seed as u32 % 2 * 2,
        costs: false,
    };
    let random = (0..6).map(|seed| wide(seed).build(&mut seeded(seed)));
    let known = [
        queens(8),
        langford(6),
        langford(7),
        transversals(8),
        mutilated(6),
    ];
    for (problem, seed) in known.into_iter().chain(random).zip(0..) {
        let expected = listed(&problem.query().engine(Engine::Links));
        for method in SEARCHES {
            if let Some(shown) = shown_by(method, &problem, seed) {
                assert_eq!(shown, expected, "{method:?}, problem {seed}");
            }
        }
    }
}

#[test]
fn reinforcement_shows_only_solutions() {
    for (kept, seed) in [(0.3, 3), (0.45, 1), (0.45, 2)] {
        let (problem, forced) = sudoku(4, kept, &mut seeded(seed));
        let root = problem.query().force(forced).unwrap().root().unwrap();
        let mut verify = |chosen: &[u32]| {
            let original = chosen.iter().map(|&option| root.options[option as usize]);
            let options = original.chain(root.taken.iter().copied());
            assert_eq!(
                problem.verify(&Vec::from_iter(options.map(|n| n as usize))),
                Ok(())
            );
            ControlFlow::Break(())
        };
        let step = Reinforcement::new(&root.matrix, seeded(0)).advance(&mut (1 << 27), &mut verify);
        assert_eq!(step, Step::Broken);
    }
}

#[test]
fn solve_and_unique_match_brute_force() {
    for seed in 0..2000 {
        let random = &mut seeded(seed);
        let problem = small(random);
        let (forced, forbidden) = (few_options(&problem, random), few_options(&problem, random));
        let expected = brute_force_under(&problem, &forced, &forbidden);

        let engine = [Engine::Auto, Engine::Links, Engine::Tuned][seed as usize % 3];
        let query = problem.query().engine(engine).force(forced).unwrap();
        let query = query.forbid(forbidden).unwrap();
        let found = match query.unique().into_result().unwrap() {
            None => vec![],
            Some(Uniqueness::Unique(only)) => vec![only],
            Some(Uniqueness::Several(first, second)) => {
                assert_ne!(first, second);
                vec![first, second]
            }
        };
        assert_eq!(found.len(), expected.len().min(2), "seed {seed}");
        let solved = query.solve().found();
        assert_eq!(solved.is_some(), !expected.is_empty(), "seed {seed}");
        for solution in found.iter().chain(&solved) {
            assert!(expected.contains(&solution.options().into()), "seed {seed}");
        }
    }
}

#[test]
fn a_large_sudoku_is_solved_the_same_way_every_time() {
    let (problem, givens) = sudoku(5, 0.42, &mut seeded(1));
    let query = problem.query().force(givens).unwrap();
    let solution = query.solve().found().unwrap();
    assert_eq!(query.solve(), Outcome::Found(solution));
    let several = query.threads(3).unique();
    assert!(matches!(several, Outcome::Found(Uniqueness::Several(..))));
}

#[test]
fn threads_agree_on_a_problem_with_one_solution_and_with_none() {
    let problem = queens(10);
    let mut solutions = listed(&problem.query());
    // Forbid options until one solution is left, which leaves much of the tree.
    let (last, mut forbidden) = (solutions.pop().unwrap(), Vec::new());
    for solution in solutions {
        if !solution.iter().any(|option| forbidden.contains(option)) {
            forbidden.extend(solution.iter().rfind(|option| !last.contains(option)));
        }
    }
    for threads in [1, 2, 5] {
        let query = problem.query().threads(threads);
        let query = query.forbid(forbidden.iter().copied()).unwrap();
        let Outcome::Found(Uniqueness::Unique(only)) = query.unique() else {
            panic!("not unique on {threads} threads");
        };
        assert_eq!(only.options(), last);
        assert_eq!(
            query.forbid([last[0]]).unwrap().solve(),
            Outcome::Impossible
        );
    }
}

#[test]
fn proofs_end_hopeless_searches() {
    for problem in [mutilated(30), langford(30), transversals(32)] {
        let stats = Stats::new();
        let query = problem.query().stats(&stats).work_limit(100_000_000);
        assert_eq!(
            (query.solve(), stats.answered_by()),
            (Outcome::Impossible, Some("proofs"))
        );
    }
}

#[test]
fn a_stop_never_reads_as_impossible() {
    let (problem, givens) = sudoku(7, 0.5, &mut seeded(1));
    let query = problem.query().force(givens).unwrap();
    for (milliseconds, threads) in [(0, 1), (3, 1), (20, 1), (40, 3)] {
        let query = query.clone().threads(threads);
        let outcome = query
            .time_limit(Duration::from_millis(milliseconds))
            .solve();
        assert_eq!(outcome, Outcome::Stopped(Stop::TimeLimit));
    }
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(
        query.cancel(&cancel).unique(),
        Outcome::Stopped(Stop::Cancelled)
    );
}
