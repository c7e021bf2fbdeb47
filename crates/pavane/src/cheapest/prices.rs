//! Lower bounds in exact integers, from any prices at all.
//!
//! Give each constraint a price, and call a variable's cost less the prices of its constraints its
//! reduced cost. A solution then costs what it pays for the constraints plus the reduced costs of
//! its variables. The first is at least what the constraints' bounds allow and the second at least
//! the sum of the negative reduced costs, which gives the Lagrangian bound. That holds whatever the
//! prices are, so rounding in the search for good ones can only weaken it. Nothing is pruned on any
//! other ground.

use super::domain::Domain;
use super::model::Model;
use crate::run::{Meter, Stop};

/// Prices are in fixed point, with this many bits of fraction. The costs of fewer than 2³²
/// variables then add up to less than 2¹²³.
const FRACTION_BITS: u32 = 28;
/// One unit of cost.
pub(super) const UNIT: i128 = 1 << FRACTION_BITS;
/// Prices are clamped so that one for every entry of the matrix adds up to no more than this.
const ALL_PRICES: i128 = 1 << 123;

/// The least whole cost that is not below a fixed-point number.
pub(super) fn ceiling(value: i128) -> i128 {
    (value + UNIT - 1) >> FRACTION_BITS
}

/// A fixed-point number in units of cost, roughly.
pub(super) fn to_float(value: i128) -> f64 {
    // The processor converts 64 bits far faster than the library does 128.
    i64::try_from(value).map_or_else(|_| wide_to_float(value), |value| value as f64) / UNIT as f64
}

#[cold]
#[inline(never)]
fn wide_to_float(value: i128) -> f64 {
    value as f64
}

#[derive(Clone, Default)]
pub(super) struct Prices {
    pub constraints: Vec<i128>,
    /// By variable; meaningful for those that were open at the last evaluation.
    pub reduced: Vec<i128>,
    /// The bound, in fixed point.
    pub total: i128,
}

impl Prices {
    /// Quick prices to start from. Each exact constraint gets its least share of a variable's cost,
    /// which is ideal where costs go by size; then each constraint in turn gets the best price for
    /// the others'.
    pub fn opening(model: &Model, domain: &Domain, meter: &mut Meter) -> Result<Self, Stop> {
        let is_exact = |constraint: &&u32| matches!(domain.constraints[**constraint as usize].range(), (need, room) if need == room);
        let mut shares = vec![None; domain.constraints.len()];
        for &variable in &domain.open {
            let exact = || model.variables.get(variable).iter().filter(is_exact);
            let (cost, count) = (
                model.costs[variable as usize],
                exact().count().max(1) as i64,
            );
            let share =
                i128::from(cost / count) * UNIT + i128::from(cost % count * UNIT as i64 / count);
            for &constraint in exact() {
                let least = shares[constraint as usize].get_or_insert(share);
                *least = share.min(*least);
            }
            meter.charge(4 * model.variables.get(variable).len() + 10)?;
        }
        let constraints = shares.into_iter().map(|share| share.unwrap_or(0)).collect();
        let mut prices = Self {
            constraints,
            ..Self::default()
        };
        prices.evaluate(model, domain, meter)?;

        let mut reduced = Vec::new();
        for (index, constraint) in domain
            .constraints
            .iter()
            .enumerate()
            .filter(|(_, constraint)| constraint.count > 0)
        {
            let open = || {
                model
                    .constraints
                    .get(index as u32)
                    .iter()
                    .filter(|&&variable| domain.decisions.is_open(variable))
            };
            let old = prices.constraints[index];
            reduced.clear();
            reduced.extend(open().map(|&variable| prices.reduced[variable as usize] + old));
            let new = clamp(model, best_price(&mut reduced, constraint.range()));
            if new != old {
                open().for_each(|&variable| prices.reduced[variable as usize] += old - new);
                prices.constraints[index] = new;
            }
            meter.charge(6 * reduced.len())?;
        }
        prices.evaluate(model, domain, meter)?;
        Ok(prices)
    }

    /// Takes over some prices, apart from those of idle constraints, which could only weaken the
    /// bound.
    pub fn inherit(&mut self, prices: &[i128], domain: &Domain) {
        let pairs = prices.iter().zip(&domain.constraints);
        self.constraints.clear();
        self.constraints
            .extend(pairs.map(|(&price, constraint)| if constraint.is_idle() { 0 } else { price }));
    }

    /// Raises the price of a constraint by some units of cost.
    pub fn raise(&mut self, model: &Model, constraint: u32, amount: f64) {
        let price = &mut self.constraints[constraint as usize];
        *price = clamp(model, price.saturating_add((amount * UNIT as f64) as i128));
    }

    /// Works out the reduced costs and the bound.
    pub fn evaluate(
        &mut self,
        model: &Model,
        domain: &Domain,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let cost = |variable: u32| i128::from(model.costs[variable as usize]) * UNIT;
        let mut total: i128 = domain
            .decisions
            .taken
            .iter()
            .map(|&variable| cost(variable))
            .sum();
        for (&price, constraint) in self.constraints.iter().zip(&domain.constraints) {
            let (least, most) = constraint.range();
            total += price * i128::from(if price > 0 { least } else { most });
        }
        self.reduced.resize(model.costs.len(), 0);
        for &variable in &domain.open {
            let constraints = model.variables.get(variable);
            let paid: i128 = constraints
                .iter()
                .map(|&constraint| self.constraints[constraint as usize])
                .sum();
            self.reduced[variable as usize] = cost(variable) - paid;
            total += (cost(variable) - paid).min(0);
            meter.charge(constraints.len() + 4)?;
        }
        self.total = total;
        meter.charge(2 * self.constraints.len())
    }

    /// No solution costs less.
    pub fn bound(&self) -> i128 {
        ceiling(self.total)
    }

    /// How much of the reduced costs a solution can incur and still cost no more than `cutoff`.
    pub fn leeway(&self, cutoff: i128) -> i128 {
        cutoff * UNIT - self.total
    }

    /// Decides each variable whose other choice would cost more than `cutoff`, and propagates.
    /// Returns false if every solution does.
    pub fn fix(
        &self,
        model: &Model,
        domain: &mut Domain,
        cutoff: i128,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let leeway = self.leeway(cutoff);
        if leeway < 0 {
            return Ok(false);
        }
        for at in 0..domain.open.len() {
            let variable = domain.open[at];
            let reduced = self.reduced[variable as usize];
            if reduced.abs() > leeway {
                domain.decide(model, variable, reduced < 0);
                meter.charge(20)?;
            }
        }
        domain.propagate(model, meter)
    }
}

fn clamp(model: &Model, price: i128) -> i128 {
    let limit = ALL_PRICES >> (usize::BITS - model.constraints.values().len().leading_zeros());
    price.clamp(-limit, limit)
}

/// The price at which as many of a constraint's variables are worth taking as its range allows,
/// given their reduced costs when it is free.
fn best_price(reduced: &mut [i128], (least, most): (u32, u32)) -> i128 {
    let worthwhile = reduced.iter().filter(|&&cost| cost < 0).count() as u32;
    match worthwhile.clamp(least, most) {
        wanted if wanted == worthwhile && least < most => 0,
        wanted => *reduced.select_nth_unstable(wanted as usize - 1).1,
    }
}
