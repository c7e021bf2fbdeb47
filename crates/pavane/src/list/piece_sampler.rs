//! Draws one of several pieces to probe, the larger ones more often.

use super::Prober;
use crate::matrix::Piece;
use crate::run::Stop;

/// Every piece is drawn at least this often compared with an even share, whatever its size seems.
const LEAST_ATTENTION: f64 = 0.2;

pub(crate) struct PieceSampler {
    pieces: Vec<Piece>,
    /// Piece `n` is drawn for the numbers from `bounds[n]` to `bounds[n + 1]`.
    bounds: Vec<f64>,
}

impl PieceSampler {
    /// There is at least one piece.
    pub fn new(pieces: &[Piece], prober: &mut Prober) -> Result<Self, Stop> {
        let guesses = pieces.iter().map(|piece| prober.guess(piece));
        let guesses = guesses.collect::<Result<Vec<_>, _>>()?;
        let total = guesses.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let mut bounds = vec![0.0];
        for (index, guess) in guesses.into_iter().enumerate() {
            bounds.push(bounds[index] + guess / total + LEAST_ATTENTION / pieces.len() as f64);
        }
        Ok(Self {
            pieces: pieces.to_vec(),
            bounds,
        })
    }

    /// The piece for a number from 0 to 1, and 1 over the chance of it.
    pub fn draw(&self, number: f64) -> (&Piece, f64) {
        let (count, bounds) = (self.pieces.len(), &self.bounds);
        let index = bounds[1..count].partition_point(|&end| end <= number * bounds[count]);
        let odds = bounds[count] / (bounds[index + 1] - bounds[index]);
        (&self.pieces[index], odds)
    }
}
