//! Why there is no solution.
