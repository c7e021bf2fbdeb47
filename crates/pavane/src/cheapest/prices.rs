//! Lower bounds in exact integers, from any prices at all.
//!
//! Give each row a price, and call a column's cost less the prices of its rows its reduced cost. A
//! solution then costs what it pays for the rows plus the reduced costs of its columns. The first
//! is at least what the rows' bounds allow and the second at least the sum of the negative reduced
//! costs, which gives the Lagrangian bound. That holds whatever the prices are, so rounding in the
//! search for good ones can only weaken it. Nothing is pruned on any other ground.

use super::domain::Domain;
use super::meter::Meter;
use super::model::Model;
use crate::solve::Stop;

/// Prices are in fixed point, with this many bits of fraction. The costs of fewer than 2³² columns
/// then add up to less than 2¹²³.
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
    pub rows: Vec<i128>,
    /// By column; meaningful for those that were open at the last evaluation.
    pub reduced: Vec<i128>,
    /// The bound, in fixed point.
    pub total: i128,
}

impl Prices {
    /// Quick prices to start from. Each exact row gets its least share of a column's cost, which is
    /// ideal where costs go by size; then each row in turn gets the best price for the others'.
    pub fn opening(model: &Model, domain: &Domain, meter: &mut Meter) -> Result<Self, Stop> {
        let is_exact = |row: &&u32| matches!(domain.rows[**row as usize].range(), (need, room) if need == room);
        let mut shares = vec![None; domain.rows.len()];
        for &column in &domain.open {
            let exact = || model.columns.get(column).iter().filter(is_exact);
            let (cost, count) = (model.costs[column as usize], exact().count().max(1) as i64);
            let share =
                i128::from(cost / count) * UNIT + i128::from(cost % count * UNIT as i64 / count);
            for &row in exact() {
                let least = shares[row as usize].get_or_insert(share);
                *least = share.min(*least);
            }
            meter.charge(4 * model.columns.get(column).len() + 10)?;
        }
        let rows = shares.into_iter().map(|share| share.unwrap_or(0)).collect();
        let mut prices = Self {
            rows,
            ..Self::default()
        };
        prices.evaluate(model, domain, meter)?;

        let mut reduced = Vec::new();
        for (index, row) in domain
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.count > 0)
        {
            let open = || {
                model
                    .rows
                    .get(index as u32)
                    .iter()
                    .filter(|&&column| domain.decisions.is_open(column))
            };
            let old = prices.rows[index];
            reduced.clear();
            reduced.extend(open().map(|&column| prices.reduced[column as usize] + old));
            let new = clamp(model, best_price(&mut reduced, row.range()));
            if new != old {
                open().for_each(|&column| prices.reduced[column as usize] += old - new);
                prices.rows[index] = new;
            }
            meter.charge(6 * reduced.len())?;
        }
        prices.evaluate(model, domain, meter)?;
        Ok(prices)
    }

    /// Raises the price of a row by some units of cost.
    pub fn raise(&mut self, model: &Model, row: u32, amount: f64) {
        let price = &mut self.rows[row as usize];
        *price = clamp(model, price.saturating_add((amount * UNIT as f64) as i128));
    }

    /// Works out the reduced costs and the bound.
    pub fn evaluate(
        &mut self,
        model: &Model,
        domain: &Domain,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let cost = |column: u32| i128::from(model.costs[column as usize]) * UNIT;
        let mut total: i128 = domain
            .decisions
            .taken
            .iter()
            .map(|&column| cost(column))
            .sum();
        for (&price, row) in self.rows.iter().zip(&domain.rows) {
            let (least, most) = row.range();
            total += price * i128::from(if price > 0 { least } else { most });
        }
        self.reduced.resize(model.costs.len(), 0);
        for &column in &domain.open {
            let rows = model.columns.get(column);
            let paid: i128 = rows.iter().map(|&row| self.rows[row as usize]).sum();
            self.reduced[column as usize] = cost(column) - paid;
            total += (cost(column) - paid).min(0);
            meter.charge(rows.len() + 4)?;
        }
        self.total = total;
        meter.charge(2 * self.rows.len())
    }

    /// No solution costs less.
    pub fn bound(&self) -> i128 {
        ceiling(self.total)
    }

    /// How much of the reduced costs a solution can incur and still cost no more than `cutoff`.
    pub fn leeway(&self, cutoff: i128) -> i128 {
        cutoff * UNIT - self.total
    }

    /// Decides each column whose other choice would cost more than `cutoff`, and propagates.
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
            let column = domain.open[at];
            let reduced = self.reduced[column as usize];
            if reduced.abs() > leeway {
                domain.decide(model, column, reduced < 0);
                meter.charge(20)?;
            }
        }
        domain.propagate(model, meter)
    }
}

fn clamp(model: &Model, price: i128) -> i128 {
    let limit = ALL_PRICES >> (usize::BITS - model.rows.values().len().leading_zeros());
    price.clamp(-limit, limit)
}

/// The price at which as many of a row's columns are worth taking as its range allows, given their
/// reduced costs when it is free.
fn best_price(reduced: &mut [i128], (least, most): (u32, u32)) -> i128 {
    let worthwhile = reduced.iter().filter(|&&cost| cost < 0).count() as u32;
    match worthwhile.clamp(least, most) {
        wanted if wanted == worthwhile && least < most => 0,
        wanted => *reduced.select_nth_unstable(wanted as usize - 1).1,
    }
}
