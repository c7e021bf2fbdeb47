//! Cells with different values that make up one of some sets: a house, a cage or a renban line.

use super::marks::is_fixed;
use super::{Broken, Marks, Narrowed, bits};

#[derive(Clone, Debug)]
pub struct Sets {
    pub cells: Vec<usize>,
    /// Each has as many values as there are cells.
    pub sets: Vec<u64>,
    pub onlookers: Vec<Onlookers>,
}

/// Cells outside that see the same several cells inside. They cannot have a value that must be in
/// one of those.
#[derive(Clone, Debug)]
pub struct Onlookers {
    /// The places of the cells inside that they do not see, as bits.
    pub unseen: u64,
    pub cells: Vec<usize>,
}

impl Sets {
    pub fn new(cells: Vec<usize>, sets: Vec<u64>) -> Self {
        Self {
            cells,
            sets,
            onlookers: Vec::new(),
        }
    }

    pub(super) fn steps(&self) -> usize {
        2 * self.cells.len() + 2 * self.sets.len() + 4 * self.onlookers.len()
    }

    pub fn narrow(&self, marks: &mut Marks) -> Narrowed {
        let (mut held, mut shared, mut fixed, mut open) = (0, 0, 0, 0u64);
        for (place, &cell) in self.cells.iter().enumerate() {
            let own = marks.of[cell];
            shared |= held & own;
            held |= own;
            fixed |= if is_fixed(own) { own } else { 0 };
            open |= u64::from(!is_fixed(own)) << place;
        }
        let (mut possible, mut required) = (0, u64::MAX);
        for &set in &self.sets {
            let suits = |place: usize| marks.of[self.cells[place]] & set & !fixed != 0;
            let is_whole = self.sets.len() == 1;
            if set & !held | fixed & !set == 0 && (is_whole || bits(open).all(suits)) {
                possible |= set;
                required &= set;
            }
        }
        if possible == 0 {
            return Err(Broken);
        }
        let (free, required) = (possible & !fixed, required & !fixed);
        let lone = required & !shared;
        if lone | held & !possible != 0 {
            for place in bits(open) {
                let cell = self.cells[place];
                match marks.of[cell] & lone {
                    0 => marks.keep(cell, free)?,
                    own if is_fixed(own) => marks.keep(cell, own)?,
                    _ => return Err(Broken),
                }
            }
        }
        if required & shared == 0 {
            return Ok(());
        }
        for Onlookers { unseen, cells } in &self.onlookers {
            let elsewhere = |all, place: usize| all | marks.of[self.cells[place]];
            let confined = required & shared & !bits(unseen & open).fold(0, elsewhere);
            if confined != 0 {
                cells
                    .iter()
                    .try_for_each(|&cell| marks.keep(cell, !confined))?;
            }
        }
        Ok(())
    }
}
