//! Counting and sampling.
