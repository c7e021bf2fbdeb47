//! The candidates of every cell, as bits, with a note of which have changed.

/// Some cell has no candidate left, or some relation cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Broken;

pub type Narrowed = Result<(), Broken>;

/// The numbers of the bits that are set, from 0.
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Whether a cell that has candidates has only one.
pub fn is_fixed(marks: u64) -> bool {
    marks & marks.wrapping_sub(1) == 0
}

#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// No cell is without a candidate.
    pub of: Vec<u64>,
    /// The cells that have lost candidates, until someone takes them off this list.
    pub changed: Vec<usize>,
    /// Room for a relation to work in.
    pub(super) scratch: Vec<u64>,
}

impl Marks {
    pub fn new(of: Vec<u64>) -> Self {
        Self {
            of,
            ..Self::default()
        }
    }

    /// The values that any of these cells may have.
    #[inline]
    pub fn in_any(&self, cells: &[usize]) -> u64 {
        cells.iter().fold(0, |all, &cell| all | self.of[cell])
    }

    /// Strikes out the candidates of a cell that are not among those allowed.
    #[inline]
    pub fn keep(&mut self, cell: usize, allowed: u64) -> Narrowed {
        let marks = &mut self.of[cell];
        if *marks & !allowed != 0 {
            if *marks & allowed == 0 {
                return Err(Broken);
            }
            *marks &= allowed;
            self.changed.push(cell);
        }
        Ok(())
    }
}
