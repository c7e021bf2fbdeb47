//! The root of a tree, as the other methods see it.

use std::sync::Arc;

use super::best::Best;
use super::context::{Bounding, Context};
use super::domain::Domain;
use super::model::{Costed, Model};
use super::node::{Node, Start};
use super::prices::{Prices, to_float};
use crate::run::{Meter, Method, Stop};

/// A 0/1 program, with decisions that every solution of interest obeys and prices for the rest.
#[derive(Clone)]
pub(crate) struct Program {
    pub(super) model: Arc<Model>,
    pub(super) start: Arc<Start>,
    /// The usual size of a reduced cost.
    pub(super) typical: f64,
}

impl Program {
    /// What is open to solutions that cost no more than `cutoff`, and the prices evaluated for
    /// that. `None` if there is no such solution.
    pub(super) fn narrowed(
        &self,
        cutoff: i128,
        meter: &mut Meter,
    ) -> Result<Option<(Domain, Prices)>, Stop> {
        let (model, mut domain) = (&*self.model, Domain::default());
        domain.load(model, &self.start.decisions, meter)?;
        if !domain.propagate(model, meter)? {
            return Ok(None);
        }
        let mut prices = Prices::default();
        prices.inherit(&self.start.prices, &domain);
        prices.evaluate(model, &domain, meter)?;
        if !prices.fix(model, &mut domain, cutoff, meter)? {
            return Ok(None);
        }
        prices.inherit(&self.start.prices, &domain);
        prices.evaluate(model, &domain, meter)?;
        Ok(Some((domain, prices)))
    }

    /// The whole of it as a node, below which no solution costs less than `bound`.
    pub(super) fn node(&self, bound: i128) -> Node {
        Node {
            start: Arc::clone(&self.start),
            answer: None,
            bound,
            estimate: to_float(self.start.total),
            share: 1.0,
        }
    }

    /// For exploring its nodes by linear programs, whose work counts for `method`.
    pub(super) fn context<'a>(
        &'a self,
        problem: &'a Costed,
        best: &'a Best,
        method: Method,
    ) -> Context<'a> {
        Context {
            problem,
            model: &self.model,
            best,
            bounding: Bounding::Programs,
            method,
            typical: self.typical,
        }
    }

    /// Whether some constraint allows only one sum, which a single flip always breaks.
    pub fn has_exact_constraints(&self) -> bool {
        self.model.bounds.iter().any(|(least, most)| least == most)
    }

    /// About what an open node of its tree takes.
    pub(super) fn node_bytes(&self) -> usize {
        256 + self.model.costs.len() / 8 + 32 * self.model.bounds.len()
    }

    pub fn entry_count(&self) -> usize {
        self.model.constraints.entry_count()
    }
}
