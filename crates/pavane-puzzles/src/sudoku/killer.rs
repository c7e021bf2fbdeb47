//! The arithmetic of killer cages.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Shape;
use super::geometry::Geometry;
use super::rules::Cage;
use crate::input::{InputError, refuse};

/// The most sets of values that one cage may have: any cage of a 16×16 grid has far fewer.
const MOST_SETS: usize = 20_000;

/// The sums that `count` different values up to `largest` can have.
pub(super) fn sums(count: usize, largest: usize) -> RangeInclusive<usize> {
    let least = count * (count + 1) / 2;
    least..=least + count * largest.saturating_sub(count)
}

/// The sets of `count` values up to `largest` with this sum, as bits. It stops past [`MOST_SETS`].
pub(super) fn sets(count: usize, largest: usize, sum: usize) -> Vec<u64> {
    sets_up_to(MOST_SETS, count, largest, sum)
}

/// As [`sets`], and it stops when it has more than `most`.
pub(super) fn sets_up_to(most: usize, count: usize, largest: usize, sum: usize) -> Vec<u64> {
    let (mut all, mut open) = (Vec::new(), vec![(0, count, largest, sum)]);
    while let Some((chosen, count, largest, sum)) = open.pop().filter(|_| all.len() <= most) {
        if count > largest || !sums(count, largest).contains(&sum) {
            continue;
        }
        all.extend((count == 0).then_some(chosen));
        let values = (1..=largest.min(sum)).rev().filter(|_| count > 0);
        open.extend(values.map(|own| (chosen | 1 << (own - 1), count - 1, own - 1, sum - own)));
    }
    all
}

pub(super) fn check_cage(cage: Cage, shape: Shape) -> Result<Cage, InputError> {
    let (count, size) = (cage.cells.len(), shape.size());
    let (place, sums) = (shape.cell_name(cage.cells[0]), sums(count, size));
    match cage.sum {
        _ if count > size => {
            refuse!("the cage at {place} has {count} cells, but there are {size} values")
        }
        Some(sum) if !sums.contains(&sum) => refuse!(
            "the cage at {place} cannot add up to {sum}: {count} different values give from {} to {}",
            sums.start(),
            sums.end()
        ),
        Some(sum) if sets(count, size, sum).len() > MOST_SETS => {
            refuse!("the cage at {place} is over the limit of {MOST_SETS} ways to its sum")
        }
        _ => Ok(cage),
    }
}

/// More cages that follow from these, as players find them: what a house has outside its cages
/// adds up to the rest of its total. They change no solution, and shorten the search.
pub(super) fn implied(geometry: &Geometry, cages: &[Cage]) -> Vec<Cage> {
    let size = geometry.shape.size();
    let mut implied = BTreeSet::new();
    for house in &geometry.houses {
        let mut rest = BTreeSet::from_iter(house.cells.iter().copied());
        let mut left = *sums(size, size).end();
        for cage in cages {
            let is_inside = cage.cells.iter().all(|cell| rest.contains(cell));
            if let Some(sum) = cage.sum.filter(|_| is_inside) {
                rest.retain(|cell| !cage.cells.contains(cell));
                left = left.saturating_sub(sum);
            }
        }
        if (1..size).contains(&rest.len()) && sets(rest.len(), size, left).len() <= MOST_SETS {
            implied.insert(Cage {
                cells: rest.into_iter().collect(),
                sum: Some(left),
            });
        }
    }
    implied.retain(|cage| !cages.contains(cage));
    implied.into_iter().collect()
}
