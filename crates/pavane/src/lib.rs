//! An exact cover solver.
