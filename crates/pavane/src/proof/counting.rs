//! Counting arguments: "these days need 8 shifts; these people can give 7".
//!
//! Let options be chosen in fractions, and bring the items as close to their bounds as they will
//! go, by least squares. If some still miss, then what each misses by is a weighting that proves
//! it (Farkas's lemma). Rounded to small whole numbers, it is usually the argument that a person
//! would give.

use crate::matrix::{Entry, Matrix, NO_COLOUR};
use crate::run::{Meter, OutOfTicks};

/// The largest weight in an argument that is easy to follow.
const LARGEST_PLAIN_WEIGHT: u32 = 12;

/// The largest weight in an argument that only has to be right.
const LARGEST_WEIGHT: u32 = 1 << 20;

/// How far past its best value each fraction is moved. Overshooting spreads a shortage across a
/// large board in far fewer passes.
const OVERSHOOT: f64 = 1.5;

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
fn counted(entries: &[Entry]) -> impl Iterator<Item = usize> {
    let plain = entries.iter().filter(|entry| entry.colour() == NO_COLOUR);
    plain.map(|entry| entry.item as usize)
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
        let mut fractions = Fractions::new(matrix);
        let (mut passes, mut rounds_left, mut last_error) = (2u64, EXTRA_ROUNDS, f64::INFINITY);
        while rounds_left > 0 {
            for _ in 0..passes {
                fractions.pass(matrix, meter)?;
            }
            passes *= 2;
            let misses: Vec<f64> = fractions.loads.iter().map(Load::miss).collect();
            let largest = misses.iter().fold(0.0, |most, miss| miss.abs().max(most));
            // If there is a plain argument, some item misses by far more than this.
            if largest * (misses.len() as f64) < 1e-3 {
                break;
            }
            let error = misses.iter().map(|miss| miss * miss).sum();
            if 2.0 * error < std::mem::replace(&mut last_error, error) {
                continue;
            }
            for scale in (1..=LARGEST_PLAIN_WEIGHT).chain([LARGEST_WEIGHT]) {
                meter.spend(matrix.entries().len() + 4 * misses.len())?;
                let round = |miss: &f64| (miss / largest * f64::from(scale)).round() as i32;
                match Self::checked(matrix, misses.iter().map(round).collect()) {
                    Some(proof) if proof.is_plain() => return Ok(Some(proof)),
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
            let (low, high) = role.bounds();
            needed = needed.saturating_add(u64::from(low) * weight.max(0) as u64);
            supplied = supplied.saturating_add(u64::from(high) * (-weight).max(0) as u64);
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
        let weights = counted(entries).map(|item| i64::from(self.weights[item]));
        weights.sum::<i64>().max(0) as u64
    }

    /// Whether a person could follow it.
    pub fn is_plain(&self) -> bool {
        let small = |weight: &i32| weight.unsigned_abs() <= LARGEST_PLAIN_WEIGHT;
        self.weights.iter().all(small)
    }
}

/// How often the fractions hold an item.
#[derive(Clone, Copy)]
struct Load {
    held: f64,
    low: f64,
    high: f64,
}

impl Load {
    /// Positive for too seldom, negative for too often.
    fn miss(&self) -> f64 {
        let Self { held, low, high } = *self;
        let raised = if held < low { low } else { held };
        let nearest = if raised > high { high } else { raised };
        nearest - held
    }
}

/// How much of an option is chosen.
struct Fraction {
    value: f64,
    /// 1, unless an item's bound says as much: the argument is simpler when it cites the item.
    most: f64,
    /// How far the value moves for each unit that its items miss by.
    step: f64,
}

struct Fractions {
    options: Vec<Fraction>,
    loads: Vec<Load>,
}

impl Fractions {
    fn new(matrix: &Matrix) -> Self {
        let load = |(low, high): (u32, u32)| Load {
            held: 0.0,
            low: low.into(),
            high: high.into(),
        };
        let roles = matrix.roles().iter();
        let loads: Vec<Load> = roles.map(|role| load(role.bounds())).collect();
        let fraction = |entries: &[Entry]| {
            let limited = counted(entries).any(|item| loads[item].high <= 1.0);
            Fraction {
                value: 0.0,
                most: if limited { f64::INFINITY } else { 1.0 },
                step: OVERSHOOT / counted(entries).count().max(1) as f64,
            }
        };
        let options = matrix.options().map(fraction).collect();
        Self { options, loads }
    }

    /// Improves each option's fraction in turn.
    fn pass(&mut self, matrix: &Matrix, meter: &mut Meter) -> Result<(), OutOfTicks> {
        for (fraction, entries) in self.options.iter_mut().zip(matrix.options()) {
            meter.spend(2 * entries.len() + 6)?;
            let miss: f64 = counted(entries).map(|item| self.loads[item].miss()).sum();
            let value = (fraction.value + fraction.step * miss).clamp(0.0, fraction.most);
            let change = value - std::mem::replace(&mut fraction.value, value);
            if change != 0.0 {
                counted(entries).for_each(|item| self.loads[item].held += change);
            }
        }
        meter.spend(1)
    }
}
