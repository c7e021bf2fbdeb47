//! The search along a tree decomposition, alone and through the planner.

use super::*;
use crate::Stats;
use crate::count::decomposition::{Decomposition, Options};

/// The count, and each option's if they are decided.
fn search(matrix: &Matrix, options: Options, counter: &Counter) -> (BigUint, Option<Vec<BigUint>>) {
    let meter = &mut counter.context.control.meter(Method::Decomposition);
    let Some(mut search) = Decomposition::plan(matrix, options, meter).unwrap() else {
        return (BigUint::ZERO, None);
    };
    let total = search.advance(u64::MAX, meter).unwrap().unwrap();
    let has_uses = options == Options::Decided && total != BigUint::ZERO;
    (
        total,
        has_uses.then(|| search.uses(meter).unwrap()).flatten(),
    )
}

#[test]
fn it_agrees_with_listing_under_any_tuning_and_memory() {
    let (random, mut passes) = (&mut seeded(1), 0);
    for round in 0..3000 {
        let problem = any_problem(random);
        let (root, solutions) = (problem.query().root().unwrap(), by_links(&problem));
        if root.matrix.has_weights() {
            continue;
        }
        let counter = counter(Tuning::random(random), MEMORIES[round % 3], 1);
        for options in [Options::Implied, Options::Decided] {
            let (total, uses) = search(&root.matrix, options, &counter);
            assert_eq!(total, solutions.len().into(), "{round}");
            for (&option, uses) in root.options.iter().zip(uses.iter().flatten()) {
                let holding = solutions
                    .iter()
                    .filter(|own| own.contains(&(option as usize)));
                assert_eq!(*uses, holding.count().into(), "{round}");
            }
            passes += usize::from(uses.is_some());
        }
    }
    assert!(passes > 500, "only {passes} counts for each option");
}

#[test]
fn it_agrees_with_the_frontier_on_keys_of_many_words() {
    let random = &mut seeded(2);
    for round in 0..40 {
        let mut edges = Vec::from_iter(
            (1..200).map(|own: u32| (own.saturating_sub(random.random_range(1..5)), own)),
        );
        edges.extend((0..190).step_by(7).map(|own| (own, own + 9)));
        let problem = match round % 4 {
            0 => independent_sets(200, &edges),
            low => dominating_sets(200, &edges, low - 1, 3),
        };
        let counter = counter(Tuning::random(random), MEMORIES[0], 1);
        let (total, _) = search(
            &problem.query().root().unwrap().matrix,
            Options::Implied,
            &counter,
        );
        assert_eq!(Some(total), by_frontier(&problem, 1 << 28, 1), "{round}");
    }
}

#[test]
fn a_large_tree_is_counted_sampled_and_shared_out_in_linear_work() {
    const VERTICES: u32 = 6000;
    let edges = random_tree(VERTICES, &mut seeded(3));
    // For each vertex, the independent sets of its subtree without it and with it.
    let mut ways = vec![[BigUint::from(1u8), BigUint::from(1u8)]; VERTICES as usize];
    for &(parent, child) in edges.iter().rev() {
        let [without, with] = ways[child as usize].clone();
        ways[parent as usize][0] *= &without + with;
        ways[parent as usize][1] *= without;
    }
    let (problem, stats) = (independent_sets(VERTICES, &edges), Stats::new());
    let query = problem
        .query()
        .stats(&stats)
        .work_limit(30_000 * u64::from(VERTICES));
    assert_eq!(query.count(), Ok(ways[0].iter().sum()));
    assert_eq!(stats.answered_by(), Some("tree decomposition"));
    assert_eq!(query.count_per_option().unwrap().counts()[0], ways[0][1]);
    for sample in query.sample(3, 1).found().unwrap() {
        problem.verify(sample.unwrap().options()).unwrap();
    }
}

#[test]
fn a_search_that_is_saved_again_and_again_still_ends() {
    let random = &mut seeded(4);
    let mut edges = random_tree(60, random);
    edges.extend(
        random_tree(60, random)
            .into_iter()
            .filter(|edge| !edges.contains(edge))
            .collect::<Vec<_>>(),
    );
    let problem = independent_sets(60, &edges);
    let (mut count, mut saves) = (Count::new(1, None), 0);
    while !count.is_done() {
        let counter = &mut counter(shortcuts(DECOMPOSITION), MEMORIES[0], 1);
        resuming::advance(&mut count, 20, &problem, counter).unwrap();
        count = resuming::resumed(&resuming::saved(&count)).unwrap();
        saves += 1;
        assert!(saves < 1000, "it makes no progress");
    }
    assert!(saves > 3, "only {saves} saves");
    assert_eq!(Some(count.tally()), by_frontier(&problem, 1 << 28, 1));
}

/// A way to sample is chosen by this forecast, and cannot be changed afterwards.
#[test]
fn the_forecast_of_a_search_allows_for_the_long_keys_of_a_deep_tree() {
    const VERTICES: u32 = 20_000;
    let path = Vec::from_iter((1..VERTICES).map(|vertex| (vertex - 1, vertex)));
    let root = independent_sets(VERTICES, &path).query().root().unwrap();
    let control = counter(Tuning::USUAL, 1 << 28, 1).context.control.clone();
    let meter = || control.meter(Method::Decomposition);
    let planned = Decomposition::plan(&root.matrix, Options::Implied, &mut meter());
    let (mut search, mut meter) = (planned.unwrap().unwrap(), meter());
    let bound = search.most_ticks();
    assert!(search.advance(u64::MAX, &mut meter).unwrap().is_some());
    let spent = meter.spent() as f64;
    assert!((0.5..2.0).contains(&(spent / bound)), "{spent} of {bound}");
}
