//! The members of the portfolio.

use crate::run::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Member {
    Programs,
    Diving,
    Backtracking,
    Frontier,
    LocalSearch,
    Neighbourhoods,
    Listing,
    Targets,
    Lattice,
}

impl Member {
    pub const ALL: [Self; 9] = [
        Self::Programs,
        Self::Diving,
        Self::Backtracking,
        Self::Frontier,
        Self::LocalSearch,
        Self::Neighbourhoods,
        Self::Listing,
        Self::Targets,
        Self::Lattice,
    ];

    /// What its work counts for.
    pub fn method(self) -> Method {
        match self {
            Self::Programs | Self::Targets => Method::LinearPrograms,
            Self::Backtracking => Method::DualAscent,
            Self::Frontier => Method::Frontier,
            Self::Lattice => Method::Lattice,
            Self::Listing => Method::Listing,
            Self::LocalSearch => Method::LocalSearch,
            Self::Diving | Self::Neighbourhoods => Method::Neighbourhoods,
        }
    }
}
