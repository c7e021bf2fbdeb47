//! Each method alone, and all of them together, against brute force and dancing links.

use std::collections::BTreeSet;
use std::time::Duration;

use rand::Rng;

use super::Goal;
use super::portfolio::{Portfolio, Report};
use crate::find::{Finding, Reinforcement, Verdict};
use crate::list::Root;
use crate::run::{Method, Stats, Tuning};
use crate::testing::hard::{
    colourings, constraints, few_options, langford, mutilated, small, sudoku, transversals,
};
use crate::testing::structured::{symmetric_problem, triple_systems};
use crate::testing::{Shape, brute_force, brute_force_under, listed, queens, seeded};
use crate::{Cancel, Engine, Outcome, Problem, Stop, Uniqueness};

/// The methods that always come to a verdict, each with any that helps it.
const COMPLETE: [&[Method]; 6] = [
    &[Method::Beliefs],
    &[Method::Conflicts],
    &[Method::Learning],
    &[Method::Learning, Method::Symmetry],
    &[Method::CountingSearch],
    &[Method::LinearPrograms],
];

/// Holds the first report of each method to the problem's sorted solutions.
fn check_each_method(problem: &Problem, solutions: &[Vec<usize>], seed: u64) {
    let mut tuning = Tuning::USUAL;
    // The symmetries come before any learning, and every other search hands its endings on.
    tuning.search.share_of_symmetry = 1e9;
    tuning.search.least_item_size = seed as usize % 2 * 1000;
    let query = problem.query().tuning(tuning);
    let Some(root) = query.root() else { return };
    let (root, goal) = (Root::new(root, &query.control()), Goal::of_whole(None));
    let local = (!solutions.is_empty() && problem.option_count() < 100)
        .then_some(&[Method::LocalSearch][..]);
    for methods in COMPLETE.into_iter().chain(local) {
        let Some(mut portfolio) = Portfolio::new(&root, 0, goal).keeping(methods) else {
            continue;
        };
        let mut reports = std::iter::repeat_with(|| portfolio.take_turn().unwrap().1).flatten();
        let mut report = reports.next().unwrap();
        if let Report::Total(total) = report {
            assert_eq!(total, solutions.len() as u64, "{methods:?}, seed {seed}");
            report = if total > 0 {
                reports.next().unwrap()
            } else {
                continue;
            };
        }
        let Report::Solution(mut options) = report else {
            panic!("two totals from {methods:?}, seed {seed}");
        };
        options.sort_unstable();
        let options = Vec::from_iter(options.iter().map(|&option| option as usize));
        assert!(solutions.contains(&options), "{methods:?}, seed {seed}");
    }
}

#[test]
fn each_method_agrees_with_brute_force() {
    for seed in 0..1500 {
        let problem = [small, symmetric_problem][usize::from(seed % 3 == 0)](&mut seeded(seed));
        check_each_method(&problem, &brute_force(&problem), seed);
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
        weights: u32::from(seed % 5 == 4) * 4,
        costs: false,
    };
    let random = (0..30).flat_map(|seed| {
        let random = &mut seeded(seed);
        [
            wide(seed).build(random),
            colourings(30, 63, 3, random),
            constraints(12, 24, random),
        ]
    });
    let known = [
        queens(8),
        langford(6),
        langford(7),
        transversals(8),
        mutilated(6),
        triple_systems(7, 2),
        triple_systems(8, 1),
    ];
    let mut impossible = 0;
    for (problem, seed) in known.into_iter().chain(random).zip(0..) {
        let solutions = listed(&problem.query().engine(Engine::Links));
        impossible += usize::from(solutions.is_empty());
        check_each_method(&problem, &solutions, seed);
    }
    assert!((20..77).contains(&impossible), "{impossible}");
}

#[test]
fn symmetry_shortens_a_refutation() {
    let problem = colourings(11, 55, 10, &mut seeded(1));
    let query = problem.query();
    let (root, goal) = (
        Root::new(query.root().unwrap(), &query.control()),
        Goal::of_whole(None),
    );
    let mut portfolio = Portfolio::new(&root, 0, goal).keeping(COMPLETE[3]).unwrap();
    let mut plain = Portfolio::new(&root, 0, goal).keeping(COMPLETE[2]).unwrap();
    let report = std::iter::repeat_with(|| portfolio.take_turn().unwrap().1)
        .flatten()
        .next();
    assert_eq!(report, Some(Report::Total(0)));
    while plain.work() < 2 * portfolio.work() {
        assert_eq!(plain.take_turn().unwrap().1, None);
    }
}

/// A plain listing has no solution of this problem after far more work.
#[test]
fn every_question_gets_the_first_solutions_of_a_hard_problem() {
    let problem = queens(90);
    let query = problem.query().work_limit(100_000_000);
    assert!(
        query
            .clone()
            .engine(Engine::Tuned)
            .solve()
            .into_result()
            .is_err()
    );
    let first: BTreeSet<_> = query.solutions().take(20).map(Result::unwrap).collect();
    assert_eq!(first.len(), 20);
    assert!(
        first
            .iter()
            .all(|one| problem.verify(one.options()).is_ok())
    );
    assert_eq!(query.clone().job().limit(5u8).tally().unwrap(), 5);
    assert_eq!(query.clone().job().limit(3000u32).tally().unwrap(), 3000);
    assert_eq!(query.count_up_to(2u8), Ok(2u8.into()));
}

#[test]
fn every_question_gets_a_refutation_that_has_to_be_learnt() {
    let problem = colourings(200, 500, 3, &mut seeded(1));
    let (stats, query) = (Stats::new(), problem.query().work_limit(200_000_000));
    let query = query.stats(&stats);
    assert_eq!(
        (query.solve(), stats.answered_by()),
        (Outcome::Impossible, Some("clause learning"))
    );
    assert_eq!(query.count(), Ok(0u8.into()));
    assert_eq!(query.solutions().next(), None);
    let longer = query.clone().work_limit(500_000_000);
    assert!(matches!(longer.sample(1, 1), Outcome::Impossible));
    assert_eq!(longer.job().tally().unwrap(), 0);
}

/// Random options around one solution give clauses that look good, and rule out little.
#[test]
fn learning_adds_only_a_part_to_a_listing_that_an_engine_ends() {
    const ITEMS: usize = 400;
    let (mut by_plan, mut by_engine) = (0, 0);
    for seed in 0..4 {
        let random = &mut seeded(seed);
        let planted = (0..ITEMS).step_by(4).map(|i| Vec::from_iter(i..i + 4));
        let others = (0..630).map(|_| rand::seq::index::sample(random, ITEMS, 4).into_vec());
        let problem = Problem::from_rows(ITEMS, Vec::from_iter(planted.chain(others))).unwrap();
        let [planned, plain] = [Engine::Auto, Engine::Tuned].map(|engine| {
            let stats = Stats::new();
            let query = problem.query().engine(engine).threads(1).stats(&stats);
            (query.job().tally().unwrap(), stats.work())
        });
        assert_eq!(planned.0, plain.0);
        (by_plan, by_engine) = (by_plan + planned.1, by_engine + plain.1);
    }
    assert!(by_plan < 2 * by_engine, "{by_plan} against {by_engine}");
}

#[test]
fn forced_options_cost_a_steered_walk_nothing() {
    let ring = (0..4000).map(|cell| [cell, (cell + 1) % 4000]);
    let problem = Problem::from_rows(4000, Vec::from_iter(ring)).unwrap();
    let query = problem.query().seed(1).work_limit(20_000_000);
    assert_eq!(query.job().tally().unwrap(), 2);
}

#[test]
fn seeds_vary_the_first_solution_and_keep_the_rest() {
    let random = &mut seeded(0);
    for problem in [
        queens(8),
        colourings(12, 15, 3, random),
        constraints(9, 9, random),
    ] {
        let solutions = listed(&problem.query().engine(Engine::Links));
        let (mut solved, mut first) = (BTreeSet::new(), BTreeSet::new());
        for seed in 0..20 {
            let engine = [Engine::Auto, Engine::Links][random.random_range(0..2)];
            let query = problem.query().engine(engine).seed(seed);
            assert_eq!(query.solve(), query.solve());
            assert_eq!(listed(&query), solutions);
            solved.extend(query.solve().found());
            first.extend(query.solutions().next().map(Result::unwrap));
        }
        assert!(
            solved.len() >= 8 && first.len() >= 8,
            "{} of {}",
            solved.len(),
            solutions.len()
        );
    }
}

#[test]
fn reinforcement_shows_only_solutions() {
    for (kept, seed) in [(0.3, 3), (0.45, 1), (0.45, 2)] {
        let (problem, forced) = sudoku(4, kept, &mut seeded(seed));
        let root = problem.query().force(forced).unwrap().root().unwrap();
        let verdict = Reinforcement::new(&root.matrix, seeded(0)).advance(&mut (1 << 27));
        let Some(Verdict::Solution(chosen)) = verdict else {
            panic!("no solution with seed {seed}");
        };
        let options = root
            .complete(&chosen)
            .into_iter()
            .map(|option| option as usize);
        assert_eq!(problem.verify(&Vec::from_iter(options)), Ok(()));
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

#[test]
fn samples_from_a_list_are_uniform_and_the_same_under_any_threads_and_engine() {
    let (problem, mut tuning) = (queens(8), Tuning::USUAL);
    (tuning.counting.trial, tuning.counting.trial_per_size) = (0, 0);
    (tuning.counting.test_listing, tuning.counting.low_estimate) = (0, 0.0);
    let (stats, query) = (Stats::new(), problem.query().tuning(tuning));
    let draw = |query: crate::Query| -> Vec<_> {
        let samples = query.sample(9200, 1).found().unwrap();
        samples.map(Result::unwrap).collect()
    };
    let samples = draw(query.clone().stats(&stats));
    assert!(stats.methods().iter().all(|&(name, _)| name != "unranking"));
    assert_eq!(
        draw(query.threads(3).engine(Engine::Links).seed(5)),
        samples
    );
    let times = itertools::Itertools::counts(samples.iter());
    assert_eq!(times.len(), 92);
    assert!(
        times.values().all(|times| (60..145).contains(times)),
        "{times:?}"
    );
}
