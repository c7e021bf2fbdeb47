//! The automorphisms of a matrix.
