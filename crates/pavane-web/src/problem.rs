//! Any exact cover problem.
