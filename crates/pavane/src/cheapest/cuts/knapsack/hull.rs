//! Exact separation (Boyd; Avella, Boccia and Vasilyev): is the program's solution a mixture of sets
//! that fit the knapsack? A small linear program mixes as few of them as it can, and asks for more
//! sets as it goes. If it needs more than one in all, its prices are a cut.

use super::{Piece, Seed};
use crate::cheapest::lp::{Simplex, Status};
use crate::cheapest::relaxation::WHOLE;
use crate::run::{Meter, Stop};

/// With more pieces than this taken in part, the search for a set could take long.
const MOST_PIECES: usize = 20;

/// A mixture of less than this gives too shallow a cut.
const LEAST_MIXTURE: f64 = 1.001;

/// Prices that are no fractions with a denominator up to this are rounded to it.
const LARGEST_DENOMINATOR: usize = 100;

/// The most sets that are asked for, and the most steps for each, for each piece.
const SETS_PER_PIECE: usize = 8;
const STEPS_PER_PIECE: usize = 8;

/// The pieces are in order, those that are taken furthest first. The whole ones are held.
pub(super) fn facet(
    pieces: &[Piece],
    capacity: i64,
    simplex: &mut Simplex,
    meter: &mut Meter,
) -> Result<Option<Seed>, Stop> {
    let whole = pieces.partition_point(|piece| piece.value >= 1.0 - WHOLE);
    let taken = pieces.partition_point(|piece| piece.value > WHOLE);
    let (held, free) = (&pieces[..whole], &pieces[whole..taken]);
    if free.len() > MOST_PIECES {
        return Ok(None);
    }
    let room = capacity - held.iter().map(|piece| piece.weight).sum::<i64>();
    let coefficients = match free.iter().position(|piece| piece.weight > room) {
        Some(heavy) => Some((0..free.len()).map(|at| usize::from(at == heavy)).collect()),
        None => prices(free, room, simplex, meter)?.map(|prices| whole_numbers(&prices)),
    };
    Ok(coefficients.map(|coefficients: Vec<usize>| {
        let terms = free.iter().copied().zip(coefficients);
        let (terms, idle): (Vec<_>, Vec<_>) = terms.partition(|term| term.1 > 0);
        let idle = idle.into_iter().map(|term| term.0);
        Seed {
            terms,
            held: held.to_vec(),
            others: idle.chain(pieces[taken..].iter().copied()).collect(),
        }
    }))
}

/// Prices at which no set that fits is worth more than 1, but the program's solution is.
fn prices(
    pieces: &[Piece],
    room: i64,
    simplex: &mut Simplex,
    meter: &mut Meter,
) -> Result<Option<Vec<f64>>, Stop> {
    let count = pieces.len();
    let add = |simplex: &mut Simplex, set: u32| {
        let rows = (0..count as u32).filter(|row| set >> row & 1 == 1);
        simplex.add(rows.map(|row| (row, 1.0)), 1.0, 2.0);
    };
    simplex.clear();
    for piece in pieces {
        simplex.add_row(piece.value, 2.0 * count as f64, 0.0);
    }
    for first in 0..count {
        let order = (first..count).chain(0..first);
        add(simplex, filled(0, room, order, pieces));
    }
    for _ in 0..SETS_PER_PIECE * count {
        simplex.start(meter)?;
        let status = simplex.solve(STEPS_PER_PIECE * count, f64::INFINITY, u64::MAX, meter)?;
        if status != Status::Optimal || simplex.objective() < LEAST_MIXTURE {
            break;
        }
        let prices = simplex.prices();
        let mut packer = Packer::new(pieces, &prices);
        packer.search(0, 0, room, 0.0);
        meter.charge(300 + 10 * packer.steps)?;
        match packer.best {
            (_, 0) => return Ok(Some(prices)),
            (_, set) => add(simplex, filled(set, room, 0..count, pieces)),
        }
    }
    Ok(None)
}

/// A set with as many more pieces as fit, tried in some order.
fn filled(mut set: u32, room: i64, order: impl Iterator<Item = usize>, pieces: &[Piece]) -> u32 {
    let members = (0..pieces.len()).filter(|at| set >> at & 1 == 1);
    let mut room = room - members.map(|at| pieces[at].weight).sum::<i64>();
    for at in order {
        if set >> at & 1 == 0 && pieces[at].weight <= room {
            (set, room) = (set | 1 << at, room - pieces[at].weight);
        }
    }
    set
}

/// Branch and bound for the set that is worth most, if that is more than 1.
struct Packer {
    /// The place, weight and price of each piece that has a price, the best for its weight first.
    pieces: Vec<(usize, i64, f64)>,
    best: (f64, u32),
    steps: usize,
}

impl Packer {
    fn new(pieces: &[Piece], prices: &[f64]) -> Self {
        let priced = (0..pieces.len()).filter(|&at| prices[at] > WHOLE);
        let mut pieces = Vec::from_iter(priced.map(|at| (at, pieces[at].weight, prices[at])));
        pieces.sort_by(|a, b| (b.2 / b.1 as f64).total_cmp(&(a.2 / a.1 as f64)));
        Self {
            pieces,
            best: (1.0 + WHOLE, 0),
            steps: 0,
        }
    }

    fn search(&mut self, from: usize, set: u32, room: i64, worth: f64) {
        if worth > self.best.0 {
            self.best = (worth + WHOLE, set);
        }
        let mut rest: f64 = self.pieces[from..].iter().map(|piece| piece.2).sum();
        for next in from..self.pieces.len() {
            let (at, weight, price) = self.pieces[next];
            self.steps += 1;
            if worth + rest.min(room as f64 * price / weight as f64) <= self.best.0 {
                return;
            }
            if weight <= room {
                self.search(next + 1, set | 1 << at, room - weight, worth + price);
            }
            rest -= price;
        }
    }
}

/// The prices times their common denominator.
fn whole_numbers(prices: &[f64]) -> Vec<usize> {
    let times = |denominator: usize| prices.iter().map(move |price| price * denominator as f64);
    let is_common =
        |&denominator: &usize| times(denominator).all(|own| (own - own.round()).abs() < 1e-4);
    let denominator = (1..LARGEST_DENOMINATOR).find(is_common);
    let scaled = times(denominator.unwrap_or(LARGEST_DENOMINATOR));
    scaled.map(|own| (own + 1e-4) as usize).collect()
}
