//! A hash table of states. A row is a whole key and then a weight, all in machine words.

use num_bigint::BigUint;

use super::moves::known;
use crate::count::hash;

/// The words of a key and of a weight, whose least significant word comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub words: usize,
    pub limbs: usize,
}

impl Shape {
    pub fn row(self) -> usize {
        self.words + self.limbs
    }

    #[inline(always)]
    pub fn known<const K: usize, const L: usize>(self) -> Self {
        Self {
            words: known::<K>(self.words),
            limbs: known::<L>(self.limbs),
        }
    }
}

/// Calls the copy of a method that is specialised for a shape, or the general one.
macro_rules! specialised {
    ($shape:expr, $this:ident.$method:ident($($argument:expr),*)) => {
        match ($shape.words, $shape.limbs) {
            (1, 1) => $this.$method::<1, 1>($($argument),*),
            (1, 2) => $this.$method::<1, 2>($($argument),*),
            (2, 1) => $this.$method::<2, 1>($($argument),*),
            (1, _) => $this.$method::<1, 0>($($argument),*),
            _ => $this.$method::<0, 0>($($argument),*),
        }
    };
}
pub(super) use specialised;

/// Open addressing with linear probing, at most half full.
#[derive(Default)]
pub(super) struct Table {
    pub slots: Vec<u64>,
    pub rows: usize,
    /// The number of slots, a power of two.
    capacity: usize,
}

impl Table {
    pub fn bytes(&self) -> usize {
        8 * self.slots.capacity()
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> (self.capacity.max(1) as u64).leading_zeros() >> 1) as usize
    }

    /// Reads the slot of a hash, to have it in the processor's cache when it is needed.
    #[inline(always)]
    pub fn warm(&self, shape: Shape, hash: u64) -> u64 {
        self.slots
            .get(self.home(hash) * shape.row())
            .map_or(0, |word| *word)
    }

    /// Where in `slots` the row of a key is, or would go. The table has had a row added.
    #[inline(always)]
    pub fn find(&self, shape: Shape, hash: u64, key: &[u64]) -> usize {
        let mut slot = self.home(hash);
        loop {
            let start = slot * shape.row();
            let held = &self.slots[start..start + shape.words];
            let difference = held.iter().zip(key).fold(0, |bits, (a, b)| bits | a ^ b);
            if difference.min(held[0]) == 0 {
                return start;
            }
            slot = (slot + 1) & (self.capacity - 1);
        }
    }

    /// The weight of a key.
    #[inline(always)]
    pub fn get(&self, shape: Shape, step: usize, key: &[u64]) -> Option<&[u64]> {
        let start = (self.rows > 0).then(|| self.find(shape, hash(step, key), key))?;
        (self.slots[start] != 0).then(|| &self.slots[start + shape.words..start + shape.row()])
    }

    /// Adds a row's weight to its key's. Returns whether that overflowed.
    #[inline(always)]
    pub fn add(&mut self, shape: Shape, step: usize, hash: u64, row: &[u64]) -> bool {
        if 2 * self.rows >= self.capacity {
            specialised!(shape, self.grow(shape, step));
        }
        let (key, weight) = row[..shape.row()].split_at(shape.words);
        let start = self.find(shape, hash, key);
        let (held_key, held) = self.slots[start..start + shape.row()].split_at_mut(shape.words);
        self.rows += usize::from(held_key[0] == 0);
        held_key.copy_from_slice(key);
        add_limbs(held, weight)
    }

    #[cold]
    fn grow<const K: usize, const L: usize>(&mut self, shape: Shape, step: usize) {
        /// Below this many slots, growing fourfold wastes little and saves rehashing.
        const SMALL: usize = 1 << 10;
        let shape = shape.known::<K, L>();
        self.capacity = (self.capacity << (1 + usize::from(self.capacity < SMALL))).max(4);
        let mut old = std::mem::replace(&mut self.slots, vec![0; self.capacity * shape.row()]);
        close_gaps(&mut old, shape);
        for row in old.chunks_exact(shape.row()) {
            let key = &row[..shape.words];
            let start = self.find(shape, hash(step, key), key);
            self.slots[start..start + shape.row()].copy_from_slice(row);
        }
    }

    /// The rows, end to end.
    pub fn into_rows<const K: usize, const L: usize>(mut self, shape: Shape) -> Vec<u64> {
        close_gaps(&mut self.slots, shape.known::<K, L>());
        self.slots
    }
}

#[inline(always)]
fn close_gaps(slots: &mut Vec<u64>, shape: Shape) {
    let mut end = 0;
    for start in (0..slots.len()).step_by(shape.row()) {
        let used = slots[start] != 0;
        slots.copy_within(start..start + shape.row(), end);
        end += shape.row() * usize::from(used);
    }
    slots.truncate(end);
}

/// Adds numbers of equal length, and returns the carry.
#[inline(always)]
pub(super) fn add_limbs(sum: &mut [u64], term: &[u64]) -> bool {
    let mut carry = false;
    for (limb, &term) in sum.iter_mut().zip(term) {
        let (partial, first) = limb.overflowing_add(term);
        let (whole, second) = partial.overflowing_add(u64::from(carry));
        (*limb, carry) = (whole, first | second);
    }
    carry
}

pub(super) fn to_big(limbs: &[u64]) -> BigUint {
    let halves = limbs
        .iter()
        .flat_map(|&limb| [limb as u32, (limb >> 32) as u32]);
    BigUint::new(halves.collect())
}
