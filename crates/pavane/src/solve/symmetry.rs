//! The symmetry of a problem.
