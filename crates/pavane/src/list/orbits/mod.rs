//! Listing by symmetry: search for one solution of each kind, and replay it through the group.
//!
//! Take an item that needs an option, and sort its options into orbits. Every solution meets a
//! first of those orbits, and some symmetry turns it into a solution that holds that orbit's
//! *leader*. So the search need only try each leader, with all earlier orbits forbidden. From what
//! it finds, a symmetry for each member of the orbit gives back the rest. A solution with several
//! members of the orbit would come back several times, so an image is kept only if the leader went
//! to the first of them. What a leader leaves may be symmetric again, and the same is done there.

mod build;
mod replay;
#[cfg(test)]
mod tests;

pub(super) use replay::Replay;

use crate::matrix::Piece;

/// The rank of an option that is in no case's orbit.
const UNRANKED: u32 = u32::MAX;

/// A way to list the solutions of a residual from a fraction of them. All numbers are original.
pub(crate) struct Orbits {
    /// Disjoint pieces of the search, whose solutions and their images are all the solutions.
    pub pieces: Vec<Piece>,
    fork: Fork,
}

/// One item's orbits. A solution that meets none of them stands only for itself.
struct Fork {
    /// Each option's place when the orbits are laid end to end, leaders first in each.
    ranks: Vec<u32>,
    cases: Vec<Case>,
}

/// The solutions that hold one leader, and nothing from the orbits before its own.
struct Case {
    leader: u32,
    /// The rank after the last of its orbit.
    end: u32,
    /// Whether another member of the orbit can come before the leader in an image.
    contested: bool,
    /// Symmetries that take the leader to the other members of its orbit, as images of options.
    maps: Vec<Vec<u32>>,
    below: Option<Fork>,
}

impl Orbits {
    /// Turns a solution into the one that it is an image of, which is in one of the pieces.
    pub fn make_leader(&self, solution: &mut [u32]) {
        let mut fork = Some(&self.fork);
        while let Some((case, member)) = fork.and_then(|fork| fork.first_met(solution)) {
            if let Some(map) = case
                .maps
                .iter()
                .find(|map| map[case.leader as usize] == member)
            {
                let mut inverse = map.clone();
                (0..)
                    .zip(map)
                    .for_each(|(from, &to)| inverse[to as usize] = from);
                solution
                    .iter_mut()
                    .for_each(|option| *option = inverse[*option as usize]);
            }
            fork = case.below.as_ref();
        }
    }
}

impl Fork {
    /// The first case whose orbit a solution meets, and the first member of that orbit that it holds.
    #[inline]
    fn first_met(&self, solution: &[u32]) -> Option<(&Case, u32)> {
        let ranked = solution
            .iter()
            .map(|&it| u64::from(self.ranks[it as usize]) << 32 | u64::from(it));
        let first = ranked.min()?;
        let passed = self
            .cases
            .partition_point(|case| u64::from(case.end) <= first >> 32);
        Some((self.cases.get(passed)?, first as u32))
    }
}
