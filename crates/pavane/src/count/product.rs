//! A matrix, counted as the product of its components.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::Counter;
use super::board::{Board, size, whole};
use super::cache::Key;
use super::race::{Race, SavedRace};
use super::saved::{Number, SavedMatrix};
use super::sweep::{SavedSweep, SweepView};
use crate::problem::Matrix;
use crate::reduce::components::{Component, components};
use crate::solve::Stop;

/// Each of several components is first listed for this long, for each unit of its size. That
/// settles the easy ones, and often shows that one has no solution before another is counted.
const FIRST_LOOK: u64 = 50;

pub(super) struct Product {
    /// The counts of the finished components.
    factors: Vec<BigUint>,
    race: Option<Race>,
    /// Under which the race's count goes into the cache.
    key: Option<Key>,
    /// The components to come, the smallest last.
    waiting: Vec<Matrix>,
    /// Whether a sweep won the latest race.
    pub swept: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedProduct<S> {
    factors: Vec<Number>,
    race: Option<SavedRace<S>>,
    waiting: Vec<SavedMatrix>,
}

/// The options that every solution of a residual's matrix is plainly forced to hold, and the
/// components of the rest; `None` if it plainly has no solution.
pub(super) fn split(matrix: &Matrix) -> Option<(Vec<u32>, Vec<Component>)> {
    let mut spare: Vec<i64> = (matrix
        .roles()
        .iter()
        .map(|role| -i64::from(role.bounds().0)))
    .collect();
    (matrix.entries().iter()).for_each(|entry| spare[entry.item as usize] += 1);
    if spare.iter().all(|&spare| spare > 0) {
        return Some((Vec::new(), components(matrix)));
    }
    let rest = Board::new(matrix.clone()).after(&[])?.residual();
    let mut components = components(&rest.matrix);
    for option in components
        .iter_mut()
        .flat_map(|component| &mut component.options)
    {
        *option = rest.options[*option as usize];
    }
    Some((rest.taken, components))
}

/// Multiplies numbers of like length, which is far faster than one by one when there are many.
pub(super) fn multiply(mut factors: Vec<BigUint>) -> BigUint {
    while factors.len() > 1 {
        factors = factors
            .chunks(2)
            .map(|pair| pair.iter().product())
            .collect();
    }
    factors.pop().unwrap_or_else(|| 1u8.into())
}

impl Product {
    /// For the matrix of a residual.
    pub fn open(matrix: &Matrix, counter: &mut Counter) -> Result<Self, Stop> {
        let tactics = counter.context.tactics;
        let (mut factors, mut waiting) = (Vec::new(), Vec::new());
        match tactics.components.then(|| split(matrix)) {
            None => waiting.push(matrix.clone()),
            Some(None) => factors.push(BigUint::ZERO),
            Some(Some((_, components))) if components.len() == 1 || tactics.eager => {
                waiting.extend(components.into_iter().map(|component| component.matrix));
            }
            Some(Some((_, components))) => {
                for component in components {
                    let residual = whole(component.matrix);
                    let budget = FIRST_LOOK * size(&residual.matrix) as u64;
                    match counter.count_by_listing(&residual, budget)? {
                        Some(count) => factors.push(count),
                        None => waiting.push(residual.matrix),
                    }
                }
            }
        }
        if factors.contains(&BigUint::ZERO) {
            waiting.clear();
        }
        waiting.reverse();
        counter.spent += 20 * size(matrix) as u64;
        Ok(Self {
            factors,
            race: None,
            key: None,
            waiting,
            swept: false,
        })
    }

    /// Does a turn's work, and returns the count once it is known. With a limit, a count that is
    /// above it may be any number from the limit up.
    pub fn turn(
        &mut self,
        counter: &mut Counter,
        limit: Option<&BigUint>,
    ) -> Result<Option<BigUint>, Stop> {
        counter.context.control.check()?;
        if let Some(race) = &mut self.race {
            if let Some(finish) = race.turn(counter, limit)? {
                if let Some(key) = self
                    .key
                    .take()
                    .filter(|_| limit.is_none_or(|limit| finish.count < *limit))
                {
                    counter.context.cache.insert(key, finish.count.clone());
                }
                (self.race, self.swept) = (None, finish.swept);
                self.settle(finish.count);
            }
        } else if let Some(matrix) = self.waiting.last() {
            self.key = counter.context.tactics.cache.then(|| Key::new(matrix));
            let known = self
                .key
                .as_ref()
                .and_then(|key| counter.context.cache.get(key));
            let started = match known {
                Some(count) => ControlFlow::Break(count),
                None => Race::start(matrix.clone(), counter)?,
            };
            self.waiting.pop();
            match started {
                ControlFlow::Break(count) => self.settle(count),
                ControlFlow::Continue(race) => self.race = Some(race),
            }
        }
        let done = self.race.is_none() && self.waiting.is_empty();
        Ok(done.then(|| multiply(std::mem::take(&mut self.factors))))
    }

    fn settle(&mut self, count: BigUint) {
        if count == BigUint::ZERO {
            self.waiting.clear();
        }
        self.factors.push(count);
    }

    /// How many solutions there are at least, which is none until the last component has one.
    pub fn tally(&self) -> BigUint {
        match &self.race {
            Some(race) if self.waiting.is_empty() => race.tally() * multiply(self.factors.clone()),
            _ => BigUint::ZERO,
        }
    }

    /// The components to come are larger, so each is taken to be as much work as this one.
    pub fn share(&self) -> Option<f64> {
        Some(self.race.as_ref()?.share()? / (1 + self.waiting.len()) as f64)
    }

    pub fn save(&self) -> SavedProduct<SweepView<'_>> {
        SavedProduct {
            factors: self.factors.iter().cloned().map(Number).collect(),
            race: self.race.as_ref().map(Race::save),
            waiting: self.waiting.iter().map(SavedMatrix::new).collect(),
        }
    }
}

impl SavedProduct<SavedSweep> {
    pub(super) fn restore(self) -> Option<Product> {
        Some(Product {
            factors: self.factors.into_iter().map(|factor| factor.0).collect(),
            race: match self.race {
                Some(race) => Some(race.restore()?),
                None => None,
            },
            key: None,
            waiting: self
                .waiting
                .into_iter()
                .map(SavedMatrix::restore)
                .collect::<Option<_>>()?,
            swept: false,
        })
    }
}
