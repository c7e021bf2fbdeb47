//! Lifted cover cuts, for constraints with coefficients above 1 (Gu, Nemhauser and Savelsbergh).
//!
//! A *cover* is a set of variables that would overfill a constraint, so one of them is left out. The
//! other variables then join that cut one at a time, each with the largest coefficient that keeps it
//! true. A lower limit is an upper limit on the variables that are *not* taken, and gives cuts too.

use super::{Cut, Side};
use crate::cheapest::domain::Domain;
use crate::cheapest::model::Model;
use crate::cheapest::relaxation::WHOLE;
use crate::run::{Meter, Stop};

/// A cut with a larger limit than this takes long to lift, and would be shallow.
const LARGEST_LIMIT: usize = 1000;

/// A variable of a knapsack: the constraint's own, or its opposite.
#[derive(Clone, Copy)]
struct Piece {
    variable: u32,
    weight: i64,
    value: f64,
}

/// The cuts from one constraint that the program's solution breaks.
pub(super) fn separate(
    model: &Model,
    domain: &Domain,
    constraint: u32,
    values: &[f64],
    meter: &mut Meter,
) -> Result<Vec<Cut>, Stop> {
    let own = domain.constraints[constraint as usize];
    let (least, most) = own.range();
    let mut cuts = Vec::new();
    for (side, capacity) in [(Side::Upper, most), (Side::Lower, own.supply - least)] {
        if capacity >= own.supply {
            continue;
        }
        let piece = |(variable, weight): (u32, u32)| Piece {
            variable,
            weight: weight.into(),
            value: match side {
                Side::Upper => values[variable as usize],
                Side::Lower => 1.0 - values[variable as usize],
            },
        };
        let terms = model.constraints.terms(constraint);
        let open = terms.filter(|&(variable, _)| domain.decisions.is_open(variable));
        let mut pieces: Vec<Piece> = open.map(piece).collect();
        // Nearest to being taken, outright or for their weight.
        let ranks: [fn(&Piece) -> f64; 2] = [
            |piece| -piece.value,
            |piece| (1.0 - piece.value) / piece.weight as f64,
        ];
        for rank in ranks {
            pieces.sort_by(|a, b| rank(a).total_cmp(&rank(b)).then(b.weight.cmp(&a.weight)));
            meter.charge(40 * pieces.len())?;
            for holds_whole in [true, false] {
                let lifting = lift(&pieces, capacity, holds_whole, meter)?;
                let cut = lifting.map(|lifting| lifting.into_cut(side));
                cuts.extend(cut.filter(|cut| cut.depth(values) > WHOLE));
            }
        }
    }
    Ok(cuts)
}

/// The cut from the first pieces that make a cover. If it `holds_whole`, those of the cover that the
/// program takes whole are held as taken until the others that it takes at all have joined.
fn lift(
    pieces: &[Piece],
    capacity: i64,
    holds_whole: bool,
    meter: &mut Meter,
) -> Result<Option<Lifting>, Stop> {
    let (mut excess, mut others) = (-capacity, pieces.to_vec());
    let length = pieces.iter().position(|piece| {
        excess += piece.weight;
        excess > 0
    });
    let Some(length) = length.filter(|&last| pieces[last].value > WHOLE) else {
        return Ok(None);
    };
    let (mut held, mut cover) = (Vec::new(), Vec::new());
    let mut candidates: Vec<Piece> = others.drain(..=length).collect();
    candidates.sort_by(|a, b| a.value.total_cmp(&b.value).then(a.weight.cmp(&b.weight)));
    for piece in candidates {
        if piece.weight < excess {
            excess -= piece.weight;
            others.push(piece);
        } else if holds_whole && piece.value >= 1.0 - WHOLE {
            held.push(piece);
        } else {
            cover.push(piece);
        }
    }
    if cover.len() < 2 {
        cover.extend(held.pop());
    }
    if !(1..=LARGEST_LIMIT).contains(&cover.len()) {
        return Ok(None);
    }
    let mut lifting = Lifting {
        terms: Vec::new(),
        lightest: vec![0],
        limit: cover.len() - 1,
        room: capacity - held.iter().map(|piece| piece.weight).sum::<i64>(),
    };
    cover.iter().for_each(|&piece| lifting.add(piece, 1));
    others.sort_by(|a, b| b.value.total_cmp(&a.value).then(b.weight.cmp(&a.weight)));
    let is_early = |piece: &&Piece| piece.value > WHOLE && piece.weight <= lifting.room;
    let (early, late): (Vec<Piece>, Vec<Piece>) = others.iter().partition(is_early);
    for (pieces, is_held) in [(early, false), (held, true), (late, false)] {
        for piece in pieces {
            match is_held {
                true => lifting.release(piece),
                false => lifting.admit(piece),
            }
            if lifting.limit > LARGEST_LIMIT {
                return Ok(None);
            }
            meter.charge(10 + lifting.lightest.len())?;
        }
    }
    Ok(Some(lifting))
}

/// A cut that is true while some pieces are held as taken, and those yet to join are left out.
struct Lifting {
    terms: Vec<(u32, u32)>,
    /// For each sum of the cut so far, the least weight that reaches it or more.
    lightest: Vec<i64>,
    limit: usize,
    /// The capacity, less the weight that is held.
    room: i64,
}

impl Lifting {
    /// The largest sum of the cut within some weight.
    fn most_within(&self, weight: i64) -> usize {
        self.lightest.partition_point(|&least| least <= weight) - 1
    }

    /// Lets in a piece that was left out, and is no heavier than the room.
    fn admit(&mut self, piece: Piece) {
        let coefficient = self.limit - self.most_within(self.room - piece.weight);
        self.add(piece, coefficient);
    }

    /// Lets go of a piece that was held.
    fn release(&mut self, piece: Piece) {
        self.room += piece.weight;
        let coefficient = self.most_within(self.room).saturating_sub(self.limit);
        self.limit += coefficient;
        self.add(piece, coefficient);
    }

    fn add(&mut self, piece: Piece, coefficient: usize) {
        if coefficient == 0 {
            return;
        }
        self.terms.push((piece.variable, coefficient as u32));
        // A larger sum would end the lifting before it was looked up.
        let length = (self.lightest.len() + coefficient).min(LARGEST_LIMIT + 2);
        self.lightest.resize(length, i64::MAX);
        for sum in (1..length).rev() {
            let with = self.lightest[sum.saturating_sub(coefficient)] + piece.weight;
            self.lightest[sum] = self.lightest[sum].min(with);
        }
    }

    fn into_cut(mut self, side: Side) -> Cut {
        self.terms.sort_unstable();
        let total: i64 = self.terms.iter().map(|term| i64::from(term.1)).sum();
        let limit = match side {
            Side::Upper => self.limit as i64,
            Side::Lower => total - self.limit as i64,
        };
        Cut::new(self.terms, side, limit)
    }
}
