//! Problems that are hard for a plain search, for the tests of finding and of explaining.

use rand::Rng;
use rand::seq::SliceRandom;

use crate::Problem;
use crate::testing::{Random, Shape};

/// Dominoes on a square board that lacks two opposite corners.
pub(crate) fn mutilated(side: usize) -> Problem {
    let last = side * side - 1;
    let across = (1..last - 1).filter(|cell| cell % side != side - 1);
    let down = (1..last - side).map(|cell| [cell - 1, cell + side - 1]);
    let rows: Vec<_> = across.map(|cell| [cell - 1, cell]).chain(down).collect();
    Problem::from_rows(last - 1, rows).unwrap()
}

/// Langford pairs, which exist only if `n` is 0 or 3 modulo 4.
pub(crate) fn langford(n: usize) -> Problem {
    let places = |d| (0..2 * n - d - 2).map(move |slot| [d, n + slot, n + slot + d + 2]);
    Problem::from_rows(3 * n, Vec::from_iter((0..n).flat_map(places))).unwrap()
}

/// Transversals of the cyclic Latin square, which exist only if `n` is odd.
pub(crate) fn transversals(n: usize) -> Problem {
    let cell = |cell: usize| [cell / n, n + cell % n, 2 * n + (cell / n + cell) % n];
    Problem::from_rows(3 * n, Vec::from_iter((0..n * n).map(cell))).unwrap()
}

/// An empty Sudoku with boxes of this side, and the options of about `kept` of one full grid.
pub(crate) fn sudoku(side: usize, kept: f64, random: &mut Random) -> (Problem, Vec<usize>) {
    let (n, cells) = (side * side, side.pow(4));
    let option = |option: usize| {
        let (row, column, digit) = (option / cells, option / n % n, option % n);
        let houses = [row, n + column, 2 * n + row / side * side + column / side];
        let [a, b, c] = houses.map(|house| cells + house * n + digit);
        [option / n, a, b, c]
    };
    let problem = Problem::from_rows(4 * cells, Vec::from_iter((0..cells * n).map(option)));
    let given = |cell: usize| cell * n + (cell / n % side * side + cell / n / side + cell) % n;
    let givens = (0..cells).map(given).filter(|_| random.random_bool(kept));
    (problem.unwrap(), givens.collect())
}

/// A random problem with just enough options that it often has no solution for a subtle reason.
pub(crate) fn tight(random: &mut Random) -> Problem {
    let shape = Shape::small(random);
    let (primary, secondary) = (random.random_range(3..=9), random.random_range(0..=4));
    let mut builder = Problem::builder();
    for item in 0..primary {
        let low = random.random_range(0..=shape.bounds * 2).div_ceil(3);
        let bounds = low..=low + random.random_range(0..=2) / 2;
        let bounds = if shape.bounds > 0 && random.random_ratio(1, 3) {
            bounds
        } else {
            1..=1
        };
        builder.bounded(format!("p{item}"), bounds).unwrap();
    }
    for item in 0..secondary {
        builder.secondary(format!("s{item}")).unwrap();
    }
    let mut items: Vec<usize> = (0..primary).collect();
    for number in 0..random.random_range(primary..=2 * primary) {
        let (others, _) = items.partial_shuffle(random, shape.width.min(3) - 1);
        let others = others
            .iter()
            .copied()
            .filter(|&item| item != number % primary);
        let mut option = builder.option(others.chain([number % primary])).unwrap();
        for item in primary..primary + secondary {
            option = match random.random_range(0..3 + shape.colours) {
                0 if shape.colours == 0 => option.item(item).unwrap(),
                colour @ 3.. => option.coloured(item, colour.to_string()).unwrap(),
                _ => option,
            };
        }
    }
    builder.build()
}

/// Either kind of small random problem.
pub(crate) fn small(random: &mut Random) -> Problem {
    if random.random() {
        tight(random)
    } else {
        crate::testing::random_problem(random)
    }
}

/// A few options of a problem, often none.
pub(crate) fn few_options(problem: &Problem, random: &mut Random) -> Vec<usize> {
    let count = random.random_range(0..=5usize).saturating_sub(3);
    let options = 0..problem.option_count();
    let count = if options.is_empty() { 0 } else { count };
    (0..count)
        .map(|_| random.random_range(options.clone()))
        .collect()
}
