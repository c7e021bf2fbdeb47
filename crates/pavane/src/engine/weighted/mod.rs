//! Conflict-weighted branching.
