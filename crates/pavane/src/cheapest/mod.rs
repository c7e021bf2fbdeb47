//! The cheapest solutions.
