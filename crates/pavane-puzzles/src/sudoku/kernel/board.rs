//! Sixteen puzzles side by side, and the deductions that are made in all of them at once.
//!
//! A vector holds one cell's candidates in every puzzle, so a deduction is plain logic between
//! vectors, with no shuffle and no branch. Boxes tell each other only about their *triads*, the
//! three cells that a box shares with a row or a column.

use super::marks::{ALL_DIGITS, Marks};
use super::vector::{LANES, Vector};

/// The cells of a box, by row and column.
pub type Square<V> = [[V; 3]; 3];

/// The digits that may lie in each row and in each column of a box.
#[derive(Clone, Copy)]
pub struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    fn of([a, b, c]: Square<V>) -> Self {
        Self {
            rows: [in_any(a), in_any(b), in_any(c)],
            columns: [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]],
        }
    }

    /// The digits that have more than one place in the box.
    #[inline(always)]
    fn unplaced(&self) -> V {
        in_several(self.rows) | in_several(self.columns)
    }

    /// A number that falls whenever a triad loses a digit.
    #[inline(always)]
    fn total(&self) -> V {
        let mut total = V::splat(0);
        for i in 0..3 {
            total = total.wrapping_add(self.rows[i].wrapping_add(self.columns[i]));
        }
        total
    }
}

#[inline(always)]
pub fn in_any<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub fn in_several<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}

/// The digits that each line of a box may take, given the same lines of the two boxes beside it:
/// those that the two can still place in the other two lines, one each.
#[inline(always)]
fn allowed<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [
        a[1] & b[2] | a[2] & b[1],
        a[0] & b[2] | a[2] & b[0],
        a[0] & b[1] | a[1] & b[0],
    ]
}

/// The top left cell of each box.
pub const CORNERS: [usize; 9] = [0, 3, 6, 27, 30, 33, 54, 57, 60];

/// Where the deductions left each lane, one bit a lane. A lane in no set has more to deduce.
pub struct Verdict {
    pub failed: u16,
    pub solved: u16,
    pub stalled: u16,
}

/// A lane guesses once a sweep changes no more boxes than this. Waiting for the last deduction
/// costs more steps than the few needless guesses do.
const STALLED_BOXES: u16 = 2;

pub struct Board<V> {
    cells: [V; 81],
    pub triads: [Triads<V>; 9],
}

impl<V: Vector> Board<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(0);
        Self {
            cells: [zero; 81],
            triads: [Triads::of([[zero; 3]; 3]); 9],
        }
    }

    /// Takes one puzzle into each lane.
    #[inline(always)]
    pub fn load(&mut self, puzzles: &[&mut Marks; LANES]) {
        for (chunk, cells) in self.cells.as_chunks_mut().0.iter_mut().enumerate() {
            let mut rows = [V::splat(0); LANES];
            for (row, marks) in rows.iter_mut().zip(puzzles) {
                *row = V::load(&marks.chunks()[chunk]);
            }
            *cells = V::transpose(rows);
        }
        let mut last = [0; LANES];
        for (word, marks) in last.iter_mut().zip(puzzles) {
            *word = marks.0[80];
        }
        self.cells[80] = V::load(&last);
        for index in 0..9 {
            self.triads[index] = Triads::of(self.square(index));
        }
    }

    /// Writes each lane back to its puzzle.
    #[inline(always)]
    pub fn store(&self, puzzles: &mut [&mut Marks; LANES]) {
        for (chunk, cells) in self.cells.as_chunks().0.iter().enumerate() {
            let rows = V::transpose(*cells);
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
        [
            [cells[0], cells[1], cells[2]],
            [cells[9], cells[10], cells[11]],
            [cells[18], cells[19], cells[20]],
        ]
    }

    /// Sweeps the boxes twice, and says where that leaves each lane.
    ///
    /// A lane with no empty cell and no digit twice in a box has one digit a cell. It is then
    /// solved, because the last box of each band and stack has been checked against the other two.
    #[inline(always)]
    pub fn deduce(&mut self) -> Verdict {
        for index in 0..9 {
            self.narrow(index);
        }
        let (mut least, mut faults) = (V::splat(ALL_DIGITS), V::splat(0));
        let (mut unplaced, mut changed) = (V::splat(0), V::splat(9));
        for index in 0..9 {
            let before = self.triads[index].total();
            faults = faults | self.narrow(index);
            let triads = self.triads[index];
            for [a, b, c] in self.square(index) {
                least = least.min(a.min(b).min(c));
            }
            unplaced = unplaced | triads.unplaced();
            // A comparison that holds is minus one.
            changed = changed.wrapping_add(triads.total().equals(before));
        }
        let alive = faults.is_zero().without(least.is_zero()).lanes();
        let solved = alive & unplaced.is_zero().lanes();
        Verdict {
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
    fn narrow(&mut self, index: usize) -> V {
        const BESIDE: [[usize; 4]; 9] = [
            [1, 2, 3, 6],
            [0, 2, 4, 7],
            [0, 1, 5, 8],
            [4, 5, 0, 6],
            [3, 5, 1, 7],
            [3, 4, 2, 8],
            [7, 8, 0, 3],
            [6, 8, 1, 4],
            [6, 7, 2, 5],
        ];
        let [a, b, c, d] = BESIDE[index];
        let rows = allowed(self.triads[a].rows, self.triads[b].rows);
        let columns = allowed(self.triads[c].columns, self.triads[d].columns);
        let mut square = self.square(index);
        for (cells, row) in square.iter_mut().zip(rows) {
            for (cell, column) in cells.iter_mut().zip(columns) {
                *cell = *cell & row & column;
            }
        }
        let unplaced = Triads::of(square).unplaced();
        let mut singles = [V::splat(0); 9];
        let mut placed = V::splat(0);
        for (cell, single) in square.as_flattened_mut().iter_mut().zip(&mut singles) {
            let hidden = cell.without(unplaced);
            *cell = hidden | *cell & hidden.is_zero();
            *single = cell.singles();
            placed = placed | *single;
        }
        for (cell, single) in square.as_flattened_mut().iter_mut().zip(singles) {
            *cell = cell.without(placed) | single;
        }
        let cells = &mut self.cells[CORNERS[index]..][..21];
        for row in 0..3 {
            cells[9 * row..][..3].copy_from_slice(&square[row]);
        }
        self.triads[index] = Triads::of(square);
        let homeless = V::splat(ALL_DIGITS).without(unplaced | placed);
        homeless | placed & self.triads[index].unplaced()
    }
}
