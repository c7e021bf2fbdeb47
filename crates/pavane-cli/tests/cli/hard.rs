//! `explain` and `simplify`.
