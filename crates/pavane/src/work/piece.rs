//! The unit that threads, checkpoints and parts pass around: a set of solutions, described by
//! decisions about options. It owes nothing to the engine that made it, so any engine of any
//! version can take it up.

use serde::{Deserialize, Serialize};

use crate::engine::{Decision, after_subtree};
use crate::problem::Role;
use crate::reduce::Residual;

/// A guiding path in original option numbers. The default is the whole search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Piece(pub Vec<Decision>);

impl Piece {
    /// What is left of `root` at the end of the path, which is the whole piece if it has no `Try`.
    /// `None` if the decisions contradict `root` or each other.
    pub fn residual(&self, root: &Residual) -> Option<Residual> {
        let (mut taken, mut forbidden) = (Vec::new(), Vec::new());
        let mut given = root.taken.clone();
        given.sort_unstable();
        for &decision in &self.0 {
            let (option, takes) = (decision.option(), decision.takes());
            match root.options.binary_search(&option) {
                Ok(own) if takes => taken.push(own as u32),
                Ok(own) => forbidden.push(own as u32),
                // The root has settled this option, one way or the other.
                Err(_) if takes == given.binary_search(&option).is_ok() => {}
                Err(_) => return None,
            }
        }
        root.narrow(&taken, &forbidden)
    }

    /// What is left once the end of the path is done.
    pub fn after_end(self) -> Option<Self> {
        after_subtree(self.0).map(Self)
    }

    /// Where the first `Try` is.
    pub fn first_try(&self) -> Option<usize> {
        (self.0.iter()).position(|decision| matches!(decision, Decision::Try(_)))
    }

    /// Splits off the alternative to the first `Try`, which is usually the largest.
    pub fn split(&mut self) -> Option<Self> {
        let first = self.first_try()?;
        let option = self.0[first].option();
        self.0[first] = Decision::Take(option);
        Some(Self(
            [&self.0[..first], &[Decision::Forbid(option)]].concat(),
        ))
    }

    /// Splits off half of that alternative if it can: every other one of the options that could
    /// stand in the tried one's place. A wide level is then shared out in a few steps.
    pub fn halve(&mut self, root: &Residual) -> Option<Self> {
        let first = self.first_try()?;
        let (mut given, option) = (Self(self.0[..first].to_vec()), self.0[first].option());
        let rivals = given.residual(root).map(|node| rivals(&node, option));
        let Some(rivals) = rivals.filter(|rivals| rivals.len() >= 2) else {
            return self.split();
        };
        let without = |start| {
            rivals[start..]
                .iter()
                .step_by(2)
                .map(|&rival| Decision::Forbid(rival))
        };
        given.0.extend(without(1).chain([Decision::Forbid(option)]));
        self.0.splice(first..first, without(0));
        Some(given)
    }
}

/// The other options of the rarest item of `option` that must be held exactly once, so that every
/// solution without `option` has exactly one of them. All go by their original numbers.
fn rivals(node: &Residual, option: u32) -> Vec<u32> {
    let Ok(own) = node.options.binary_search(&option) else {
        return Vec::new();
    };
    let holders = node.matrix.holders();
    let items = node
        .matrix
        .option(own as u32)
        .iter()
        .map(|entry| entry.item);
    let once = items.filter(|&item| node.matrix.role(item) == Role::ONCE);
    let rarest = once
        .map(|item| holders.get(item))
        .min_by_key(|holders| holders.len());
    let originals = (rarest.unwrap_or_default().iter()).map(|&rival| node.options[rival as usize]);
    originals.filter(|&rival| rival != option).collect()
}

impl Decision {
    pub fn option(self) -> u32 {
        let (Self::Take(option) | Self::Forbid(option) | Self::Try(option)) = self;
        option
    }

    /// Whether the solutions at the end of the path have the option.
    pub fn takes(self) -> bool {
        !matches!(self, Self::Forbid(_))
    }
}
