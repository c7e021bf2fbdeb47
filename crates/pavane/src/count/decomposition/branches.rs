//! Branches, and the keys of the parts that they leave.
//!
//! A key spells out a subproblem. It is a word that says where its bits start and how many words they
//! fill; the set of its undecided choices and unmet quotas; and a word for each of those quotas that
//! is partly used.

use std::ops::Range;

use crate::matrix::Lists;

/// A stack of branches.
#[derive(Default)]
pub(super) struct Branches {
    /// For each branch, the numbers of the choices that it makes.
    pub taken: Lists<u32>,
    /// For each branch, where its parts end among the keys.
    pub ends: Vec<u32>,
    pub keys: Lists<u64>,
}

impl Branches {
    pub fn len(&self) -> u32 {
        self.ends.len() as u32
    }

    /// The numbers of a branch's keys.
    pub fn parts(&self, branch: u32) -> Range<u32> {
        let before = self.ends[..branch as usize].last();
        before.copied().unwrap_or(0)..self.ends[branch as usize]
    }

    /// Adds a branch, whose parts are the keys since the last.
    pub fn close(&mut self, taken: impl IntoIterator<Item = u32>) {
        self.ends.push(self.keys.len() as u32);
        self.taken.push(taken);
    }

    pub fn truncate(&mut self, branches: u32) {
        self.ends.truncate(branches as usize);
        self.taken.truncate(branches as usize);
        self.keys
            .truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    pub fn bytes(&self) -> usize {
        8 * self.keys.values().len() + 4 * self.taken.values().len()
    }
}

/// Whether a key is of a single choice, which can be made or not.
pub(super) fn is_free_choice(key: &[u64]) -> bool {
    matches!(key, [_, bits] if bits.is_power_of_two())
}

/// How many choices and quotas a key has.
pub(super) fn size(key: &[u64]) -> u32 {
    let bits = &key[1..=key[0] as u32 as usize];
    bits.iter().map(|word| word.count_ones()).sum()
}
