//! The unit that threads, checkpoints and parts pass around: a set of solutions, described by
//! decisions about options. It owes nothing to the engine that made it, so any engine of any
//! version can take it up.

use serde::{Deserialize, Serialize};

use crate::engine::{Decision, after_subtree};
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

    /// Splits off the alternative to the first `Try`, which is usually the largest.
    pub fn split(&mut self) -> Option<Self> {
        let is_try = |decision: &Decision| matches!(decision, Decision::Try(_));
        let first = self.0.iter().position(is_try)?;
        let option = self.0[first].option();
        self.0[first] = Decision::Take(option);
        Some(Self(
            [&self.0[..first], &[Decision::Forbid(option)]].concat(),
        ))
    }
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
