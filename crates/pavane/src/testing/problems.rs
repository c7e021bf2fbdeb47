//! Seeded problems with any mixture of features.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::IndexedRandom;
use rand::seq::index::sample;

use super::Random;
use crate::Problem;

/// The size and features of a random problem.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub primary: usize,
    pub secondary: usize,
    pub options: usize,
    /// The most items in an option.
    pub width: usize,
    /// How many colours there are; 0 for none.
    pub colours: usize,
    /// The largest upper bound; 0 for no bounds.
    pub bounds: u32,
    /// The largest weight, before any scaling into the millions; 0 for no weights.
    pub weights: u32,
    pub costs: bool,
}

impl Shape {
    /// Small enough for brute force to take well under a millisecond.
    pub fn small(random: &mut Random) -> Self {
        Self {
            primary: random.random_range(0..=6),
            secondary: random.random_range(0..=3),
            options: random.random_range(0..=14),
            width: random.random_range(2..=4),
            colours: random.random_range(0..=2),
            bounds: random.random_range(0..=1) * random.random_range(1..=3),
            weights: random.random_range(0..=2) / 2 * random.random_range(2..=5),
            costs: random.random(),
        }
    }

    pub fn build(self, random: &mut Random) -> Problem {
        let items = self.primary + self.secondary;
        let secondary = sample(random, items, self.secondary).into_vec();
        let (mut builder, mut units) = (Problem::builder(), vec![None; items]);
        for (item, own_unit) in units.iter_mut().enumerate() {
            let name = format!("i{item}");
            if secondary.contains(&item) {
                builder.secondary(name).unwrap();
            } else if self.weights > 0 && random.random() {
                let unit = Unit::new(random);
                let high = random.random_range(1..=2 * self.weights);
                builder.bounded(name, unit.bounds(high, random)).unwrap();
                *own_unit = Some(unit);
            } else if self.bounds > 0 && random.random() {
                let high = random.random_range(0..=self.bounds * 4).div_ceil(4);
                builder
                    .bounded(name, random.random_range(0..=high)..=high)
                    .unwrap();
            } else {
                builder.primary(name).unwrap();
            }
        }
        for _ in 0..self.options {
            let width = random.random_range(1..=self.width).min(items);
            let mut option = builder.option::<usize>([]).unwrap();
            for item in sample(random, items, width) {
                let colour = random.random_range(0..=self.colours * 2).div_ceil(2);
                option = if colour > 0 && secondary.contains(&item) {
                    option.coloured(item, format!("c{colour}")).unwrap()
                } else if let Some(unit) = units[item] {
                    let weight = unit.weight(self.weights, random);
                    option.weighted(item, weight).unwrap()
                } else {
                    option.item(item).unwrap()
                };
            }
            if self.costs {
                option.cost(random.random_range(-9..=20));
            }
        }
        builder.build()
    }
}

/// What the weights of an item are roughly multiples of.
#[derive(Clone, Copy)]
pub(crate) struct Unit(u32);

impl Unit {
    /// A few of the largest add up to more than 32 bits.
    pub fn new(random: &mut Random) -> Self {
        Self(
            *[1, 1, 1, 1, 6, 1_000_003, 400_000_000]
                .choose(random)
                .unwrap(),
        )
    }

    pub fn weight(self, most: u32, random: &mut Random) -> u32 {
        random.random_range(1..=most) * self.0 + random.random_range(0..=self.excess())
    }

    /// Exact, a band, or open at either end.
    pub fn bounds(self, units: u32, random: &mut Random) -> RangeInclusive<u32> {
        let high = units * self.0 + 2 * self.excess();
        match random.random_range(0..5) {
            0 => 0..=high,
            1 => units.div_ceil(2) * self.0..=u32::MAX,
            2 => random.random_range(0..=units) * self.0..=high,
            3 => (units - 1) * self.0..=high,
            _ => units * self.0..=high,
        }
    }

    /// Large weights are a little off, so that they have no common divisor.
    fn excess(self) -> u32 {
        if self.0 > 1000 { 2 } else { 0 }
    }
}

/// A small problem with a random mixture of features.
pub(crate) fn random_problem(random: &mut Random) -> Problem {
    Shape::small(random).build(random)
}

/// The ways to put `n` queens on an `n` × `n` board.
pub(crate) fn queens(n: usize) -> Problem {
    let mut builder = Problem::builder();
    for line in 0..2 * n {
        builder.primary(format!("line{line}")).unwrap();
    }
    for diagonal in 0..4 * n {
        builder.secondary(format!("diagonal{diagonal}")).unwrap();
    }
    for (row, file) in (0..n * n).map(|square| (square / n, square % n)) {
        builder
            .option([row, n + file, 2 * n + row + file, 5 * n + row - file])
            .unwrap();
    }
    builder.build()
}

/// A problem of some size that is likely to have solutions: its options are the parts of random
/// partitions of the primary items, every other one with a secondary item. A bounded item may be
/// held twice. With weights, some items also limit the total weight of the options.
pub(crate) fn planted(shape: Shape, random: &mut Random) -> Problem {
    let mut builder = Problem::builder();
    for item in 0..shape.primary {
        let bounded = shape.bounds > 0 && random.random_ratio(1, 4);
        let (low, high) = if bounded {
            (random.random_range(0..=1), 2)
        } else {
            (1, 1)
        };
        builder.bounded(format!("p{item}"), low..=high).unwrap();
    }
    for item in 0..shape.secondary {
        builder.secondary(format!("s{item}")).unwrap();
    }
    let mut budgets = Vec::new();
    for item in 0..shape.weights.min(2) {
        let (unit, parts) = (
            Unit::new(random),
            shape.primary.div_ceil(shape.width) as u32,
        );
        let units = (parts * (shape.weights + 1))
            .div_ceil(4)
            .min(u32::MAX / unit.0 - 1);
        let bounds = unit.bounds(units, random);
        budgets.push((builder.bounded(format!("w{item}"), bounds).unwrap(), unit));
    }
    let (mut order, mut left): (Vec<usize>, _) = ((0..shape.primary).collect(), shape.options);
    while left > 0 {
        // Partitions that differ a little can be mixed, which makes many more solutions.
        for _ in 0..3 {
            order.swap(
                random.random_range(0..shape.primary),
                random.random_range(0..shape.primary),
            );
        }
        for part in order.chunks(shape.width).take(left) {
            let mut option = builder.option(part).unwrap();
            if let Some(&(item, unit)) = budgets.choose(random) {
                let weight = unit.weight(shape.weights, random);
                option = option.weighted(item, weight).unwrap();
            }
            if shape.secondary > 0 && random.random() {
                let item = shape.primary + random.random_range(0..shape.secondary);
                match random.random_range(0..=shape.colours) {
                    0 => option.item(item).unwrap(),
                    colour => option.coloured(item, format!("c{colour}")).unwrap(),
                };
            }
            left -= 1;
        }
    }
    builder.build()
}

/// Some copies of a problem side by side, with new costs.
pub(crate) fn priced(problem: &Problem, copies: usize, mut cost: impl FnMut() -> i64) -> Problem {
    let mut builder = Problem::builder();
    for (copy, item) in (0..copies).flat_map(|copy| problem.items().map(move |item| (copy, item))) {
        let name = format!("{}/{copy}", item.name());
        match item.bounds() {
            Some(bounds) => builder.bounded(name, bounds).unwrap(),
            None => builder.secondary(name).unwrap(),
        };
    }
    for (copy, option) in
        (0..copies).flat_map(|copy| problem.options().map(move |option| (copy, option)))
    {
        let mut new = builder.option::<usize>([]).unwrap();
        for ((item, colour), weight) in option.entries().zip(option.weights()) {
            let item = copy * problem.item_count() + item.index();
            new = match colour {
                Some(colour) => new.coloured(item, colour).unwrap(),
                None if weight > 1 => new.weighted(item, weight).unwrap(),
                None => new.item(item).unwrap(),
            };
        }
        new.cost(cost());
    }
    builder.build()
}
