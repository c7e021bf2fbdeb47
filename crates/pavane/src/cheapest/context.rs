//! What the search of a tree is given.

use super::best::Best;
use super::model::{Costed, Model};
use crate::run::Method;

/// How the nodes of a tree are explored.
#[derive(Clone, Copy)]
pub(super) enum Bounding<'a> {
    /// A linear program at each node.
    Programs,
    /// Backtracking, which drops options by the `strongest` prices and then goes on from prices for
    /// the `items` alone.
    Backtracking {
        strongest: &'a [i128],
        items: &'a [i128],
    },
}

/// What every node of a tree has in common.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub problem: &'a Costed,
    pub model: &'a Model,
    pub best: &'a Best,
    pub bounding: Bounding<'a>,
    /// What the work counts for.
    pub method: Method,
    /// The usual size of a reduced cost.
    pub typical: f64,
}

impl Context<'_> {
    /// Whether there are constraints for colours, without whose prices those of the items mean
    /// little.
    pub fn has_colours(&self) -> bool {
        self.model.costs.len() > self.problem.costs.len()
    }

    /// Whether a variable is an option, rather than one that stands for a colour.
    pub fn is_option(&self, variable: u32) -> bool {
        (variable as usize) < self.problem.costs.len()
    }
}
