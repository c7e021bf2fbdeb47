//! Problems that are hard for a plain search, for the tests of finding and of explaining.

use itertools::Itertools;
use rand::Rng;
use rand::seq::index::sample;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::Problem;
use crate::matrix::{Entry, Matrix, Role};
use crate::testing::structured::problem_of;
use crate::testing::{Random, Shape, Unit};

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
    let budget = (shape.weights > 0).then(|| {
        let unit = Unit::new(random);
        let bounds = unit.bounds(random.random_range(3..=10), random);
        (builder.bounded("budget", bounds).unwrap(), unit)
    });
    let mut items: Vec<usize> = (0..primary).collect();
    for number in 0..random.random_range(primary..=2 * primary) {
        let (others, _) = items.partial_shuffle(random, shape.width.min(3) - 1);
        let others = others
            .iter()
            .copied()
            .filter(|&item| item != number % primary);
        let mut option = builder.option(others.chain([number % primary])).unwrap();
        if let Some((item, unit)) = budget.filter(|_| random.random_ratio(3, 4)) {
            let weight = unit.weight(shape.weights, random);
            option = option.weighted(item, weight).unwrap();
        }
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

/// The colourings of a random graph.
pub(crate) fn colourings(vertices: u32, edges: u32, colours: u32, random: &mut Random) -> Problem {
    let mut roles = vec![Role::ONCE; vertices as usize];
    roles.resize((vertices + edges * colours) as usize, Role::Secondary);
    let pairs: Vec<(u32, u32)> = (0..vertices).tuple_combinations().collect();
    let ends = Vec::from_iter(
        pairs
            .choose_multiple(random, edges as usize)
            .map(|&(a, b)| [a, b]),
    );
    let mut matrix = Matrix::new(roles);
    for (vertex, colour) in itertools::iproduct!(0..vertices, 0..colours) {
        let own = (0..edges).filter(|&edge| ends[edge as usize].contains(&vertex));
        let items = own
            .map(|edge| vertices + edge * colours + colour)
            .chain([vertex]);
        matrix.push_option(items.map(Entry::plain));
    }
    problem_of(&matrix)
}

/// A random constraint problem. A variable is a secondary item whose colours are its values, and a
/// constraint is an item whose options give values to two or three of them. One more item has bounds.
pub(crate) fn constraints(variables: u32, constraints: u32, random: &mut Random) -> Problem {
    let (low, high) = (constraints / 4, constraints / 2);
    let mut roles = vec![Role::Secondary; variables as usize];
    roles.push(Role::Primary { low, high });
    roles.resize((variables + 1 + constraints) as usize, Role::ONCE);
    let mut matrix = Matrix::new(roles);
    for constraint in variables + 1..=variables + constraints {
        let scope = sample(random, variables as usize, 3).into_vec();
        let values = scope.iter().map(|&variable| 1..=2 + variable as u32 % 2);
        for tuple in values.multi_cartesian_product() {
            if random.random_ratio(1, 3) {
                continue;
            }
            let entry = |(&variable, colour)| Entry::coloured(variable as u32, colour);
            let given = scope
                .iter()
                .zip(tuple)
                .map(entry)
                .take(3 - usize::from(random.random_ratio(1, 30)));
            let counted = random.random_ratio(1, 3).then_some(variables);
            matrix.push_option(
                given.chain(counted.into_iter().chain([constraint]).map(Entry::plain)),
            );
        }
    }
    problem_of(&matrix)
}

/// Random weights up to `most`, with bounds around the sums of a random set of options.
pub(crate) fn sums(
    items: u32,
    options: usize,
    most: u32,
    play: u32,
    random: &mut Random,
) -> Problem {
    let weights = |_| Vec::from_iter((0..items).map(|_| random.random_range(0..=most)));
    let rows = Vec::from_iter((0..options).map(weights));
    let taken = Vec::from_iter(rows.iter().filter(|_| random.random()));
    let role = |item: usize| {
        let low = taken.iter().map(|row| row[item]).sum();
        let high = low + random.random_range(0..=play);
        Role::Primary { low, high }
    };
    let mut matrix = Matrix::new((0..items as usize).map(role).collect());
    for row in &rows {
        let entries = (0..items).zip(row).filter(|entry| *entry.1 > 0);
        matrix.push_option(entries.map(|(item, &weight)| Entry::weighted(item, weight)));
    }
    problem_of(&matrix)
}
