//! Remembered breadth-first searches. In some problems, such as Sudoku, many ways of covering the
//! same items lead to the very same small subproblem, whose solutions can be replayed without a
//! search.
//!
//! Without bounds, the live options alone say what a subproblem is, since the open items are just
//! those that they hold. So they are the key, and are compared whole.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::matrix::Lists;

/// Everything is forgotten at this many numbers, so that it stays in the processor's cache.
const ROOM: usize = 1 << 18;

/// If fewer than `WORTHWHILE` of `TRIAL` lookups succeed, the next `REST` are not made.
const TRIAL: u32 = 256;
const WORTHWHILE: u32 = 16;
const REST: u32 = 16 * TRIAL;

#[derive(Default)]
pub(super) struct Recall {
    /// Each entry has its options, its solutions as sets of those, and the nodes that it took.
    table: HashTable<u32>,
    options: Lists<u32>,
    solutions: Lists<u64>,
    nodes: Vec<usize>,
    lookups: u32,
    pub hits: u32,
    resting: u32,
}

fn hash(options: &[u32]) -> u64 {
    FixedState::default().hash_one(options)
}

impl Recall {
    /// Whether to look the next subproblem up.
    pub fn is_awake(&mut self) -> bool {
        if self.lookups == TRIAL {
            self.resting = if self.hits < WORTHWHILE { REST } else { 0 };
            (self.lookups, self.hits) = (0, 0);
        }
        self.resting = self.resting.saturating_sub(1);
        self.resting == 0
    }

    pub fn get(&mut self, options: &[u32]) -> Option<(&[u64], usize)> {
        self.lookups += 1;
        let &entry = self
            .table
            .find(hash(options), |&entry| self.options.get(entry) == options)?;
        self.hits += 1;
        Some((self.solutions.get(entry), self.nodes[entry as usize]))
    }

    /// Keeps what the last lookup did not find, if there was one.
    pub fn insert(&mut self, options: &[u32], solutions: &[u64], nodes: usize) {
        if self.resting > 0 {
            return;
        }
        if self.options.values().len() + self.solutions.values().len() > ROOM {
            self.table.clear();
            self.options.truncate(0);
            self.solutions.truncate(0);
            self.nodes.clear();
        }
        let entry = self.nodes.len() as u32;
        self.options.push(options.iter().copied());
        self.solutions.push(solutions.iter().copied());
        self.nodes.push(nodes);
        self.table
            .insert_unique(hash(options), entry, |&own| hash(self.options.get(own)));
    }
}
