//! How to count.
