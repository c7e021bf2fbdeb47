//! Short proofs that there is no solution.
