//! Each tactic on its own, on each back end, against dancing links.

use std::ops::ControlFlow;

use rand::Rng;

use super::policy::{Policy, Tactic};
use super::simd::{Portable, Simd};
use super::{Size, Tuned};
use crate::engine::Search;
use crate::engine::links::Links;
use crate::matrix::Residual;
use crate::run::Step;
use crate::testing::{Shape, planted, queens, seeded};
use crate::{Builder, Problem};

const TACTICS: [Option<Tactic>; 4] = [
    None,
    Some(Tactic::Stay),
    Some(Tactic::Cut),
    Some(Tactic::BreadthFirst),
];

/// The solutions in the order they came, and the ticks that they took.
fn transcript(mut search: impl Search) -> (Vec<Vec<u32>>, u64) {
    let (mut solutions, mut budget) = (Vec::new(), u64::MAX);
    let step = search.advance(&mut budget, &mut |options| {
        solutions.push(options.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(step, Step::Exhausted);
    (solutions, u64::MAX - budget)
}

fn sorted(mut solutions: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    for solution in solutions.iter_mut() {
        solution.sort_unstable();
    }
    solutions.sort_unstable();
    solutions
}

fn tuned<S: Simd>(simd: S, residual: &Residual, tactic: Option<Tactic>) -> Tuned<S> {
    let size = Size::of(&residual.matrix, usize::MAX).unwrap();
    Tuned {
        policy: Policy::new(tactic),
        ..Tuned::new(simd, residual, &size)
    }
}

/// Returns the number of solutions.
fn check(problem: &Problem, name: impl std::fmt::Display) -> usize {
    let residual = problem.query().root().unwrap();
    let expected = sorted(transcript(Links::new(&residual, usize::MAX, ())).0);
    for tactic in TACTICS {
        let portable = transcript(tuned(Portable, &residual, tactic));
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::simd::Avx2::detect() {
            assert!(
                transcript(tuned(avx2, &residual, tactic)) == portable,
                "{name}, {tactic:?}"
            );
        }
        assert!(sorted(portable.0) == expected, "{name}, {tactic:?}");
        let (mut search, mut found) = (tuned(Portable, &residual, tactic), 0);
        while search.tally(&mut 500, &mut found) == Step::Paused {}
        assert_eq!(found, expected.len() as u64, "{name}, {tactic:?}");
    }
    expected.len()
}

#[test]
fn small_problems() {
    for seed in 0..1000 {
        let random = &mut seeded(seed);
        let shape = Shape {
            weights: 0,
            ..Shape::small(random)
        };
        check(&shape.build(random), seed);
    }
}

#[test]
fn frames_of_every_size() {
    for items in [15, 31, 32, 33, 63, 64, 65, 96, 127, 128, 129, 200] {
        for options in [63, 64, 65, 127, 128, 129, 253, 254, 255, 256, 257] {
            let random = &mut seeded((items * options) as u64);
            let shape = Shape {
                primary: items,
                secondary: random.random_range(0..=1) * 6,
                options,
                width: items.div_ceil(3),
                colours: random.random_range(0..=2),
                bounds: random.random_range(0..=1) * 2,
                weights: 0,
                costs: false,
            };
            assert!(check(&planted(shape, random), format!("{items} × {options}")) > 0);
        }
    }
}

#[test]
fn a_search_long_enough_to_learn_from() {
    assert_eq!(check(&queens(10), "queens"), 724);
}

#[test]
fn a_breadth_first_search_that_gives_up_loses_nothing() {
    let rows = (0..30).map(|option| [option / 2]);
    assert_eq!(
        check(&Problem::from_rows(15, rows).unwrap(), "pairs"),
        1 << 15
    );
}

#[test]
fn bounds_at_the_edge_of_a_byte() {
    let problem = |low, high, options| {
        let mut builder = Builder::default();
        builder.bounded("a", low..=high).unwrap();
        for _ in 0..options {
            builder.option(["a"]).unwrap();
        }
        builder.build()
    };
    assert_eq!(check(&problem(254, 254, 255), "exact"), 255);
    assert_eq!(check(&problem(254, 9999, 255), "unlimited"), 256);
    assert_eq!(check(&problem(0, 1, 300), "optional"), 301);
    assert!(Size::of(problem(255, 255, 256).matrix(), usize::MAX).is_err());
}

/// Steps of one or two along a path. A step may colour one of a few lamps, or take it for itself.
fn walk(length: usize, seed: u64) -> Problem {
    let (mut builder, random) = (Builder::default(), &mut seeded(seed));
    (0..length).for_each(|place| drop(builder.primary(place.to_string())));
    let lamps = ["x", "y"].map(|lamp| builder.secondary(lamp).unwrap());
    for steps in (0..length).flat_map(|from| [from..from + 1, from..length.min(from + 2)]) {
        let (option, lamp) = (
            builder.option(steps).unwrap(),
            lamps[random.random_range(0..2)],
        );
        match random.random_range(0..16) {
            0 => drop(option.item(lamp).unwrap()),
            colour @ 1..3 => drop(option.coloured(lamp, colour.to_string()).unwrap()),
            _ => {}
        }
    }
    builder.build()
}

#[test]
fn a_subproblem_that_comes_again_is_replayed() {
    let mut replays = 0;
    for seed in 0..6 {
        let problem = walk(24, seed);
        check(&problem, seed);
        let mut search = tuned(Portable, &problem.query().root().unwrap(), None);
        search.advance(&mut { u64::MAX }, &mut |_| ControlFlow::Continue(()));
        replays += search.breadth.recent_replays();
    }
    assert!(replays > 50, "{replays}");
}
