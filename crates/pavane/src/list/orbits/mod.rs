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
