//! Two cells, and a table of the values that they may have together.

use std::sync::Arc;

use super::{Marks, Narrowed, bits};

#[derive(Clone, Debug)]
pub struct Table {
    pub cells: [usize; 2],
    /// For each value of the first cell, those that the second may have with it.
    pub partners: Arc<[u64]>,
}

impl Table {
    pub fn for_each(
        pairs: &[(usize, usize)],
        size: usize,
        allows: &dyn Fn(usize, usize) -> bool,
    ) -> impl Iterator<Item = Self> {
        let partners = |one| {
            let others = (1..=size).filter(|&other| allows(one, other));
            others.fold(0, |all, other| all | 1 << (other - 1))
        };
        let partners = Arc::<[u64]>::from_iter((1..=size).map(partners));
        pairs.iter().map(move |&(one, other)| Self {
            cells: [one, other],
            partners: Arc::clone(&partners),
        })
    }

    /// The same table for cells that must differ.
    pub fn without_equal_values(&self) -> Self {
        let partners = self.partners.iter().enumerate();
        Self {
            cells: self.cells,
            partners: partners.map(|(bit, own)| own & !(1 << bit)).collect(),
        }
    }

    pub fn narrow(&self, marks: &mut Marks) -> Narrowed {
        let [one, other] = self.cells;
        let (mut supported, mut reached, theirs) = (0, 0, marks.of[other]);
        for bit in bits(marks.of[one]) {
            let partners = self.partners[bit] & theirs;
            supported |= u64::from(partners != 0) << bit;
            reached |= partners;
        }
        marks.keep(one, supported)?;
        marks.keep(other, reached)
    }
}
