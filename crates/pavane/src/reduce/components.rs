//! Independent parts of a matrix.
