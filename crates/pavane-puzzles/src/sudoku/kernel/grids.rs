//! Sixteen puzzles side by side, and the passes that deduce in all of them at once.
//!
//! A vector holds one cell's candidates in every puzzle, so a deduction is plain logic between
//! vectors, with no shuffle and no branch.

use super::marks::{ALL_DIGITS, Marks};
use super::square::{Square, Triads, allowed};
use super::vector::{LANES, Vector};

/// The top left cell of each box.
pub const CORNERS: [usize; 9] = [0, 3, 6, 27, 30, 33, 54, 57, 60];

/// The boxes in the order of a pass, each with the other two of its band and of its stack. Going
/// by diagonals, a box seldom waits for the one before it, and news travels a little faster.
const BOX_ORDER: [(usize, [usize; 2], [usize; 2]); 9] = [
    (0, [1, 2], [3, 6]),
    (4, [3, 5], [1, 7]),
    (8, [6, 7], [2, 5]),
    (1, [0, 2], [4, 7]),
    (5, [3, 4], [2, 8]),
    (6, [7, 8], [0, 3]),
    (2, [0, 1], [5, 8]),
    (3, [4, 5], [0, 6]),
    (7, [6, 8], [1, 4]),
];

/// Where the deductions left each lane, one bit a lane. A lane in no set has more to deduce.
pub struct Outcomes {
    pub failed: u16,
    pub solved: u16,
    pub stalled: u16,
}

/// A lane guesses once a pass places digits in no more boxes than this. Waiting for the last
/// deduction costs more steps than the few needless guesses do.
const STALLED_BOXES: u16 = 1;

pub struct Grids<V> {
    cells: [V; 81],
    pub triads: [Triads<V>; 9],
}

impl<V: Vector> Grids<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(0);
        Self {
            cells: [zero; 81],
            triads: [Square([[zero; 3]; 3]).triads(); 9],
        }
    }

    /// Takes one puzzle into each lane.
    #[inline(always)]
    pub fn load(&mut self, puzzles: &[&mut Marks; LANES]) {
        let mut rows = [V::splat(0); LANES];
        for (chunk, cells) in self.cells.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            for lane in 0..LANES {
                rows[lane] = V::load(&puzzles[lane].chunks()[chunk]);
            }
            V::transpose(&rows, cells);
        }
        let mut last = [0; LANES];
        for lane in 0..LANES {
            last[lane] = puzzles[lane].0[80];
        }
        self.cells[80] = V::load(&last);
    }

    /// Writes each lane back to its puzzle.
    #[inline(always)]
    pub fn store(&self, puzzles: &mut [&mut Marks; LANES]) {
        let mut rows = [V::splat(0); LANES];
        for (chunk, cells) in self.cells.as_chunks().0.iter().enumerate() {
            V::transpose(cells, &mut rows);
            for lane in 0..LANES {
                puzzles[lane].chunks_mut()[chunk] = rows[lane].words();
            }
        }
        let last = self.cells[80].words();
        for lane in 0..LANES {
            puzzles[lane].0[80] = last[lane];
        }
    }

    #[inline(always)]
    pub fn square(&self, index: usize) -> Square<V> {
        let cells = &self.cells[CORNERS[index]..][..21];
        Square([
            [cells[0], cells[1], cells[2]],
            [cells[9], cells[10], cells[11]],
            [cells[18], cells[19], cells[20]],
        ])
    }

    #[inline(always)]
    fn set_square(&mut self, index: usize, square: Square<V>) {
        let cells = &mut self.cells[CORNERS[index]..][..21];
        for (row, digits) in square.0.iter().enumerate() {
            [cells[9 * row], cells[9 * row + 1], cells[9 * row + 2]] = *digits;
        }
        self.triads[index] = square.triads();
    }

    /// Passes over the boxes twice, and says where that leaves each lane.
    ///
    /// A lane with no empty cell and no digit twice in a box has one digit a cell. It is then
    /// solved, because the last box of each band and stack has been checked against the other two.
    #[inline(always)]
    pub fn deduce(&mut self) -> Outcomes {
        // New givens and guesses have to show in the triads before any box reads them.
        for index in 0..9 {
            let mut square = self.square(index);
            square.naked_singles();
            self.set_square(index, square);
        }
        for &(index, band, stack) in &BOX_ORDER {
            self.narrow(index, band, stack, true);
        }
        let (mut least, mut faults) = (V::splat(ALL_DIGITS), V::splat(0));
        let (mut unplaced, mut changed) = (V::splat(0), V::splat(9));
        for &(index, band, stack) in &BOX_ORDER {
            let before = self.triads[index].unplaced();
            faults = faults | self.narrow(index, band, stack, false);
            let after = self.triads[index].unplaced();
            for [a, b, c] in self.square(index).0 {
                least = least.min(a.min(b).min(c));
            }
            unplaced = unplaced | after;
            // A comparison that holds is minus one.
            changed = changed.wrapping_add(after.equals(before));
        }
        let alive = faults.is_zero().without(least.is_zero()).lanes();
        let solved = alive & unplaced.is_zero().lanes();
        Outcomes {
            failed: !alive,
            solved,
            stalled: alive & !solved & !changed.exceeds(V::splat(STALLED_BOXES)).lanes(),
        }
    }

    /// Applies locked candidates, hidden singles and naked singles to one box. What they mean for
    /// rows and columns reaches the other boxes through the triads.
    ///
    /// Returns the digits at fault: those with no cell of their own, and those placed twice.
    #[inline(always)]
    fn narrow(&mut self, index: usize, [a, b]: [usize; 2], [c, d]: [usize; 2], first: bool) -> V {
        let mut square = self.square(index);
        square.confine(Triads {
            rows: allowed(self.triads[a].rows, self.triads[b].rows),
            columns: allowed(self.triads[c].columns, self.triads[d].columns),
        });
        // This rule pays for itself once a step, but not twice.
        if first {
            square.full_triads();
        }
        let unplaced = square.hidden_singles();
        let placed = square.naked_singles();
        self.set_square(index, square);
        let homeless = V::splat(ALL_DIGITS).without(unplaced | placed);
        homeless | placed & self.triads[index].unplaced()
    }
}
