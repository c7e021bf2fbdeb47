//! Colouring proofs: weights under which every option weighs 0 modulo some number, but a solution
//! would not. The chessboard without two corners is the classic case.

use num_integer::gcd;

use super::Counting;
use super::modular::{Block, LANES, Modulus};
use super::peeling::{Peeling, Source};
use crate::matrix::{Entry, Matrix};
use crate::run::{Meter, OutOfTicks};

/// The highest power that is tried of each prime, likeliest first. A proof modulo a lower power,
/// scaled up, is one modulo the highest.
const MODULI: [u16; 11] = [64, 27, 25, 7, 11, 13, 17, 19, 23, 29, 31];

/// The most blocks in a table of weights: 64 MB. A larger one would take hours to reduce.
const LARGEST_TABLE: usize = 1 << 22;

#[derive(Clone, Debug)]
pub(crate) struct Colouring {
    pub modulus: u32,
    /// A weight below the modulus for each item.
    pub weights: Vec<u32>,
    /// What a solution would weigh, which is not 0.
    pub total: u32,
}

impl Colouring {
    /// A proof, if there is one with any of the moduli.
    pub fn find(matrix: &Matrix, meter: &mut Meter) -> Result<Option<Self>, OutOfTicks> {
        Self::find_among(matrix, MODULI, meter)
    }

    /// As [`Colouring::find`], with the smallest modulus that will do.
    pub fn find_smallest(matrix: &Matrix, meter: &mut Meter) -> Result<Option<Self>, OutOfTicks> {
        let divides_one = |modulus: &u16| MODULI.iter().any(|power| power % modulus == 0);
        Self::find_among(matrix, (2..=MODULI[0]).filter(divides_one), meter)
    }

    fn find_among(
        matrix: &Matrix,
        moduli: impl IntoIterator<Item = u16>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, OutOfTicks> {
        let peeling = Peeling::new(matrix, meter)?;
        let blocks = matrix
            .item_count()
            .saturating_mul(peeling.free.div_ceil(LANES));
        if blocks == 0 || blocks > LARGEST_TABLE {
            return Ok(None);
        }
        for modulus in moduli {
            meter.afford(blocks)?;
            let mut table = Table::new(matrix, &peeling, Modulus::new(modulus), meter)?;
            if table.balance(matrix, &peeling.spare, meter)? {
                return Ok(Self::checked(matrix, modulus.into(), table.sparsest()));
            }
        }
        Ok(None)
    }

    /// What an option weighs.
    pub fn weigh(&self, entries: &[Entry]) -> u32 {
        let weight = |entry: &Entry| {
            u64::from(self.weights[entry.item as usize] * (entry.weight() % self.modulus))
        };
        (entries.iter().map(weight).sum::<u64>() % u64::from(self.modulus)) as u32
    }

    /// The same weights as a counting argument, if they make one when the upper half are taken as
    /// negative. That of the chessboard does.
    pub fn as_counting(&self, matrix: &Matrix) -> Option<Counting> {
        let modulus = self.modulus as i32;
        let signed = |&weight: &u32| (weight as i32 + modulus / 2) % modulus - modulus / 2;
        let with_sign = |sign: i32| {
            let weights = self.weights.iter().map(|weight| sign * signed(weight));
            Counting::checked(matrix, weights.collect()).filter(|proof| proof.is_plain(matrix))
        };
        with_sign(1).or_else(|| with_sign(-1))
    }

    /// The proof, if these weights are one. A verdict rests on this and not on the algebra.
    fn checked(matrix: &Matrix, modulus: u32, weights: Vec<u32>) -> Option<Self> {
        let mut total = 0;
        for (role, &weight) in matrix.roles().iter().zip(&weights) {
            let (low, high) = role.bounds();
            if weight != 0 && low != high {
                return None;
            }
            total = (total + low % modulus * weight) % modulus;
        }
        let proof = Self {
            modulus,
            weights,
            total,
        };
        let valid = total != 0 && matrix.options().all(|entries| proof.weigh(entries) == 0);
        debug_assert!(valid);
        valid.then_some(proof)
    }
}

/// Weightings, a column each, whose combinations are all those under which the options seen so
/// far weigh 0. There is a row for each item, and a last one for a solution's total.
struct Table {
    modulus: Modulus,
    cells: Vec<Block>,
    /// Blocks from one row to the next.
    stride: usize,
    columns: usize,
}

impl Table {
    fn new(
        matrix: &Matrix,
        peeling: &Peeling,
        modulus: Modulus,
        meter: &mut Meter,
    ) -> Result<Self, OutOfTicks> {
        let stride = peeling.free.div_ceil(LANES);
        let mut table = Self {
            modulus,
            cells: vec![[0; LANES]; stride * (matrix.item_count() + 1)],
            stride,
            columns: peeling.free,
        };
        let (mut sum, mut total) = (Vec::new(), vec![[0; LANES]; stride]);
        let mut free = 0;
        for &(item, source) in &peeling.order {
            let row = item as usize * stride..(item as usize + 1) * stride;
            if let Source::Option(option) = source {
                table.weigh(matrix.option(option), &mut sum, meter)?;
                modulus.add_scaled(&mut table.cells[row.clone()], &sum, modulus.value - 1);
            } else {
                table.cells[row.clone()].as_flattened_mut()[free] = 1;
                free += 1;
            }
            let times = matrix.role(item).bounds().0 % u32::from(modulus.value);
            modulus.add_scaled(&mut total, &table.cells[row], times as u16);
        }
        table.cells[stride * matrix.item_count()..].copy_from_slice(&total);
        Ok(table)
    }

    /// Sets `sum` to the option's weight in each column.
    fn weigh(
        &self,
        entries: &[Entry],
        sum: &mut Vec<Block>,
        meter: &mut Meter,
    ) -> Result<(), OutOfTicks> {
        sum.clear();
        sum.resize(self.columns.div_ceil(LANES), [0; LANES]);
        for entry in entries {
            let row = &self.cells[entry.item as usize * self.stride..];
            let times = entry.weight() % u32::from(self.modulus.value);
            self.modulus.add_scaled(sum, row, times as u16);
        }
        meter.spend((entries.len() + 2) * (sum.len() + 2))
    }

    fn totals(&self) -> &[u16] {
        &self.cells[self.cells.len() - self.stride..].as_flattened()[..self.columns]
    }

    /// Makes these options weigh 0 too. Says whether some total is still not 0.
    fn balance(
        &mut self,
        matrix: &Matrix,
        options: &[u32],
        meter: &mut Meter,
    ) -> Result<bool, OutOfTicks> {
        // Neighbours in a file say much the same. Taking every so many settles the matter sooner.
        const STRIDE: usize = 61;
        let scattered = (0..STRIDE).flat_map(|start| options.iter().skip(start).step_by(STRIDE));
        let has_total = |table: &Self| table.totals().iter().any(|&total| total != 0);
        let mut sum = Vec::new();
        for &option in scattered {
            if !has_total(self) {
                break;
            }
            self.weigh(matrix.option(option), &mut sum, meter)?;
            if sum.iter().any(|block| *block != [0; LANES]) {
                self.eliminate(&mut sum, meter)?;
            }
        }
        Ok(has_total(self))
    }

    /// Adds multiples of one column to every column, so that an option's `weights` become 0.
    fn eliminate(&mut self, weights: &mut [Block], meter: &mut Meter) -> Result<(), OutOfTicks> {
        let (modulus, flat) = (self.modulus, weights.as_flattened_mut());
        let orders: Vec<u16> = (0..modulus.value).map(|n| modulus.order(n)).collect();
        let pivot = (0..self.columns).max_by_key(|&column| orders[usize::from(flat[column])]);
        let pivot = pivot.expect("some column gives the option a weight");
        let order = orders[usize::from(flat[pivot])];

        let mut cancelling = vec![0; modulus.value.into()];
        for factor in 1..order {
            cancelling[usize::from(modulus.value - modulus.reduce(factor * flat[pivot]))] = factor;
        }
        for weight in flat {
            *weight = cancelling[usize::from(*weight)];
        }
        // The pivot column ends up multiplied by the order, which may leave nothing of it.
        let emptied = order == modulus.value;
        self.columns -= usize::from(emptied);
        meter.spend(16 * usize::from(modulus.value) + 3 * self.cells.len() / self.stride)?;
        for row in self.cells.chunks_exact_mut(self.stride) {
            let factor = row.as_flattened()[pivot];
            if factor != 0 {
                modulus.add_scaled(row, weights, factor);
                meter.spend(weights.len() + 4)?;
            }
            if emptied {
                row.as_flattened_mut().swap(pivot, self.columns);
            }
        }
        Ok(())
    }

    /// Of the columns whose total is not 0, the one that weighs the fewest items, scaled so that
    /// its first weight is 1 if it can be.
    fn sparsest(&self) -> Vec<u32> {
        let rows = self.cells[..self.cells.len() - self.stride].chunks_exact(self.stride);
        let column = |column: usize| rows.clone().map(move |row| row.as_flattened()[column]);
        let proofs = (0..self.columns).filter(|&column| self.totals()[column] != 0);
        let best = proofs.min_by_key(|&best| column(best).filter(|&weight| weight != 0).count());
        let weights = column(best.expect("some total is not 0"));

        let modulus = self.modulus;
        let unit = weights.clone().find(|&w| gcd(modulus.value, w) == 1);
        let inverse = |unit| (1..modulus.value).find(|&n| modulus.reduce(n * unit) == 1);
        let scale = unit.and_then(inverse).unwrap_or(1);
        weights.map(|w| modulus.reduce(w * scale).into()).collect()
    }
}
