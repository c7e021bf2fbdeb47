//! Replayed solutions against brute force, on problems made to be symmetric.

use std::ops::ControlFlow;
use std::sync::Arc;

use rand::Rng;

use super::Replay;
use crate::engine::{self, Visit};
use crate::list::{Orbits, Root};
use crate::run::{Control, Method, Step};
use crate::testing::{Random, brute_force, listed, queens, seeded};
use crate::{Engine, Problem, Query};

/// Every solution by way of orbits, and how many the engine itself found.
fn replayed(query: &Query, budget: u64, random: &mut Random) -> Option<(Vec<Vec<usize>>, usize)> {
    let (root, control) = (query.root()?, Control::default());
    let orbits =
        Arc::new(Orbits::find(&root, budget, &mut control.meter(Method::Symmetry)).unwrap()?);
    let root = Root {
        orbits: Some(orbits.clone()),
        ..Root::new(root, &control)
    };
    let (mut solutions, mut searched) = (Vec::new(), 0);
    for path in &orbits.pieces {
        let residual = path.residual(&root.residual).unwrap();
        let search = || engine::start(&residual, &control);
        search().advance(&mut { u64::MAX }, &mut |_| {
            searched += 1;
            ControlFlow::Continue(())
        });
        let mut keep = |options: &[u32]| {
            let mut options: Vec<_> = options.iter().map(|&option| option as usize).collect();
            options.sort_unstable();
            solutions.push(options);
            if solutions.len() % 3 == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let (mut replay, mut search) = (Replay::new(&root), search());
        let mut inner = |budget: &mut u64, visit: &mut Visit| search.advance(budget, visit);
        while replay.advance(&mut random.random_range(0..200), &mut keep, &mut inner)
            != Step::Exhausted
        {}
    }
    solutions.sort_unstable();
    Some((solutions, searched))
}

/// Rings of items, and options that come in every rotation and perhaps every reflection.
fn wheel(random: &mut Random) -> Problem {
    let spokes = random.random_range(2..=4);
    let mut builder = Problem::builder();
    for ring in 0..2 {
        let high = random.random_range(1..=2);
        let low = random.random_range(1 - ring..=high);
        for spoke in 0..spokes {
            builder
                .bounded(format!("{ring}.{spoke}"), low..=high)
                .unwrap();
        }
    }
    for spoke in 0..spokes {
        builder.secondary(format!("2.{spoke}")).unwrap();
    }
    let directions = &[1, spokes - 1][..random.random_range(1..=2)];
    for _ in 0..16 / (spokes * directions.len()) {
        let width = random.random_range(1..=3);
        let items = rand::seq::index::sample(random, 3 * spokes, width);
        let colour = ["red", "blue"].get(random.random_range(0..3));
        for (turn, direction) in
            (0..spokes).flat_map(|turn| directions.iter().map(move |way| (turn, way)))
        {
            let mut option = builder.option::<usize>([]).unwrap();
            for item in items.iter() {
                let turned = item / spokes * spokes + (item * direction + turn) % spokes;
                option = match colour.filter(|_| item >= 2 * spokes) {
                    Some(colour) => option.coloured(turned, colour).unwrap(),
                    None => option.item(turned).unwrap(),
                };
            }
        }
    }
    builder.build()
}

#[test]
fn images_are_exactly_the_solutions() {
    let mut saved = 0;
    for seed in 0..1000 {
        let random = &mut seeded(seed);
        let problem = wheel(random);
        let forced = random.random_ratio(1, 5).then_some(0);
        let budget = 1 << random.random_range(10..24);
        let query = problem.query().force(forced).unwrap();
        if let Some((solutions, searched)) = replayed(&query, budget, random) {
            let mut expected = brute_force(&problem);
            expected.retain(|solution| forced.is_none_or(|option| solution.contains(&option)));
            assert_eq!(solutions, expected, "seed {seed}");
            saved += usize::from(searched < solutions.len());
        }
    }
    assert!(saved > 100, "symmetry paid {saved} times");
}

#[test]
fn queens_are_searched_in_few_of_their_eight_forms() {
    let problem = queens(9);
    let (solutions, searched) = replayed(&problem.query(), u64::MAX, &mut seeded(0)).unwrap();
    assert_eq!(solutions, listed(&problem.query().engine(Engine::Links)));
    assert!(searched < 352 / 5, "{searched}");
}
