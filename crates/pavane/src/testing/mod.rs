//! What the property tests share: an oracle and seeded problems.

pub(crate) mod hard;
mod oracle;
mod problems;
pub(crate) mod structured;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub(crate) use oracle::{brute_force, brute_force_under};
pub(crate) use problems::{Shape, Unit, planted, priced, queens, random_problem};

pub(crate) type Random = ChaCha8Rng;

pub(crate) fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// Every solution of a query, sorted as [`brute_force`] sorts them.
pub(crate) fn listed(query: &crate::Query) -> Vec<Vec<usize>> {
    let options = |solution: Result<crate::Solution, _>| solution.unwrap().options().to_vec();
    let mut solutions: Vec<_> = query.solutions().map(options).collect();
    solutions.sort();
    solutions
}
