//! Uniformly random solutions.
