//! Options chosen in fractions, which bring the items as close to their bounds as they will go, by
//! least squares.

use super::counting::counted;
use crate::matrix::{Entry, Matrix, Role};
use crate::run::{Meter, OutOfTicks};

/// How far past its best value each fraction is moved. Overshooting spreads a shortage across a
/// large board in far fewer passes.
const OVERSHOOT: f64 = 1.5;

/// How often the fractions hold an item, in units of its heaviest entry.
#[derive(Clone, Copy)]
struct Held {
    times: f64,
    low: f64,
    high: f64,
    /// What a weight of 1 comes to.
    scale: f64,
}

impl Held {
    /// Positive for too seldom, negative for too often.
    fn miss(&self) -> f64 {
        let Self {
            times, low, high, ..
        } = *self;
        let raised = if times < low { low } else { times };
        let nearest = if raised > high { high } else { raised };
        nearest - times
    }

    fn part(&self, entry: Entry) -> f64 {
        self.scale * f64::from(entry.weight())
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

pub(super) struct Fractions {
    options: Vec<Fraction>,
    items: Vec<Held>,
}

impl Fractions {
    pub fn new(matrix: &Matrix) -> Self {
        let held = |(role, heaviest): (&Role, u32)| {
            let ((low, high), scale) = (role.range(), f64::from(heaviest).recip());
            let [low, high] = [low, high].map(|bound| bound as f64 * scale);
            Held {
                times: 0.0,
                low,
                high,
                scale,
            }
        };
        let items = Vec::from_iter(matrix.roles().iter().zip(matrix.heaviest()).map(held));
        let fraction = |entries: &[Entry]| {
            let fills =
                |entry: Entry| matrix.role(entry.item).range().1 <= i64::from(entry.weight());
            let parts = counted(entries).map(|entry| items[entry.item as usize].part(entry));
            let squares: f64 = parts.map(|part| part * part).sum();
            Fraction {
                value: 0.0,
                most: if counted(entries).any(fills) {
                    f64::INFINITY
                } else {
                    1.0
                },
                step: OVERSHOOT / squares.max(f64::MIN_POSITIVE),
            }
        };
        let options = matrix.options().map(fraction).collect();
        Self { options, items }
    }

    /// Improves each option's fraction in turn.
    pub fn pass(&mut self, matrix: &Matrix, meter: &mut Meter) -> Result<(), OutOfTicks> {
        for (fraction, entries) in self.options.iter_mut().zip(matrix.options()) {
            meter.spend(2 * entries.len() + 6)?;
            let pull = |entry: Entry| {
                let item = &self.items[entry.item as usize];
                item.miss() * item.part(entry)
            };
            let miss: f64 = counted(entries).map(pull).sum();
            let value = (fraction.value + fraction.step * miss).clamp(0.0, fraction.most);
            let change = value - std::mem::replace(&mut fraction.value, value);
            if change != 0.0 {
                for entry in counted(entries) {
                    let item = &mut self.items[entry.item as usize];
                    item.times += change * item.part(entry);
                }
            }
        }
        meter.spend(1)
    }

    /// What each item misses its bounds by, in units of its heaviest entry.
    pub fn misses(&self) -> Vec<f64> {
        self.items.iter().map(Held::miss).collect()
    }
}
