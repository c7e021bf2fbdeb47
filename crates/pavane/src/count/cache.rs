//! The counts of subproblems that were met before.
//!
//! A key spells out a whole matrix, so a hit cannot be wrong, and the place that the subproblem
//! came from does not matter. Each shard has two generations: when the young one is full, the old
//! one is forgotten, apart from the entries that were used again.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::matrix::{Matrix, Role};
use crate::run::{Control, Memory, Reservation, discard, lock};

/// Enough for threads to meet seldom, and for a generation to be quick to forget.
const SHARDS: usize = 64;

/// The cache takes at most the memory divided by this.
const MEMORY_PARTS: usize = 4;

/// A slot in a table that is partly empty, and the allocator's share of a key and a count.
const BYTES_PER_ENTRY: usize = 160;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key(Box<[u8]>);

impl Key {
    pub fn new(matrix: &Matrix) -> Self {
        let mut bytes = Vec::with_capacity(2 * (matrix.entries().len() + matrix.item_count()));
        let mut push = |mut number: u64| {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        };
        push(matrix.item_count() as u64);
        for role in matrix.roles() {
            let (low, high) = role.bounds();
            push(u64::from(low) << 1 | u64::from(role.is_primary()));
            push(high.into());
        }
        for entries in matrix.options() {
            push(entries.len() as u64);
            for entry in entries {
                push(entry.item.into());
                // An item with room for only one option has no weights.
                match matrix.role(entry.item) {
                    Role::Primary { high: 0..=1, .. } => debug_assert_eq!(entry.weight(), 1),
                    Role::Primary { .. } => push(entry.weight().into()),
                    Role::Secondary => push(entry.colour().into()),
                }
            }
        }
        Self(bytes.into())
    }
}

#[derive(Default)]
struct Generation {
    counts: HashMap<Key, BigUint>,
    bytes: usize,
}

#[derive(Default)]
struct Shard {
    young: Generation,
    old: Generation,
    reservation: Reservation,
}

impl Shard {
    fn bytes(&self) -> usize {
        self.young.bytes + self.old.bytes
    }
}

pub(crate) struct Cache {
    shards: Vec<Mutex<Shard>>,
    generation_bytes: usize,
    memory: Arc<Memory>,
}

impl Cache {
    pub fn new(control: &Control) -> Self {
        Self {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            generation_bytes: control.memory.limit() / MEMORY_PARTS / SHARDS / 2,
            memory: Arc::clone(&control.memory),
        }
    }

    pub fn get(&self, key: &Key) -> Option<BigUint> {
        let mut shard = lock(self.shard(key));
        if let Some(count) = shard.young.counts.get(key) {
            return Some(count.clone());
        }
        let count = shard.old.counts.get(key)?.clone();
        self.add(&mut shard, key.clone(), count.clone());
        Some(count)
    }

    pub fn insert(&self, key: Key, count: BigUint) {
        self.add(&mut lock(self.shard(&key)), key, count);
    }

    fn add(&self, shard: &mut Shard, key: Key, count: BigUint) {
        let bytes = BYTES_PER_ENTRY + key.0.len() + count.bits() as usize / 8;
        let room = self
            .generation_bytes
            .min(shard.reservation.room(&self.memory) / 2);
        if bytes > room {
            return;
        }
        if shard.young.bytes + bytes > room {
            shard.old = std::mem::take(&mut shard.young);
        }
        if shard.young.counts.insert(key, count).is_none() {
            shard.young.bytes += bytes;
        }
        shard.reservation.set(&self.memory, shard.bytes());
    }

    /// What is forgotten follows from this, so it is the same on every processor.
    fn shard(&self, key: &Key) -> &Mutex<Shard> {
        &self.shards[crc32fast::hash(&key.0) as usize % SHARDS]
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let bytes = self.shards.iter().map(|shard| lock(shard).bytes()).sum();
        discard(std::mem::take(&mut self.shards), bytes);
    }
}
