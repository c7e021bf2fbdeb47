//! The open nodes of a counting search, and the tasks that they wait for.
//!
//! A node knows only its parent. Whichever thread finishes its last task hands its count upwards,
//! so no thread ever waits for another.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use super::listing::Leaf;
use crate::count::cache::{Cache, Key};
use crate::matrix::{Indexed, Piece};
use crate::run::lock;

/// For each unit of a matrix's size: its entries, their transpose and up to two keys.
const BYTES_PER_UNIT: usize = 20;

pub(super) enum Kind {
    /// The sum of its tasks' counts, each of which is a branch of the matrix, over `divisor`.
    Sum {
        indexed: Arc<Indexed>,
        divisor: BigUint,
    },
    /// The product of its children's counts.
    Product,
}

impl Kind {
    /// What the node's value is before anything has been counted.
    pub fn identity(&self) -> BigUint {
        BigUint::from(u8::from(matches!(self, Self::Product)))
    }

    pub fn combine(&self, value: &mut BigUint, count: BigUint) {
        match self {
            Self::Sum { .. } => *value += count,
            Self::Product => *value *= count,
        }
    }

    pub fn finish(&self, value: BigUint) -> BigUint {
        match self {
            Self::Sum { divisor, .. } => value / divisor,
            Self::Product => value,
        }
    }

    /// A sum that is not divided.
    pub fn sum(indexed: Arc<Indexed>) -> Self {
        let divisor = 1u8.into();
        Self::Sum { indexed, divisor }
    }

    /// The matrix and the divisor of a sum.
    pub fn parts(&self) -> Option<(&Arc<Indexed>, &BigUint)> {
        match self {
            Self::Sum { indexed, divisor } => Some((indexed, divisor)),
            Self::Product => None,
        }
    }

    pub fn indexed(&self) -> Option<&Arc<Indexed>> {
        self.parts().map(|(indexed, _)| indexed)
    }

    fn bytes(&self) -> usize {
        self.indexed()
            .map_or(0, |indexed| BYTES_PER_UNIT * indexed.matrix().size())
    }
}

#[derive(Default)]
pub(super) struct Account {
    pub value: BigUint,
    /// How many tasks and children have yet to report.
    pub waiting: usize,
    /// Under which the node's count goes into the cache.
    pub keys: Vec<Key>,
}

pub(super) struct Node {
    pub parent: Option<Arc<Node>>,
    /// How many equivalent branches of its parent the node stands for.
    pub weight: u32,
    pub kind: Kind,
    pub account: Mutex<Account>,
    /// The memory of all the open nodes of the tree.
    pub tree_bytes: Arc<AtomicUsize>,
}

/// A part of a sum that nobody has counted yet.
pub(super) struct Task {
    pub node: Arc<Node>,
    pub weight: u32,
    pub work: Work,
    /// If a solution counts by how few of them it has: these options of the matrix.
    pub orbit: Option<Arc<[u32]>>,
    /// Its part of the whole search, if each node is shared equally among its branches.
    pub share: f64,
    /// A guess at its ticks, before they are scaled to the engine.
    pub estimate: f64,
}

pub(super) enum Work {
    /// A guiding path on the node's matrix.
    Path(Piece),
    Listing(Leaf),
    /// What is left of a listing that was paused just as it ended.
    Nothing,
}

impl Node {
    pub fn new(parent: Option<&Arc<Node>>, weight: u32, kind: Kind, account: Account) -> Arc<Self> {
        let tree_bytes = parent.map_or_else(Arc::default, |parent| parent.tree_bytes.clone());
        tree_bytes.fetch_add(kind.bytes(), Relaxed);
        Arc::new(Self {
            parent: parent.cloned(),
            weight,
            kind,
            account: Mutex::new(account),
            tree_bytes,
        })
    }

    /// Takes the count of a task or child. Returns the root's count if that completes it.
    pub fn report(&self, mut count: BigUint, cache: &Cache) -> Option<BigUint> {
        let mut node = self;
        loop {
            let mut account = lock(&node.account);
            node.kind.combine(&mut account.value, count);
            account.waiting -= 1;
            if account.waiting > 0 {
                return None;
            }
            debug_assert!(match &node.kind {
                Kind::Sum { divisor, .. } => &account.value % divisor == BigUint::ZERO,
                Kind::Product => true,
            });
            count = node.kind.finish(std::mem::take(&mut account.value));
            for key in account.keys.drain(..) {
                cache.insert(key, count.clone());
            }
            count *= node.weight;
            let Some(parent) = &node.parent else {
                return Some(count);
            };
            node = parent;
        }
    }

    /// Whether this is a component beside one that has no solution.
    pub fn is_irrelevant(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| {
            matches!(parent.kind, Kind::Product) && lock(&parent.account).value == BigUint::ZERO
        })
    }
}

impl Drop for Node {
    /// Frees a chain of ancestors in a loop, since it may be too long for the stack.
    fn drop(&mut self) {
        self.tree_bytes.fetch_sub(self.kind.bytes(), Relaxed);
        let mut parent = self.parent.take();
        while let Some(mut node) = parent.and_then(Arc::into_inner) {
            parent = node.parent.take();
        }
    }
}
