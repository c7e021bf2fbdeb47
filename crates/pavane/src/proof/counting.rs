//! Counting arguments: "these days need 8 shifts; these people can give 7".
//!
//! Let options be chosen in fractions, and bring the items as close to their bounds as they will
//! go, by least squares. If some still miss, then what each misses by is a weighting that proves
//! it (Farkas's lemma). Rounded to small whole numbers, it is usually the argument that a person
//! would give.

use super::fractions::Fractions;
use crate::matrix::{Entry, Holder, Matrix, NO_COLOUR};
use crate::run::{Meter, OutOfTicks};

/// The largest weight in an argument that is easy to follow.
const LARGEST_PLAIN_WEIGHT: u32 = 12;

/// The largest weight in an argument that only has to be right.
const LARGEST_WEIGHT: u32 = 1 << 20;
const LARGEST_BESIDE_WEIGHTS: u32 = 1 << 30;

/// How often the passes double, once there is an argument, in the hope of a plain one.
const EXTRA_ROUNDS: u32 = 3;

/// Items of positive weight demand their lower bounds, and items of negative weight supply their
/// upper bounds. An option gives to the first no more than it takes from the second, apart from a
/// few that can each be chosen once. So `needed` would have to be at most `supplied + surplus`.
#[derive(Clone, Debug)]
pub(crate) struct Counting {
    /// A weight for each item.
    pub weights: Vec<i32>,
    pub needed: u64,
    pub supplied: u64,
    /// What the options that give more than they take can add, in all.
    pub surplus: u64,
}

/// The entries that count towards an item's bounds. A colour can be shared without limit.
pub(super) fn counted(entries: &[Entry]) -> impl Iterator<Item = Entry> {
    let plain = entries.iter().filter(|entry| entry.colour() == NO_COLOUR);
    plain.copied()
}

impl Counting {
    /// An argument, unless there is a fractional solution.
    pub fn find(matrix: &Matrix, meter: &mut Meter) -> Result<Option<Self>, OutOfTicks> {
        let mut fallback = None;
        match Self::find_plain(matrix, &mut fallback, meter) {
            Err(OutOfTicks) if fallback.is_none() => Err(OutOfTicks),
            plain => Ok(plain.ok().flatten().or(fallback)),
        }
    }

    /// A plain argument. Any other that turns up on the way is left in `fallback`.
    fn find_plain(
        matrix: &Matrix,
        fallback: &mut Option<Self>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, OutOfTicks> {
        let (mut fractions, heaviest) = (Fractions::new(matrix), matrix.heaviest());
        let (mut passes, mut rounds_left, mut last_error) = (2u64, EXTRA_ROUNDS, f64::INFINITY);
        while rounds_left > 0 {
            for _ in 0..passes {
                fractions.pass(matrix, meter)?;
            }
            passes *= 2;
            let misses = fractions.misses();
            let largest = largest_size(misses.iter().copied());
            // If there is a plain argument, some item misses by far more than this.
            if largest * (misses.len() as f64) < 1e-3 {
                break;
            }
            let error = misses.iter().map(|miss| miss * miss).sum();
            if 2.0 * error < std::mem::replace(&mut last_error, error) {
                continue;
            }
            let per_unit = |(miss, &heaviest): (&f64, &u32)| miss / f64::from(heaviest);
            let exact = Vec::from_iter(misses.iter().zip(&heaviest).map(per_unit));
            for (largest, scale) in roundings(&exact, &heaviest) {
                meter.spend(matrix.entries().len() + 4 * misses.len())?;
                let round = |weight: &f64| (weight / largest * f64::from(scale)).round() as i32;
                let mut weights = Vec::from_iter(exact.iter().map(round));
                if heaviest.iter().any(|&weight| weight > 1) {
                    meter.spend(20 * matrix.entries().len())?;
                    balance(matrix, &heaviest, &mut weights);
                }
                match Self::checked(matrix, weights) {
                    Some(proof) if proof.is_plain(matrix) => return Ok(Some(proof)),
                    Some(proof) => *fallback = Some(proof),
                    None => {}
                }
            }
            rounds_left -= u32::from(fallback.is_some());
        }
        Ok(None)
    }

    /// The argument, if these weights make one. A verdict rests on this exact arithmetic alone.
    pub fn checked(matrix: &Matrix, weights: Vec<i32>) -> Option<Self> {
        // A sum that saturates can only lose an argument.
        let (mut needed, mut supplied) = (0u64, 0u64);
        for (role, &weight) in matrix.roles().iter().zip(&weights) {
            let ((low, high), size) = (role.range(), u64::from(weight.unsigned_abs()));
            let (sum, bound) = match weight {
                1.. => (&mut needed, low),
                _ => (&mut supplied, high),
            };
            *sum = sum.saturating_add(size.saturating_mul(bound as u64));
        }
        let mut proof = Self {
            weights,
            needed,
            supplied,
            surplus: 0,
        };
        let gap = needed.checked_sub(supplied).filter(|&gap| gap > 0)?;
        for entries in matrix.options() {
            proof.surplus = proof.surplus.saturating_add(proof.surplus_of(entries));
            if proof.surplus >= gap {
                return None;
            }
        }
        Some(proof)
    }

    /// How much more an option gives than it takes.
    pub fn surplus_of(&self, entries: &[Entry]) -> u64 {
        u64::try_from(gain(entries, &self.weights).max(0)).unwrap_or(u64::MAX)
    }

    /// Whether a person could follow it. Where entries have weights, as hours do, a plain item may
    /// stand for that many hours.
    pub fn is_plain(&self, matrix: &Matrix) -> bool {
        let heaviest = matrix.heaviest();
        let items = || heaviest.iter().copied().zip(&self.weights);
        let cited = items().filter(|&(_, &weight)| weight != 0);
        let most = cited.map(|(heaviest, _)| heaviest).max().unwrap_or(1);
        items().all(|(heaviest, weight)| {
            let unit = if heaviest > 1 { 1 } else { most };
            weight.unsigned_abs() <= LARGEST_PLAIN_WEIGHT.saturating_mul(unit)
        })
    }
}

fn gain(entries: &[Entry], weights: &[i32]) -> i128 {
    let term = |entry: Entry| i64::from(weights[entry.item as usize]) * i64::from(entry.weight());
    counted(entries).map(term).map(i128::from).sum()
}

fn largest_size(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |most, number| number.abs().max(most))
}

/// The ways to round some weights, plainest first: each is a size, and the whole number to make it.
fn roundings(weights: &[f64], heaviest: &[u32]) -> Vec<(f64, u32)> {
    let weighted = weights.iter().zip(heaviest).filter(|item| *item.1 > 1);
    let of_weighted = largest_size(weighted.map(|item| *item.0));
    let of_all = largest_size(weights.iter().copied());
    let (sizes, finest) = match of_weighted > 0.0 {
        true => (vec![of_weighted, of_all], LARGEST_BESIDE_WEIGHTS),
        false => (vec![of_all], LARGEST_WEIGHT),
    };
    let plain = itertools::iproduct!(1..=LARGEST_PLAIN_WEIGHT, sizes);
    let plain = plain.map(|(scale, size)| (size, scale));
    plain.chain([(of_all, finest)]).collect()
}

/// Gives each plain item in turn the best weight for the others'. Once an hour counts for 1, a shift
/// must count for just its hours, which no rounding would hit.
fn balance(matrix: &Matrix, heaviest: &[u32], weights: &mut [i32]) {
    let mut gains = Vec::from_iter(matrix.options().map(|entries| gain(entries, weights)));
    for (item, holders) in matrix.tagged_holders().iter().enumerate() {
        let counts = |holder: &&Holder| holder.colour() == NO_COLOUR;
        let options = || holders.iter().filter(counts).map(|own| own.option as usize);
        if heaviest[item] > 1 {
            continue;
        }
        let old = i128::from(weights[item]);
        let mut losses = Vec::from_iter(options().map(|option| old - gains[option]));
        let (low, high) = matrix.roles()[item].range();
        let gaining = losses.iter().filter(|&&loss| loss < 0).count() as i64;
        let new = match gaining.clamp(low, high) as usize {
            wanted if wanted > losses.len() => old,
            wanted if wanted as i64 == gaining => 0,
            wanted => *losses.select_nth_unstable(wanted.saturating_sub(1)).1,
        };
        if let Ok(weight) = i32::try_from(new) {
            options().for_each(|option| gains[option] += new - old);
            weights[item] = weight;
        }
    }
}
