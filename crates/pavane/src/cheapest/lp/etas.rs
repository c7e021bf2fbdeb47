//! The inverse of a basis, as a product of matrices that each differ from the identity in one
//! column ("etas").
//!
//! The two triangular factors and every later change of basis all have this form, so there is one
//! loop for solving and one for solving with the transpose, and going back to an earlier basis is
//! a truncation.

use std::ops::Range;

use crate::matrix::Lists;

/// Anything smaller is rounding error, and keeping it would only fill the vectors in.
pub(super) const NEGLIGIBLE: f64 = 1e-12;

struct Eta {
    row: u32,
    /// One over the pivot.
    scale: f64,
    start: usize,
    end: usize,
}

#[derive(Default)]
pub(super) struct Etas {
    etas: Vec<Eta>,
    rows: Vec<u32>,
    values: Vec<f64>,
}

impl Etas {
    pub fn len(&self) -> usize {
        self.etas.len()
    }

    /// The work of one solve.
    pub fn size(&self) -> usize {
        self.rows.len() + 4 * self.etas.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.etas.truncate(len);
        let end = self.etas.last().map_or(0, |eta| eta.end);
        self.rows.truncate(end);
        self.values.truncate(end);
    }

    /// Appends the inverse of the identity with a new column `row`: `pivot` on the diagonal, and
    /// `others` off it.
    pub fn push(&mut self, row: u32, pivot: f64, others: impl IntoIterator<Item = (u32, f64)>) {
        let start = self.rows.len();
        for (other, value) in others {
            if value.abs() > NEGLIGIBLE {
                self.rows.push(other);
                self.values.push(value);
            }
        }
        let end = self.rows.len();
        if end > start || pivot != 1.0 {
            self.etas.push(Eta {
                row,
                scale: pivot.recip(),
                start,
                end,
            });
        }
    }

    /// Appends the transpose of a triangular factor, which is some etas of `other`. Solving with
    /// that skips the zeros of a vector, as [`Self::solve_transposed`] cannot.
    pub fn push_transposed(&mut self, other: &Self, factor: Range<usize>, height: usize) {
        let etas = &other.etas[factor];
        let entries = etas.iter().flat_map(|eta| {
            (eta.start..eta.end).map(|at| (other.rows[at], (eta.row, other.values[at])))
        });
        let by_row = Lists::grouped(height, entries);
        let mut has_eta = vec![false; height];
        etas.iter().for_each(|eta| has_eta[eta.row as usize] = true);
        let plain = (0..height as u32).filter(|&row| !has_eta[row as usize]);
        let pivots = etas.iter().rev().map(|eta| (eta.row, eta.scale.recip()));
        for (row, pivot) in plain.map(|row| (row, 1.0)).chain(pivots) {
            self.push(row, pivot, by_row.get(row).iter().copied());
        }
    }

    /// Multiplies `N` interleaved vectors by the inverse; two cost no more than one. Returns the
    /// work.
    pub fn solve<const N: usize>(&self, vectors: &mut [[f64; N]]) -> usize {
        let mut work = self.etas.len();
        for eta in &self.etas {
            let pivot = &mut vectors[eta.row as usize];
            if pivot.iter().all(|value| value.abs() <= NEGLIGIBLE) {
                continue;
            }
            pivot.iter_mut().for_each(|value| *value *= eta.scale);
            let multiples = *pivot;
            let span = eta.start..eta.end;
            work += span.len() + 6;
            for (&row, &value) in self.rows[span.clone()].iter().zip(&self.values[span]) {
                let target = &mut vectors[row as usize];
                for lane in 0..N {
                    target[lane] -= value * multiples[lane];
                }
            }
        }
        work
    }

    /// Multiplies `vector` by the transpose of the etas from `first` on.
    pub fn solve_transposed(&self, first: usize, vector: &mut [f64]) {
        for eta in self.etas[first..].iter().rev() {
            let (rows, last_rows) = self.rows[eta.start..eta.end].as_chunks::<4>();
            let (values, last_values) = self.values[eta.start..eta.end].as_chunks::<4>();
            // Four sums, so that an addition need not wait for the one before.
            let mut sums = [0.0; 4];
            for (rows, values) in rows.iter().zip(values) {
                for at in 0..4 {
                    sums[at] += values[at] * vector[rows[at] as usize];
                }
            }
            let mut sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
            for (&row, value) in last_rows.iter().zip(last_values) {
                sum += value * vector[row as usize];
            }
            let pivot = &mut vector[eta.row as usize];
            *pivot = (*pivot - sum) * eta.scale;
        }
    }
}
