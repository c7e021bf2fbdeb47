//! How to find one solution.
