//! An order of the open variables, and a place in a key for each constraint while it is *active*:
//! from its first variable to its last.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::cheapest::domain::Domain;
use crate::cheapest::model::Model;
use crate::cheapest::prices::Prices;
use crate::matrix::Lists;
use crate::run::{Meter, Stop};

/// The sums of the active constraints.
pub(super) type Key = u128;

/// Amounts are cut down to this, so that a few of them can be added. Sums that reach it are given
/// up.
pub(super) const LARGEST_AMOUNT: i64 = 1 << 60;

/// A frontier of this many constraints is narrow enough in any problem.
const NARROW: f64 = 12.0;

pub(super) fn amount(value: i128) -> i64 {
    value.clamp((-LARGEST_AMOUNT).into(), LARGEST_AMOUNT.into()) as i64
}

/// The bits of a key that hold one constraint's sum.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub shift: u32,
    pub mask: u32,
    pub least: u32,
    /// The sum goes no higher: either it must not, or nothing more depends on it.
    pub top: u32,
    pub is_limited: bool,
    pub price: i64,
    /// The coefficient of the variable that holds it.
    pub weight: u32,
}

impl Field {
    pub fn sum(self, key: Key) -> u32 {
        (key >> self.shift) as u32 & self.mask
    }

    pub fn bits(self) -> Key {
        Key::from(self.mask) << self.shift
    }
}

/// The variables in one order.
#[derive(Default)]
pub(super) struct Layout {
    /// Each with its reduced cost.
    pub variables: Vec<(u32, i64)>,
    /// For each, its constraints, and those that it is the last variable of.
    pub held: Lists<Field>,
    pub closed: Lists<Field>,
}

/// The open part of a program, without the constraints that rule nothing out.
pub(super) struct Scope<'a> {
    model: &'a Model,
    domain: &'a Domain,
    prices: &'a Prices,
}

impl<'a> Scope<'a> {
    pub fn new(model: &'a Model, domain: &'a Domain, prices: &'a Prices) -> Self {
        Self {
            model,
            domain,
            prices,
        }
    }

    /// The narrowest of a few orders, forwards and backwards; `None` if that is too wide.
    pub fn layouts(&self, meter: &mut Meter) -> Result<Option<[Layout; 2]>, Stop> {
        // With such large coefficients, hardly two states would have the same sums.
        if self.model.extra_bits > 0 {
            return Ok(None);
        }
        let mut narrowest = None::<(u64, Vec<u32>)>;
        for order in [self.domain.open.clone(), self.greedy_order()] {
            let length = |&variable: &u32| self.model.variables.get(variable).len();
            meter.charge(12 * order.iter().map(length).sum::<usize>())?;
            let width = self.total_width(&order);
            if narrowest.as_ref().is_none_or(|(least, _)| width < *least) {
                narrowest = Some((width, order));
            }
        }
        let (total, mut order) = narrowest.unwrap_or_default();
        let constraints = self.domain.constraints.iter();
        let count = constraints
            .filter(|constraint| !constraint.is_idle())
            .count() as f64;
        let widest = (count * meter.control.tuning().cheapest.widest_frontier).max(NARROW);
        if total as f64 > widest * widest * order.len() as f64 {
            return Ok(None);
        }
        let Some(forwards) = self.layout(&order, meter)? else {
            return Ok(None);
        };
        order.reverse();
        Ok(self
            .layout(&order, meter)?
            .map(|backwards| [forwards, backwards]))
    }

    fn held(&self, variable: u32) -> impl Iterator<Item = (usize, i64)> + use<'a> {
        let constraints = &self.domain.constraints;
        let held = self.model.variables.terms(variable);
        held.map(|(at, weight)| (at as usize, weight.into()))
            .filter(|&(at, _)| !constraints[at].is_idle())
    }

    fn supplies(&self) -> Vec<i64> {
        let constraints = self.domain.constraints.iter();
        constraints.map(|constraint| constraint.supply).collect()
    }

    /// Goes on with the rest of the active constraint that has the fewest variables left.
    fn greedy_order(&self) -> Vec<u32> {
        let (mut left, mut order) = (self.supplies(), Vec::new());
        let mut is_placed = vec![false; self.model.costs.len()];
        let mut ages = vec![usize::MAX; left.len()];
        let mut active = BinaryHeap::new();
        for first in &self.domain.open {
            let mut variables = std::slice::from_ref(first);
            loop {
                for &variable in variables {
                    if self.domain.decisions.is_open(variable)
                        && !std::mem::replace(&mut is_placed[variable as usize], true)
                    {
                        for (at, weight) in self.held(variable) {
                            (left[at], ages[at]) = (left[at] - weight, ages[at].min(order.len()));
                            active.push(Reverse((left[at], ages[at], at)));
                        }
                        order.push(variable);
                    }
                }
                let mut waiting = std::iter::from_fn(|| active.pop());
                let Some(Reverse((.., at))) = waiting.find(|Reverse((.., at))| left[*at] > 0)
                else {
                    break;
                };
                variables = self.model.constraints.get(at as u32);
            }
        }
        order
    }

    /// The squares of the numbers of active constraints, added up along an order.
    fn total_width(&self, order: &[u32]) -> u64 {
        let (mut left, mut width, mut total) = (self.supplies(), 0, 0u64);
        for &variable in order {
            for (at, weight) in self.held(variable) {
                width += u64::from(left[at] == self.domain.constraints[at].supply);
                left[at] -= weight;
                width -= u64::from(left[at] == 0);
            }
            total = total.saturating_add(width * width);
        }
        total
    }

    fn layout(&self, order: &[u32], meter: &mut Meter) -> Result<Option<Layout>, Stop> {
        let (mut left, mut layout) = (self.supplies(), Layout::default());
        let (mut fields, mut used) = (vec![Field::default(); left.len()], 0);
        for &variable in order {
            for (at, weight) in self.held(variable) {
                if left[at] == self.domain.constraints[at].supply {
                    let Some(field) = self.field(at, used) else {
                        return Ok(None);
                    };
                    (fields[at], used) = (field, used | field.bits());
                }
                left[at] -= weight;
                meter.charge(20)?;
            }
            let reduced = amount(self.prices.reduced[variable as usize]);
            let closed = || {
                self.held(variable)
                    .map(|(at, _)| at)
                    .filter(|&at| left[at] == 0)
            };
            layout.variables.push((variable, reduced));
            layout
                .held
                .push(self.held(variable).map(|(at, weight)| Field {
                    weight: weight as u32,
                    ..fields[at]
                }));
            layout.closed.push(closed().map(|at| fields[at]));
            closed().for_each(|at| used &= !fields[at].bits());
        }
        Ok(Some(layout))
    }

    /// A place for a constraint among the bits that are not `used`.
    fn field(&self, at: usize, used: Key) -> Option<Field> {
        let (constraint, price) = (self.domain.constraints[at], self.prices.constraints[at]);
        let (least, most) = constraint.range();
        let is_limited = most < constraint.supply || price < 0;
        let top = u32::try_from(if is_limited { most } else { least }).ok()?;
        let bits = (u32::BITS - top.leading_zeros()).max(1);
        let mask = u32::MAX >> (u32::BITS - bits);
        let shift = (0..=Key::BITS - bits).find(|shift| (used >> shift) as u32 & mask == 0)?;
        Some(Field {
            shift,
            mask,
            least: least as u32,
            top,
            weight: 1,
            is_limited,
            price: if least == most { 0 } else { amount(price) },
        })
    }
}
