//! A search along a tree decomposition in a checkpoint: the known counts of the parts on its stack.
//! With those, a new search is soon back where this one was.
//!
//! A key means something only in its own graph, which another version may number differently. The
//! counts are then ignored.

use serde::{Deserialize, Serialize};

use super::Decomposition;
use crate::count::saved::Number;
use crate::run::Memory;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SavedDecomposition {
    graph: u64,
    parts: Vec<(Vec<u64>, Number)>,
}

impl Decomposition {
    pub fn save(&self) -> SavedDecomposition {
        let known = |key: &[u64]| Some((key.to_vec(), Number(self.memo.peek(key)?.clone().into())));
        SavedDecomposition {
            graph: self.brancher.graph.fingerprint(),
            parts: self.branches.keys.iter().filter_map(known).collect(),
        }
    }

    pub fn recall(&mut self, saved: SavedDecomposition, memory: &Memory) {
        if !saved.parts.is_empty() && saved.graph == self.brancher.graph.fingerprint() {
            self.bound_memo(memory);
            for (key, Number(count)) in saved.parts {
                self.memo.insert(&key, count.into());
            }
        }
    }
}
