//! Walks that change between an engine and clause learning, and are steered, split and restarted.

use std::ops::ControlFlow;
use std::sync::Arc;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::{ENGINES, busy, sorted};
use crate::list::{Orbits, Root, Walk};
use crate::run::{Method, Step};
use crate::testing::hard::{colourings, constraints, few_options, small};
use crate::testing::structured::symmetric_problem;
use crate::testing::{Random, brute_force_under, listed, seeded};
use crate::{Engine, Query};

/// Lists the query in slices of up to `ticks`, and returns how many solutions came by learning.
fn check(query: &Query, solutions: &[Vec<usize>], ticks: u64, random: &mut Random) -> usize {
    let (Some(residual), control) = (query.root(), query.control()) else {
        return 0;
    };
    let (mut root, meter) = (
        Root::new(residual, &control),
        &mut control.meter(Method::Learning),
    );
    if random.random() {
        root.orbits = Orbits::find(&root.residual, 1 << 20, meter)
            .unwrap()
            .map(Arc::new);
    }
    let (mut walk, mut waiting) = (Walk::new(&root), vec![root.pieces()]);
    let (mut found, mut learnt, mut is_learning) = (Vec::new(), 0, false);
    while let Some(pieces) = waiting.pop() {
        walk.start(pieces);
        loop {
            let step = walk.advance(&mut random.random_range(1..ticks), &mut |chosen| {
                learnt += usize::from(is_learning);
                found.push(Vec::from_iter(chosen.iter().map(|&option| option as usize)));
                if found.len() % 7 == 0 {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            match (step, random.random_range(0..12)) {
                (Step::Exhausted, _) => break,
                (Step::Broken, _) => {}
                (_, 0 | 1) => is_learning = walk.use_learning(meter).is_ok(),
                (_, 2) => (is_learning, ()) = (false, walk.use_engine()),
                (_, 3) => waiting.extend(walk.split_at_any_cost()),
                (_, 4) if root.orbits.is_none() => {
                    waiting.push(walk.rest().collect());
                    break;
                }
                (_, 5) if !solutions.is_empty() => {
                    let solution = solutions.choose(random).unwrap().iter();
                    walk.steer(solution.map(|&option| option as u32).collect());
                }
                _ => {}
            }
        }
    }
    assert!(sorted(found) == solutions);
    learnt
}

#[test]
fn small_problems_match_brute_force() {
    let mut learnt = 0;
    for seed in 0..3000 {
        println!("seed {seed}");
        let random = &mut seeded(seed);
        let problem = [small, symmetric_problem][seed as usize % 2](random);
        let (forced, forbidden) = (few_options(&problem, random), few_options(&problem, random));
        let solutions = brute_force_under(&problem, &forced, &forbidden);
        let query = problem.query().engine(ENGINES[seed as usize % 3]);
        learnt += check(
            &query.force(forced).unwrap().forbid(forbidden).unwrap(),
            &solutions,
            60,
            random,
        );
    }
    assert!(learnt > 3000, "{learnt}");
}

#[test]
fn larger_problems_match_links() {
    let mut learnt = 0;
    for seed in 0..40 {
        println!("seed {seed}");
        let random = &mut seeded(seed);
        let problem = match seed {
            0 => busy(1).0,
            _ if seed % 2 == 0 => colourings(30, 58, 3, random),
            _ => constraints(14, 18, random),
        };
        let solutions = listed(&problem.query().engine(Engine::Links));
        learnt += check(&problem.query(), &solutions, 8000, random);
    }
    assert!(learnt > 10_000, "{learnt}");
}

#[test]
fn a_walk_that_is_steered_gives_that_solution_first() {
    for seed in 0..40 {
        let random = &mut seeded(seed);
        let problem = colourings(16, 26, 3, random);
        let (query, mut first) = (problem.query(), Vec::new());
        let (solutions, control) = (listed(&query), query.control());
        let mut root = Root::new(query.root().unwrap(), &control);
        let orbits = Orbits::find(
            &root.residual,
            1 << 20,
            &mut control.meter(Method::Symmetry),
        );
        root.orbits = orbits.unwrap().filter(|_| seed % 2 == 0).map(Arc::new);
        let Some(solution) = solutions.choose(random) else {
            continue;
        };
        let (mut walk, hint) = (
            Walk::new(&root),
            Vec::from_iter(solution.iter().map(|&it| it as u32)),
        );
        walk.start(root.pieces());
        assert!(walk.steer(hint.clone()), "seed {seed}");
        // Under symmetry, it is among the images of the first.
        let images = if root.orbits.is_some() { 1000 } else { 1 };
        while walk.advance(&mut 1000, &mut |chosen| {
            first.push(Vec::from_iter(chosen.iter().map(|&option| option as usize)));
            ControlFlow::Continue(())
        }) == Step::Paused
        {}
        first.truncate(images);
        assert!(sorted(first).contains(solution), "seed {seed}");
        assert!(!walk.steer(hint), "seed {seed}");
    }
}
