//! The search as a whole, and each method by itself, against brute force and plain listing.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rand::Rng;
use rand::seq::SliceRandom;

use crate::cheapest::{Best, Costed, Trees};
use crate::run::{Control, Method, Tuning};
use crate::testing::{Random, Shape, brute_force, listed, priced, queens, random_problem, seeded};
use crate::{Cancel, Engine, Problem, Query, Solution, Stats, Stop};

/// Costs of one of the kinds that go wrong in different ways.
fn any_costs(problem: &Problem, copies: usize, random: &mut Random) -> Problem {
    let kind = random.random_range(0..9);
    priced(problem, copies, || match kind {
        0 => random.random_range(0..=1),
        1 => random.random_range(-1000..=1000),
        2 => 300 * random.random_range(-3..=9),
        3 => random.random(),
        4 => i64::MAX - random.random_range(0..=9),
        5 => [i64::MIN, i64::MIN + 1, -1, 0, 1, i64::MAX][random.random_range(0..6)],
        6 => (1 << 50) * random.random_range(0..=2) + random.random_range(0..=20),
        7 => [i64::MIN, 0][random.random_range(0..2)],
        _ => random.random_range(1..=100),
    })
}

/// Too large for brute force, with few enough solutions to list, and with fractional programs.
fn middling(random: &mut Random) -> (Problem, Vec<Vec<usize>>) {
    loop {
        let shape = Shape {
            primary: random.random_range(8..=14),
            secondary: random.random_range(0..=1) * random.random_range(1..=5),
            options: random.random_range(25..=70),
            width: random.random_range(4..=7),
            colours: random.random_range(0..=3),
            bounds: random.random_range(0..=1) * random.random_range(1..=3),
            weights: random.random_range(0..=2) / 2 * 4,
            costs: false,
        };
        let problem = any_costs(&shape.build(random), 1, random);
        let query = problem.query().engine(Engine::Links);
        if query.solutions().nth(2000).is_none() {
            let solutions = listed(&query);
            return (problem, solutions);
        }
    }
}

fn least_costs(problem: &Problem, solutions: &[Vec<usize>], count: usize) -> Vec<i128> {
    let cost = |&option: &usize| i128::from(problem.option(option).unwrap().cost());
    let mut costs: Vec<i128> = solutions
        .iter()
        .map(|solution| solution.iter().map(cost).sum())
        .collect();
    costs.sort_unstable();
    costs.truncate(count);
    costs
}

#[track_caller]
fn check(problem: &Problem, query: &Query, solutions: &[Vec<usize>], count: usize, seed: u64) {
    let found = query.cheapest(count).unwrap();
    let costs: Vec<i128> = found.iter().map(Solution::cost).collect();
    assert_eq!(costs, least_costs(problem, solutions, count), "seed {seed}");
    assert!(
        found.windows(2).all(|pair| pair[0] != pair[1]),
        "seed {seed}"
    );
    let is_known = |found: &Solution| solutions.iter().any(|known| known == found.options());
    assert!(found.iter().all(is_known), "seed {seed}");
}

fn any_count(random: &mut Random) -> usize {
    [1, 1, 1, 2, 3, 10, 40][random.random_range(0..7)]
}

#[test]
fn the_cheapest_match_brute_force() {
    for seed in 0..1500 {
        let random = &mut seeded(seed);
        let problem = any_costs(&random_problem(random), 1, random);
        let engine =
            [Engine::Auto, Engine::Auto, Engine::Links, Engine::Tuned][random.random_range(0..4)];
        let query = problem
            .query()
            .engine(engine)
            .threads(random.random_range(1..=8));
        let count = if seed % 8 == 0 {
            usize::MAX
        } else {
            any_count(random)
        };
        check(&problem, &query, &brute_force(&problem), count, seed);
    }
}

#[test]
fn forced_and_forbidden_options_are_obeyed() {
    for seed in 0..300 {
        let random = &mut seeded(seed);
        let problem = any_costs(&queens(6 + seed as usize % 2), 1, random);
        let [forced, forbidden] = [(); 2].map(|()| random.random_range(0..36));
        let query = problem
            .query()
            .force([forced])
            .unwrap()
            .forbid([forbidden])
            .unwrap();
        check(&problem, &query, &listed(&query), 3, seed);
    }
}

#[test]
fn larger_problems_match_listing() {
    for seed in 0..200 {
        let random = &mut seeded(seed);
        let (problem, solutions) = middling(random);
        let query = problem.query().threads(random.random_range(1..=8));
        check(&problem, &query, &solutions, any_count(random), seed);
    }
}

/// The real constants would let the first linear programs finish these.
#[test]
fn larger_problems_match_listing_under_any_tuning() {
    for seed in 0..400 {
        let random = &mut seeded(seed);
        let (problem, solutions) = middling(random);
        let query = problem.query().tuning(Tuning::random(random));
        let query = query.threads(if seed % 4 == 0 { 3 } else { 1 });
        check(&problem, &query, &solutions, any_count(random), seed);
    }
}

/// The domination number of the 12×12 grid is 35 (OEIS A104519), and its linear program gives 32.
#[test]
fn the_frontier_finishes_a_grid() {
    let (side, mut builder) = (12_usize, Problem::builder());
    for cell in 0..side * side {
        builder.bounded(cell.to_string(), 1..=5).unwrap();
    }
    for cell in 0..side * side {
        let distance = |other: usize| {
            (other / side).abs_diff(cell / side) + (other % side).abs_diff(cell % side)
        };
        let near = (0..side * side).filter(|&other| distance(other) <= 1);
        builder.option(near).unwrap().cost(1);
    }
    let problem = builder.build();
    for threads in [1, 3] {
        let stats = Stats::new();
        let query = problem.query().threads(threads).stats(&stats);
        assert_eq!(query.cheapest(1).unwrap()[0].cost(), 35);
        assert!(threads > 1 || stats.answered_by() == Some("frontier"));
    }
}

#[test]
fn the_answer_at_a_limit_keeps_improving() {
    let random = &mut seeded(5);
    let problem = priced(&queens(80), 1, || random.random_range(1..1000));
    let best_within = |ticks| {
        let query = problem.query().threads(1).work_limit(ticks);
        query.cheapest(1).unwrap_err().solutions()[0].cost()
    };
    assert!(best_within(400_000_000) < best_within(100_000_000));
}

/// Tiny turns make every node pause, and no memory makes the search depth first.
#[test]
fn each_method_is_right_alone_and_so_is_every_bound_on_the_way() {
    let control = Control::default();
    for seed in 0..600 {
        let random = &mut seeded(seed);
        let (problem, solutions) = if seed % 2 == 0 {
            middling(random)
        } else {
            let problem = any_costs(&random_problem(random), 1, random);
            let solutions = brute_force(&problem);
            (problem, solutions)
        };
        let root = problem.query().root().unwrap();
        let costs = root
            .options
            .iter()
            .map(|&option| problem.option_at(option).cost())
            .collect();
        let costed = Costed::new(root.matrix, costs);
        for method in [Method::LinearPrograms, Method::DualAscent] {
            let (count, memory) = (any_count(random), random.random_range(0..=1) << 20);
            let (best, expected) = (
                Best::new(count, &costed.costs),
                least_costs(&problem, &solutions, count),
            );
            let threads = if seed % 5 == 0 {
                random.random_range(2..=8)
            } else {
                1
            };
            let mut trees = Trees::new(&costed, memory, &mut control.meter(method)).unwrap();
            let mut ticks = 1 << random.random_range(8..20);
            while let Some(trees) = &mut trees
                && let Some(bound) = trees.bound()
            {
                let lower_bound = best.least().map_or(bound, |least| least.min(bound));
                assert!(
                    expected.first().is_none_or(|&least| lower_bound <= least),
                    "seed {seed}"
                );
                match method {
                    Method::DualAscent => trees.backtrack(&costed, &best, ticks, threads, &control),
                    _ => trees.solve_programs(&costed, &best, ticks, threads, method, &control),
                }
                .unwrap();
                ticks += ticks / 8;
            }
            let costs: Vec<i128> = best.take().into_iter().map(|(cost, _)| cost).collect();
            assert_eq!(costs, expected, "seed {seed}, {method:?}");
        }
    }
}

#[test]
fn independent_components_are_combined() {
    for seed in 0..40 {
        let random = &mut seeded(seed);
        let problem = any_costs(&queens(5 + seed as usize % 2), 3, random);
        let query = problem.query().threads(random.random_range(1..=8));
        check(
            &problem,
            &query,
            &listed(&problem.query()),
            random.random_range(1..=80),
            seed,
        );
    }
}

#[test]
fn threads_agree_on_costs_and_one_thread_repeats() {
    let random = &mut seeded(1);
    for copies in [1, 8] {
        let problem = priced(&queens(13 - copies / 2), copies, || {
            random.random_range(0..50)
        });
        let cheapest = |threads| problem.query().threads(threads).cheapest(5).unwrap();
        let costs = |found: &[Solution]| found.iter().map(Solution::cost).collect::<Vec<_>>();
        let alone = cheapest(1);
        assert_eq!(alone, cheapest(1));
        for threads in [2, 3, 8] {
            assert_eq!(costs(&cheapest(threads)), costs(&alone));
        }
    }
}

/// Every way to assign is a solution, so only a strong bound ends the search.
#[test]
fn a_planted_assignment_is_found_among_huge_costs() {
    let (size, random) = (60, &mut seeded(2));
    let mut planted: Vec<usize> = (0..size).collect();
    planted.shuffle(random);
    let prices: Vec<i64> = (0..2 * size)
        .map(|_| random.random_range(-1 << 61..1 << 61))
        .collect();
    let mut builder = Problem::builder();
    for item in 0..2 * size {
        builder.primary(item.to_string()).unwrap();
    }
    for (row, column) in (0..size * size).map(|cell| (cell / size, cell % size)) {
        let extra = if planted[row] == column {
            0
        } else {
            random.random_range(1..=9)
        };
        builder
            .option([row, size + column])
            .unwrap()
            .cost(prices[row] + prices[size + column] + extra);
    }
    let found = builder
        .build()
        .query()
        .work_limit(50_000_000)
        .cheapest(1)
        .unwrap();
    assert_eq!(
        found[0].cost(),
        prices.iter().map(|&price| i128::from(price)).sum()
    );
}

#[test]
fn many_independent_choices_take_no_search() {
    let mut single = Problem::builder();
    single.primary("a").unwrap();
    single.option(["a"]).unwrap();
    single.option(["a"]).unwrap();
    let mut costs = (0..).map(|option| 1 + option % 2 * (1 + option / 2));
    let problem = priced(&single.build(), 20_000, || costs.next().unwrap());
    let found = problem
        .query()
        .work_limit(1000 * 20_000)
        .cheapest(5)
        .unwrap();
    let extras: Vec<i128> = found
        .iter()
        .map(|solution| solution.cost() - 20_000)
        .collect();
    assert_eq!(extras, [0, 1, 2, 3, 3]);
}

#[test]
fn equal_costs_and_none_need_only_one_solution() {
    for cost in [0, 7, -7] {
        let problem = priced(&queens(24), 1, || cost);
        let found = problem.query().work_limit(20_000_000).cheapest(2).unwrap();
        assert_eq!(
            found.iter().map(Solution::cost).collect::<Vec<_>>(),
            [24 * i128::from(cost); 2]
        );
    }
}

/// A Latin square of even order that is a cyclic group's table has no transversal. Nothing local
/// shows that, and its linear program has a solution.
#[test]
fn impossibility_is_proved_where_bounds_are_useless() {
    let (order, random) = (20, &mut seeded(4));
    let mut builder = Problem::builder();
    for item in 0..3 * order {
        builder.primary(item.to_string()).unwrap();
    }
    for (row, column) in (0..order * order).map(|cell| (cell / order, cell % order)) {
        let items = [row, order + column, 2 * order + (row + column) % order];
        builder
            .option(items)
            .unwrap()
            .cost(random.random_range(1..100));
    }
    assert_eq!(
        builder.build().query().work_limit(20_000_000).cheapest(1),
        Ok(Vec::new())
    );
}

/// The finder lists them all before the components are done, or finds enough.
#[test]
fn one_cost_gives_any_number_of_solutions() {
    let problem = priced(&queens(10), 1, || 3);
    let solutions = listed(&problem.query());
    for count in [1, 700, 724, 725, usize::MAX] {
        check(&problem, &problem.query(), &solutions, count, 0);
    }
}

#[test]
fn a_stop_gives_the_best_so_far_and_a_true_bound() {
    let random = &mut seeded(3);
    let problem = priced(&queens(50), 1, || random.random_range(1..1000));
    let (cancel, reports) = (Cancel::new(), Arc::new(AtomicUsize::new(0)));
    let (handle, counter, copy) = (cancel.clone(), Arc::clone(&reports), problem.clone());
    let query = problem
        .query()
        .threads(2)
        .cancel(&cancel)
        .progress(move |progress| {
            if let Some(best) = progress.best_cost() {
                assert!(progress.cost_bound().unwrap() <= best);
                let options = progress.best_options().unwrap();
                assert_eq!(
                    (copy.verify(options), copy.cost_of(options)),
                    (Ok(()), best)
                );
                counter.fetch_add(1, Ordering::Relaxed);
                handle.cancel();
            }
        });
    let unproved = query.cheapest(1).unwrap_err();
    assert_eq!((unproved.reason(), unproved.proved()), (Stop::Cancelled, 0));
    assert!(reports.load(Ordering::Relaxed) > 0 && unproved.lower_bound() > 50);
    assert_eq!(
        unproved.gap(),
        Some(unproved.solutions()[0].cost() - unproved.lower_bound())
    );
}

#[test]
fn a_stop_before_any_solution_is_not_impossibility() {
    let problem = priced(&queens(8), 1, || -2);
    for engine in [Engine::Auto, Engine::Links] {
        let query = problem.query().engine(engine).time_limit(Duration::ZERO);
        let unproved = query.cheapest(1).unwrap_err();
        assert_eq!((unproved.reason(), unproved.gap()), (Stop::TimeLimit, None));
        assert!(unproved.lower_bound() <= -16);
    }
    assert_eq!(problem.query().cheapest(0), Ok(Vec::new()));
}
