//! Every listing engine against brute force.

use crate::Engine;
use crate::testing::{brute_force, listed, random_problem, seeded};

#[test]
fn small_problems_match_brute_force() {
    for seed in 0..3000 {
        let problem = random_problem(&mut seeded(seed));
        assert_eq!(
            listed(&problem.query().engine(Engine::Links)),
            brute_force(&problem),
            "seed {seed}"
        );
    }
}
