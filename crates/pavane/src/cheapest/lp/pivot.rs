//! One step of the dual simplex method, with Forrest and Goldfarb's steepest-edge pricing.

use super::etas::NEGLIGIBLE;
use super::{Basic, PRIMAL_TOLERANCE, Simplex, Status};
use crate::run::{Meter, Stop};

/// The pivot is found twice, by row and by column. A larger disagreement means a stale inverse.
const AGREEMENT: f64 = 1e-6;
/// Rounding can drive an updated weight to zero or below, which would spoil the pricing.
const LEAST_WEIGHT: f64 = 1e-4;

impl Basic {
    /// How far the value is outside its bounds: negative if below, positive if above.
    fn excess(&self) -> f64 {
        let (below, above) = (self.value - self.lower, self.value - self.upper);
        (if below < 0.0 { below } else { 0.0 }) + (if above > 0.0 { above } else { 0.0 })
    }
}

impl Simplex {
    /// Changes the basis once, or says why not.
    pub(super) fn step(&mut self, cutoff: f64, meter: &mut Meter) -> Result<Option<Status>, Stop> {
        if self.state.objective > cutoff {
            return Ok(Some(Status::TooDear));
        }
        let Some(row) = self.leaving_row() else {
            return Ok(Some(Status::Optimal));
        };
        let excess = self.state.basis[row].excess();
        let priced = self.find_rates(row, excess.signum());
        let status = match self.entering_variable(excess.abs()) {
            Some(entering) => self.exchange(row, entering, excess.signum()),
            None => Some(Status::Infeasible),
        };
        self.rates.fill(0.0);
        let size = self.inverse.size();
        self.update_work += 2 * (size - self.fresh_size) as u64;
        meter.charge(priced + 2 * size + 2 * self.rates.len() + 8 * self.ray.len() + 100)?;
        Ok(status)
    }

    fn leaving_row(&self) -> Option<usize> {
        let (mut best, mut steepest) = (None, 0.0);
        for (row, basic) in self.state.basis.iter().enumerate() {
            let square = basic.excess() * basic.excess();
            if square > steepest * basic.weight + PRIMAL_TOLERANCE * PRIMAL_TOLERANCE {
                (best, steepest) = (Some(row), square / basic.weight);
            }
        }
        best
    }

    /// Finds how fast each reduced cost falls as `row` is mended. Returns the entries touched.
    fn find_rates(&mut self, row: usize, sign: f64) -> usize {
        self.ray.fill(0.0);
        self.ray[row] = sign;
        self.inverse.solve_transposed(&mut self.ray);
        let rates = self.rates.as_mut_slice();
        let mut touched = 0;
        for (row, &change) in self.ray.iter().enumerate() {
            if change.abs() > NEGLIGIBLE {
                let variables = self.rows.get(row as u32);
                for &variable in variables.iter() {
                    rates[variable as usize] += change;
                }
                touched += variables.len();
            }
        }
        touched
    }

    /// Brings `entering` into the basis at `row`, whose variable goes to the bound that it broke.
    fn exchange(&mut self, row: usize, entering: usize, sign: f64) -> Option<Status> {
        let mut weight = 0.0;
        for (pair, &change) in self.pairs.iter_mut().zip(&self.ray) {
            *pair = [0.0, sign * change];
            weight += change * change;
        }
        for &row in self.columns.get(entering as u32) {
            self.pairs[row as usize][0] = 1.0;
        }
        self.inverse.solve(&mut self.pairs);
        let pivot = self.pairs[row][0];
        let agrees = (sign * pivot - self.rates[entering]).abs() <= AGREEMENT * pivot.abs();
        if !agrees {
            return Some(Status::Unfinished);
        }
        self.flip();

        let state = &mut self.state;
        let leaving = state.basis[row];
        let travel = (leaving.value
            - if sign > 0.0 {
                leaving.upper
            } else {
                leaving.lower
            })
            / pivot;
        state.objective += travel * state.reduced[entering];
        // A reduced cost that was slightly wrong is taken as zero, so that the prices never
        // retreat.
        let advance = (state.reduced[entering] / self.rates[entering]).max(0.0);
        for (reduced, rate) in state.reduced.iter_mut().zip(&self.rates) {
            *reduced -= advance * rate;
        }
        state.reduced[leaving.variable as usize] = -sign * advance;
        state.reduced[entering] = 0.0;

        let scale = pivot.recip();
        for (basic, &[column, product]) in state.basis.iter_mut().zip(&self.pairs) {
            let ratio = column * scale;
            let updated = basic.weight + ratio * (ratio * weight - 2.0 * product);
            basic.weight = if updated > LEAST_WEIGHT {
                updated
            } else {
                LEAST_WEIGHT
            };
            basic.value -= travel * column;
        }
        let (lower, upper) = (state.lower[entering], state.upper[entering]);
        state.basis[row] = Basic {
            variable: entering as u32,
            weight: (weight * scale * scale).max(LEAST_WEIGHT),
            value: travel
                + if state.direction[entering] < 0.0 {
                    upper
                } else {
                    lower
                },
            lower,
            upper,
        };
        state.direction[entering] = 0.0;
        state.direction[leaving.variable as usize] = if leaving.lower < leaving.upper {
            -sign
        } else {
            0.0
        };

        self.pairs[row][0] = 0.0;
        self.inverse.push(
            row as u32,
            pivot,
            (0..).zip(self.pairs.iter().map(|pair| pair[0])),
        );
        self.updates += 1;
        None
    }

    /// Sends the variables that the ratio test passed over to their other bounds.
    fn flip(&mut self) {
        if self.flips.is_empty() {
            return;
        }
        let state = &mut self.state;
        self.single.fill([0.0]);
        for &variable in &self.flips {
            let variable = variable as usize;
            let change =
                state.direction[variable] * (state.upper[variable] - state.lower[variable]);
            state.direction[variable] = -state.direction[variable];
            state.objective += change * state.reduced[variable];
            for &row in self.columns.get(variable as u32) {
                self.single[row as usize][0] += change;
            }
        }
        self.inverse.solve(&mut self.single);
        for (basic, &[change]) in state.basis.iter_mut().zip(&self.single) {
            basic.value -= change;
        }
    }
}
