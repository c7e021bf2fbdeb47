//! Packing puzzles.
