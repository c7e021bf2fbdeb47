//! A node of a branch-and-bound tree, and what can become of it.

use std::sync::Arc;

use super::basis::Basis;
use super::branch::Branch;
use super::domain::Decisions;

/// What a node hands on to its children.
#[derive(Default)]
pub(super) struct Start {
    pub decisions: Decisions,
    /// The prices and the basis of its linear program, if it had one.
    pub prices: Vec<i128>,
    pub basis: Basis,
    /// The bound that those prices gave, in fixed point.
    pub total: i128,
}

#[derive(Clone)]
pub(super) struct Node {
    pub start: Arc<Start>,
    /// The decision that sets it apart from its start.
    pub answer: Option<(Branch, bool)>,
    /// No solution below costs less. This is exact.
    pub bound: i128,
    /// The bound that it is expected to have once explored, which orders the search.
    pub estimate: f64,
    /// Its part of the whole tree.
    pub share: f64,
}

/// What became of a node.
pub(super) enum Explored {
    /// It has got further, and is to be explored again.
    Again(Node),
    /// The parts of it that are still open, if any. The last is the one to go on with.
    Children(Vec<Node>),
}

impl Explored {
    pub const CLOSED: Self = Self::Children(Vec::new());
}
