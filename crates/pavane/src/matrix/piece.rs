//! The unit that threads, checkpoints and parts pass around: a set of solutions, described by
//! decisions about options. It owes nothing to the engine that made it, so any engine of any
//! version can take it up.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Residual, Role};

/// One step of a guiding path (the idea is from PSATO, by Zhang, Bonacina and Hsiang).
///
/// A path stands for the solutions that obey all of its decisions, and, for each `Try`, those that
/// obey the decisions before it and lack its option. These sets are disjoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Decision {
    Take(u32),
    Forbid(u32),
    /// Take the option now, and forbid it later.
    Try(u32),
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

    /// Taking `option`, with or without alternatives still to come.
    pub fn taking(option: u32, more_to_come: bool) -> Self {
        if more_to_come {
            Self::Try(option)
        } else {
            Self::Take(option)
        }
    }
}

/// What is left of a guiding path once the subtree at its end is done.
pub(crate) fn after_subtree(mut path: Vec<Decision>) -> Option<Vec<Decision>> {
    loop {
        if let Decision::Try(option) = path.pop()? {
            path.push(Decision::Forbid(option));
            return Some(path);
        }
    }
}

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

    /// Where a solution leaves the path, given which options it has.
    fn departure(&self, has: impl Fn(u32) -> bool) -> Option<usize> {
        let differs = |decision: &Decision| has(decision.option()) != decision.takes();
        self.0.iter().position(differs)
    }

    /// Whether a solution is in the piece, given which options it has.
    pub fn holds(&self, has: impl Fn(u32) -> bool) -> bool {
        let departure = self.departure(has);
        departure.is_none_or(|at| matches!(self.0[at], Decision::Try(_)))
    }

    /// Divides it into a piece whose path ends with the `options` of a solution that it holds, and
    /// perhaps another piece.
    pub fn towards(mut self, options: &[u32], has: impl Fn(u32) -> bool) -> (Self, Option<Self>) {
        let other = self.departure(has).map(|at| {
            let (mut other, option) = (self.clone(), self.0[at].option());
            other.0[at] = Decision::Take(option);
            self.0.truncate(at);
            for decision in self.0.iter_mut().filter(|decision| decision.takes()) {
                *decision = Decision::Take(decision.option());
            }
            self.0.push(Decision::Forbid(option));
            other
        });
        let decided: BTreeSet<u32> = self.0.iter().map(|decision| decision.option()).collect();
        let open = options.iter().filter(|option| !decided.contains(option));
        self.0.extend(open.map(|&option| Decision::Try(option)));
        (self, other)
    }

    /// Where the first `Try` is.
    pub fn first_try(&self) -> Option<usize> {
        self.0
            .iter()
            .position(|decision| matches!(decision, Decision::Try(_)))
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
        let siblings = given.residual(root).map(|node| siblings(&node, option));
        let Some(siblings) = siblings.filter(|siblings| siblings.len() >= 2) else {
            return self.split();
        };
        let without = |start| {
            siblings[start..]
                .iter()
                .step_by(2)
                .map(|&sibling| Decision::Forbid(sibling))
        };
        given.0.extend(without(1).chain([Decision::Forbid(option)]));
        self.0.splice(first..first, without(0));
        Some(given)
    }
}

/// The other options of the rarest item of `option` that must be held exactly once, so that every
/// solution without `option` has exactly one of them. All go by their original numbers.
fn siblings(node: &Residual, option: u32) -> Vec<u32> {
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
    let originals = rarest
        .unwrap_or_default()
        .iter()
        .map(|&sibling| node.options[sibling as usize]);
    originals.filter(|&sibling| sibling != option).collect()
}
