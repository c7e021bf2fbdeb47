//! Where to branch when the deductions stall.
//!
//! A good guess tells both the band and the stack of its box something, whichever way it goes.
//! Call a digit *spread* in a box if its places there lie in several rows and several columns.
//! In order of preference, the search branches on:
//!
//! 1. a spread digit with two places in its box;
//! 2. a cell with two candidates, both spread;
//! 3. any cell with two candidates;
//! 4. a cell with the fewest candidates.
//!
//! The first three are found for all lanes at once. The last is rare and is found for one lane.

use super::grids::{CORNERS, Grids};
use super::marks::Marks;
use super::square::in_several;
use super::vector::{Vector, Words};

/// A cell and one of its candidates, to be tried and then ruled out.
pub struct Guess {
    pub cell: usize,
    pub digit: u16,
}

/// The best guess of the first three kinds in each lane.
pub struct Guesses {
    /// The kind in the high byte and the cell in the low one. Below `PAIR`, there is no guess.
    ranks: Words,
    /// The digits of the first kind, in the box of the chosen cell.
    diagonals: Words,
}

const DIAGONAL: u16 = 0x300;
const SPREAD_PAIR: u16 = 0x200;
const PAIR: u16 = 0x100;

impl Guesses {
    #[inline(always)]
    pub fn of<V: Vector>(grids: &Grids<V>) -> Self {
        let (mut best, mut diagonals) = (V::splat(0), V::splat(0));
        for (index, triads) in grids.triads.iter().enumerate() {
            let square = grids.square(index).0;
            let spread = triads.spread();
            // In two rows and once in each; one of the two places is then below the top row.
            let mut diagonal = spread.without(triads.rows[0] & triads.rows[1] & triads.rows[2]);
            for row in square {
                diagonal = diagonal.without(in_several(row));
            }
            let (mut pairs, mut places) = (V::splat(0), V::splat(0));
            for (row, cells) in square.iter().enumerate() {
                for (column, &cell) in cells.iter().enumerate() {
                    let rank = V::splat(PAIR + (9 * row + column) as u16);
                    let bonus = cell.without(spread).is_zero() & V::splat(SPREAD_PAIR - PAIR);
                    pairs = pairs.max(cell.is_pair() & rank.wrapping_add(bonus));
                    if row > 0 {
                        let rank = V::splat(DIAGONAL + (9 * row + column) as u16);
                        places = places.max(rank.without((cell & diagonal).is_zero()));
                    }
                }
            }
            let corner = V::splat(CORNERS[index] as u16);
            best = best.max(pairs.max(places).wrapping_add(corner));
            diagonals = diagonal | diagonals & diagonal.is_zero();
        }
        Self {
            ranks: best.words(),
            diagonals: diagonals.words(),
        }
    }

    #[inline(always)]
    pub fn guess(&self, lane: usize, marks: &Marks) -> Guess {
        let rank = self.ranks[lane];
        let cell = if rank < PAIR {
            fewest_candidates(marks)
        } else {
            usize::from(rank as u8)
        };
        let diagonal = marks.0[cell] & self.diagonals[lane];
        let digits = std::hint::select_unpredictable(diagonal == 0, marks.0[cell], diagonal);
        Guess {
            cell,
            digit: digits & digits.wrapping_neg(),
        }
    }
}

/// Of the open cells with the fewest candidates, the one whose houses have the most open cells.
#[inline(always)]
fn fewest_candidates(Marks(marks): &Marks) -> usize {
    let mut open = [0_u32; 27];
    for (cell, houses) in HOUSES.iter().enumerate() {
        for &house in houses {
            open[house] += u32::from(marks[cell].count_ones() > 1);
        }
    }
    let mut best = 0;
    for (cell, &[row, column, square]) in HOUSES.iter().enumerate() {
        let count = marks[cell].count_ones();
        let around = open[row] + open[column] + open[square];
        let rank = (10 - count) << 16 | around << 8 | cell as u32;
        best = best.max(if count > 1 { rank } else { 0 });
    }
    usize::from(best as u8)
}

/// Each cell's row, column and box, numbered from 0, 9 and 18.
const HOUSES: [[usize; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        houses[cell] = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
        cell += 1;
    }
    houses
};
