//! The cheapest solutions.

use rand::Rng;

use super::{Case, for_cases};
use crate::Solution;

#[test]
fn the_cheapest() {
    let methods = [
        "linear programs",
        "dual ascent",
        "listing",
        "lattice reduction",
    ];
    for_cases(
        3000,
        &methods,
        |Case {
             problem,
             query,
             solutions,
             random,
         }| {
            let cost = |&option: &usize| i128::from(problem.option(option).unwrap().cost());
            let costs = solutions
                .iter()
                .map(|options| options.iter().map(cost).sum());
            let (mut costs, wanted): (Vec<i128>, _) = (costs.collect(), random.random_range(1..=6));
            costs.sort_unstable();
            costs.truncate(wanted);
            let mut found = query.cheapest(wanted).unwrap();
            assert_eq!(Vec::from_iter(found.iter().map(Solution::cost)), costs);
            found.sort();
            found.dedup();
            assert_eq!(found.len(), costs.len());
        },
    );
}
