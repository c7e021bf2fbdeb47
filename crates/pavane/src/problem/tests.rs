//! Tests of the builder and the checker.
