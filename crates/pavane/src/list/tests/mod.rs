//! However a search is cut up, stopped and resumed, it must give the same solutions.

mod checkpoints;
mod estimates;
mod learning;
mod parts;
mod threads;

use crate::testing::{Shape, listed, seeded};
use crate::{Engine, Part, Problem};

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Links, Engine::Tuned];

/// A problem with bounds, colours and some tens of thousands of solutions, and those solutions.
fn busy(seed: u64) -> (Problem, Vec<Vec<usize>>) {
    let shape = Shape {
        primary: 12,
        secondary: 4,
        options: 64,
        width: 4,
        colours: 2,
        bounds: 2,
        weights: u32::from(seed % 3 == 2) * 4,
        costs: false,
    };
    let random = &mut seeded(seed);
    loop {
        let problem = shape.build(random);
        let tally = problem.query().job().limit(40_000u32).tally().unwrap();
        if (15_000..40_000).contains(&tally) && problem.features().bounds {
            let solutions = listed(&problem.query().engine(Engine::Links));
            return (problem, solutions);
        }
    }
}

fn row(options: &[usize], text: &mut Vec<u8>) {
    text.extend(options.iter().map(|&option| option as u8));
    text.push(u8::MAX);
}

fn rows(text: &[u8]) -> Vec<Vec<usize>> {
    let row = |row: &[u8]| {
        row[..row.len() - 1]
            .iter()
            .map(|&byte| byte.into())
            .collect()
    };
    sorted(text.split_inclusive(|&byte| byte == u8::MAX).map(row))
}

fn sorted(solutions: impl IntoIterator<Item = Vec<usize>>) -> Vec<Vec<usize>> {
    let mut solutions: Vec<_> = solutions.into_iter().collect();
    solutions.iter_mut().for_each(|options| options.sort());
    solutions.sort();
    solutions
}

fn parts(of: u32) -> impl Iterator<Item = Part> {
    (1..=of).map(move |number| Part::new(number, of).unwrap())
}

/// The ways to pair off 40 things.
fn endless() -> Problem {
    let pairs = (0..40).flat_map(|second| (0..second).map(move |first| [first, second]));
    Problem::from_rows(40, pairs).unwrap()
}
