//! Pieces of work.
