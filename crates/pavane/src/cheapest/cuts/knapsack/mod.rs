//! Cuts from one constraint with coefficients above 1, seen as a knapsack.
//!
//! A cut starts from a few variables that the program takes in part: as a [`hull`] facet, which is
//! found whenever any cut exists, or as a *cover*, a set that would overfill the knapsack. The others
//! then join by [`lifting`]. A lower limit is an upper limit on the variables that are not taken.

mod hull;
mod lifting;

use super::{Cut, Side};
use crate::cheapest::domain::Domain;
use crate::cheapest::lp::Simplex;
use crate::cheapest::model::Model;
use crate::cheapest::relaxation::WHOLE;
use crate::run::{Meter, Stop};
use lifting::lift;

/// A variable of a knapsack: the constraint's own, or its opposite.
#[derive(Clone, Copy)]
struct Piece {
    variable: u32,
    weight: i64,
    /// How far the program takes it.
    value: f64,
}

/// The start of a cut.
struct Seed {
    /// Some pieces with their coefficients.
    terms: Vec<(Piece, usize)>,
    /// The pieces that are held as taken, and those that are left out for now.
    held: Vec<Piece>,
    others: Vec<Piece>,
}

pub(super) struct Knapsacks<'a> {
    pub model: &'a Model,
    pub domain: &'a Domain,
    /// By variable, in the program's solution.
    pub values: &'a [f64],
    pub reduced: &'a [i128],
    pub simplex: Simplex,
}

impl Knapsacks<'_> {
    /// The cuts from one constraint that the program's solution breaks.
    pub fn separate(&mut self, constraint: u32, meter: &mut Meter) -> Result<Vec<Cut>, Stop> {
        let own = self.domain.constraints[constraint as usize];
        let (least, most) = own.range();
        let mut cuts = Vec::new();
        for (side, capacity) in [(Side::Upper, most), (Side::Lower, own.supply - least)] {
            if capacity >= own.supply {
                continue;
            }
            let pieces = self.pieces(constraint, side);
            meter.charge(40 * pieces.len())?;
            let taken = pieces.iter().filter(|piece| piece.value > WHOLE);
            if taken.map(|piece| piece.weight).sum::<i64>() <= capacity {
                continue;
            }
            let seeds = [
                hull::facet(&pieces, capacity, &mut self.simplex, meter)?,
                cover(&pieces, capacity, true),
                cover(&pieces, capacity, false),
            ];
            for seed in seeds.into_iter().flatten() {
                let cut = lift(seed, capacity, side, meter)?;
                cuts.extend(cut.filter(|cut| cut.depth(self.values) > WHOLE));
            }
        }
        Ok(cuts)
    }

    /// Those that are taken furthest come first, and then those that are nearest to changing.
    fn pieces(&self, constraint: u32, side: Side) -> Vec<Piece> {
        let piece = |(variable, weight): (u32, u32)| Piece {
            variable,
            weight: weight.into(),
            value: match side {
                Side::Upper => self.values[variable as usize],
                Side::Lower => 1.0 - self.values[variable as usize],
            },
        };
        let terms = self.model.constraints.terms(constraint);
        let open = terms.filter(|&(variable, _)| self.domain.decisions.is_open(variable));
        let mut pieces: Vec<Piece> = open.map(piece).collect();
        pieces.sort_by_key(|piece| self.reduced[piece.variable as usize].abs());
        pieces.sort_by_key(|piece| (-piece.value / WHOLE) as i64);
        pieces
    }
}

/// The first pieces that overfill the knapsack, without any that it can spare. If it `holds_whole`,
/// those that the program takes whole are held.
fn cover(pieces: &[Piece], capacity: i64, holds_whole: bool) -> Option<Seed> {
    let mut excess = -capacity;
    let last = pieces.iter().position(|piece| {
        excess += piece.weight;
        excess > 0
    })?;
    let (mut terms, mut held, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for &piece in pieces[..=last].iter().rev() {
        if piece.weight < excess {
            excess -= piece.weight;
            others.push(piece);
        } else if holds_whole && piece.value >= 1.0 - WHOLE {
            held.push(piece);
        } else {
            terms.push((piece, 1));
        }
    }
    others.reverse();
    held.reverse();
    others.extend(&pieces[last + 1..]);
    Some(Seed {
        terms,
        held,
        others,
    })
}
