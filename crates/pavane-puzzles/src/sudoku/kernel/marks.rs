//! One puzzle's pencil marks: the form in which a search waits on its lane's stack.

use super::vector::{LANES, Words};

/// A grid in reading order: 0 for an empty cell, otherwise the digit.
pub type Cells = [u8; 81];

/// The candidates of a cell about which nothing is known. Bit `d - 1` stands for the digit `d`.
pub const ALL_DIGITS: u16 = 0x1ff;

/// The candidates of each cell in reading order, then zeros up to a whole number of vectors.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Marks(pub [u16; 81_usize.next_multiple_of(LANES)]);

impl Marks {
    /// No candidates at all.
    pub const BLANK: Self = Self([0; _]);

    #[inline(always)]
    pub fn set_givens(&mut self, givens: &Cells) {
        for (cell, &digit) in givens.iter().enumerate() {
            let given = (1_u32.wrapping_shl(digit.into()) >> 1) as u16;
            self.0[cell] = if digit == 0 { u16::MAX } else { given } & ALL_DIGITS;
        }
    }

    pub fn set_candidates(&mut self, candidates: &[u16; 81]) {
        for (marks, candidates) in self.0.iter_mut().zip(candidates) {
            *marks = candidates & ALL_DIGITS;
        }
    }

    /// Reads off the digits, when every cell has one candidate.
    #[inline(always)]
    pub fn write_digits(&self, cells: &mut Cells) {
        for (cell, digit) in cells.iter_mut().enumerate() {
            let marks = self.0[cell];
            debug_assert!(marks.is_power_of_two());
            // The exponent of a float is a logarithm that every vector unit can take.
            *digit = ((f32::from(marks).to_bits() >> 23) - 126) as u8;
        }
    }

    #[inline(always)]
    pub fn chunks(&self) -> &[Words] {
        self.0.as_chunks().0
    }

    #[inline(always)]
    pub fn chunks_mut(&mut self) -> &mut [Words] {
        self.0.as_chunks_mut().0
    }
}
