//! A matrix, counted as the product of its components.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::portfolio::{Portfolio, SavedPortfolio};
use crate::count::frontier::{FrontierView, SavedFrontier};
use crate::count::saved::{Number, SavedMatrix};
use crate::count::{Counter, Key};
use crate::matrix::{Component, Indexed, Matrix, Residual, Role, State, components};
use crate::plan::list::count_within;
use crate::run::{Method, Progress, Stop};

/// A finished count, and how it went.
#[derive(Clone)]
pub(super) struct Counted {
    pub total: BigUint,
    pub ticks: u64,
    /// What settled the largest component.
    pub method: Method,
}

/// Counts the matrix of a residual from start to finish.
pub(super) fn count(matrix: &Matrix, counter: &mut Counter) -> Result<Counted, Stop> {
    let before = counter.context.control.work();
    let mut product = Product::open(matrix, counter)?;
    loop {
        if let Some(counted) = product.turn_since(before, counter)? {
            return Ok(counted);
        }
    }
}

pub(super) struct Product {
    /// The counts of the finished components.
    factors: Vec<BigUint>,
    portfolio: Option<Portfolio>,
    /// Under which the portfolio's count goes into the cache.
    key: Option<Key>,
    /// The components to come, the smallest last.
    waiting: Vec<Matrix>,
    /// What settled the latest component that took a portfolio.
    method: Method,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedProduct<S> {
    factors: Vec<Number>,
    #[serde(rename = "race")]
    portfolio: Option<SavedPortfolio<S>>,
    waiting: Vec<SavedMatrix>,
}

/// The options that every solution of a residual's matrix is plainly forced to hold, and the
/// components of the rest; `None` if it plainly has no solution.
pub(super) fn split(matrix: &Matrix) -> Option<(Vec<u32>, Vec<Component>)> {
    let has_spare = |(role, size): (&Role, u32)| size > role.bounds().0;
    if !matrix.has_weights() && matrix.roles().iter().zip(matrix.sizes()).all(has_spare) {
        return Some((Vec::new(), components(matrix)));
    }
    let rest = State::after(&Indexed::new(matrix.clone()), &[])?.residual();
    let components = rest.components();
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
    pub fn open(matrix: &Matrix, counter: &Counter) -> Result<Self, Stop> {
        let (shortcuts, control) = (counter.context.shortcuts, &counter.context.control);
        if shortcuts.components {
            control
                .meter(Method::Simplification)
                .charge(20 * matrix.size())?;
            control.answered_by(Method::Simplification);
        }
        let (mut factors, mut waiting) = (Vec::new(), Vec::new());
        match shortcuts.components.then(|| split(matrix)) {
            None => waiting.push(matrix.clone()),
            Some(None) => factors.push(BigUint::ZERO),
            Some(Some((_, components))) if components.len() == 1 || shortcuts.eager => {
                waiting.extend(components.into_iter().map(|component| component.matrix));
            }
            Some(Some((_, components))) => {
                for component in components {
                    let residual = Residual::whole(component.matrix);
                    let budget = control.tuning().counting.first_look_per_size
                        * residual.matrix.size() as u64;
                    match count_within(&residual, budget, control)? {
                        Some(count) => {
                            control.answered_by(Method::Listing);
                            factors.push(count.into());
                        }
                        None => waiting.push(residual.matrix),
                    }
                }
            }
        }
        if factors.contains(&BigUint::ZERO) {
            waiting.clear();
        }
        waiting.reverse();
        Ok(Self {
            factors,
            portfolio: None,
            key: None,
            waiting,
            method: Method::Listing,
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
        if let Some(portfolio) = &mut self.portfolio {
            if let Some(finish) = portfolio.turn(counter, limit)? {
                if let Some(key) = self
                    .key
                    .take()
                    .filter(|_| limit.is_none_or(|limit| finish.count < *limit))
                {
                    counter.context.cache.insert(key, finish.count.clone());
                }
                counter.context.control.answered_by(finish.method);
                (self.portfolio, self.method) = (None, finish.method);
                self.settle(finish.count);
            }
        } else if let Some(matrix) = self.waiting.last() {
            self.key = counter.context.shortcuts.cache.then(|| Key::new(matrix));
            counter.context.control.check()?;
            let known = self
                .key
                .as_ref()
                .and_then(|key| counter.context.cache.get(key));
            let started = match known {
                Some(count) => ControlFlow::Break(count),
                None => Portfolio::start(matrix.clone(), counter)?,
            };
            self.waiting.pop();
            match started {
                ControlFlow::Break(count) => self.settle(count),
                ControlFlow::Continue(portfolio) => self.portfolio = Some(portfolio),
            }
        }
        let done = self.portfolio.is_none() && self.waiting.is_empty();
        Ok(done.then(|| multiply(std::mem::take(&mut self.factors))))
    }

    /// A turn of a count without a limit, which began when the question had done this much work.
    pub fn turn_since(
        &mut self,
        work: u64,
        counter: &mut Counter,
    ) -> Result<Option<Counted>, Stop> {
        let (total, control) = (self.turn(counter, None)?, &counter.context.control);
        control.report(Progress::default);
        Ok(total.map(|total| Counted {
            total,
            ticks: control.work() - work,
            method: self.method,
        }))
    }

    fn settle(&mut self, count: BigUint) {
        if count == BigUint::ZERO {
            self.waiting.clear();
        }
        self.factors.push(count);
    }

    /// How many solutions there are at least, which is none until the last component has one.
    pub fn tally(&self) -> BigUint {
        match &self.portfolio {
            Some(portfolio) if self.waiting.is_empty() => {
                portfolio.tally() * multiply(self.factors.clone())
            }
            _ => BigUint::ZERO,
        }
    }

    /// The components to come are larger, so each is taken to be as much work as this one.
    pub fn share(&self) -> Option<f64> {
        Some(self.portfolio.as_ref()?.share()? / (1 + self.waiting.len()) as f64)
    }

    /// The portfolio of the component in hand, and how many components are left with it.
    pub fn current(&mut self) -> Option<(&mut Portfolio, usize)> {
        Some((self.portfolio.as_mut()?, 1 + self.waiting.len()))
    }

    pub fn save(&self) -> SavedProduct<FrontierView<'_>> {
        SavedProduct {
            factors: self.factors.iter().cloned().map(Number).collect(),
            portfolio: self.portfolio.as_ref().map(Portfolio::save),
            waiting: self.waiting.iter().map(SavedMatrix::new).collect(),
        }
    }
}

impl SavedProduct<SavedFrontier> {
    pub(super) fn restore(self) -> Option<Product> {
        Some(Product {
            factors: self.factors.into_iter().map(|factor| factor.0).collect(),
            portfolio: match self.portfolio {
                Some(portfolio) => Some(portfolio.restore()?),
                None => None,
            },
            key: None,
            waiting: self
                .waiting
                .into_iter()
                .map(SavedMatrix::restore)
                .collect::<Option<_>>()?,
            method: Method::Listing,
        })
    }
}
