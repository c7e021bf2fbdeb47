//! The lattice against brute force and dancing links, and on problems that only it can finish.

use rand::Rng;

use super::{Corner, LatticeSearch};
use crate::testing::hard::{small, sums};
use crate::testing::{brute_force, listed, seeded};
use crate::{Engine, Problem, Stats};

/// Every solution in sorted order, unless it gives up.
fn corners(problem: &Problem) -> Option<Vec<Vec<usize>>> {
    let root = problem.query().root().unwrap();
    let (mut search, mut solutions) = (LatticeSearch::new(&root.matrix), Vec::new());
    loop {
        match search.advance(&mut 1000) {
            None => {}
            Some(Corner::Solution(options)) => {
                let options = root.complete(&options).into_iter();
                solutions.push(Vec::from_iter(options.map(|option| option as usize)));
            }
            Some(Corner::NoMore) => break,
            Some(Corner::GivenUp) => return None,
        }
    }
    solutions.sort();
    Some(solutions)
}

#[test]
fn it_agrees_with_brute_force() {
    let (mut cases, mut finished) = (0, 0);
    for seed in 0..3000 {
        let problem = small(&mut seeded(seed));
        if problem.features().colours {
            continue;
        }
        cases += 1;
        if let Some(solutions) = corners(&problem) {
            assert_eq!(solutions, brute_force(&problem), "seed {seed}");
            finished += 1;
        }
    }
    assert!(
        finished > 1000 && 20 * finished > 19 * cases,
        "{finished} of {cases}"
    );
}

#[test]
fn it_agrees_with_links_on_sums_of_any_size() {
    let mut finished = 0;
    for seed in 0..300 {
        let random = &mut seeded(seed);
        let most = [2, 5, 100, 100_000, 200_000_000][seed as usize % 5];
        let (items, play) = (random.random_range(1..=4), random.random_range(0..=1) * 2);
        let problem = sums(items, 16, most, play, random);
        if let Some(solutions) = corners(&problem) {
            let expected = listed(&problem.query().engine(Engine::Links));
            assert_eq!(solutions, expected, "seed {seed}");
            finished += 1;
        }
    }
    assert!(finished > 270, "{finished}");
}

#[test]
fn a_narrow_range_of_large_weights_is_as_easy_as_an_exact_sum() {
    for seed in 0..4 {
        let problem = sums(2, 40, 1_000_000, 2, &mut seeded(seed));
        let solutions = corners(&problem).unwrap();
        assert!(!solutions.is_empty() && solutions.iter().all(|own| problem.verify(own).is_ok()));
    }
}

/// Backtracking would take days on these, and the work limit is a fraction of a second.
#[test]
fn it_finds_lists_and_counts_a_market_split() {
    for (seed, threads) in [(1, 1), (2, 3)] {
        let (problem, stats) = (sums(7, 50, 99, 0, &mut seeded(seed)), Stats::new());
        let query = problem.query().threads(threads).work_limit(1 << 31);
        let found = query.clone().stats(&stats).solve().found().unwrap();
        assert_eq!(stats.answered_by(), Some("lattice reduction"));
        assert_eq!(listed(&query), [found.options()]);
        assert_eq!(query.count().unwrap(), 1u32.into());
        assert_eq!(query.clone().job().tally().unwrap(), 1);
        let counts = query.count_per_option().unwrap();
        assert_eq!(Vec::from_iter(counts.forced()), found.options());
        let costly = problem.clone().with_costs(1..);
        assert_eq!(query.about(&costly).cheapest(2).unwrap().len(), 1);
        let without = query.forbid([found.options()[0]]).unwrap();
        assert_eq!(without.solve().into_result(), Ok(None));
    }
}
