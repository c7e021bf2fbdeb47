//! Samples are solutions, equally likely, and the same by every method.

use std::collections::HashMap;

use super::*;
use crate::plan::count::Sampler;
use crate::{Outcome, Query, Stats};

fn samples(query: &Query, count: u64, seed: u64) -> Vec<Vec<usize>> {
    let samples = query.sample(count, seed).found().into_iter().flatten();
    samples
        .map(|sample| sample.unwrap().options().to_vec())
        .collect()
}

/// Forces a way to sample, with trees that small problems reach.
fn forcing(switches: u32) -> Tuning {
    let mut tuning = shortcuts(switches);
    tuning.counting.most_solutions_of_leaf = 2;
    tuning
}

/// How far Pearson's statistic is from its mean, in standard deviations.
fn chi_square(observed_and_expected: impl ExactSizeIterator<Item = (f64, f64)>) -> f64 {
    let freedom = observed_and_expected.len() as f64 - 1.0;
    let term = |(observed, expected): (f64, f64)| (observed - expected).powi(2) / expected;
    (observed_and_expected.map(term).sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn every_solution_is_equally_likely() {
    assert_uniform(&Tuning::USUAL);
    for switches in [FRONTIER, SEARCH, DECOMPOSITION] {
        assert_uniform(&forcing(switches));
    }
}

fn assert_uniform(tuning: &Tuning) {
    const DRAWS_PER_SOLUTION: usize = 30;
    let (random, mut deviations) = (&mut seeded(1), Vec::new());
    let fixed = [
        dominoes(4, 5),
        latin_squares(4),
        queens(8),
        set_partitions(6),
        tables(4, 2),
    ];
    let problems = fixed
        .into_iter()
        .chain((0..120).map(|_| any_problem(random)));
    for (problem, seed) in problems.zip(0..) {
        let solutions = by_links(&problem);
        if !(20..1000).contains(&solutions.len()) {
            continue;
        }
        let mut seen: HashMap<_, _> = solutions.iter().map(|solution| (solution, 0.0)).collect();
        for sample in samples(
            &problem.query().tuning(tuning.clone()),
            (DRAWS_PER_SOLUTION * solutions.len()) as u64,
            seed,
        ) {
            *seen.get_mut(&sample).expect("a sample is a solution") += 1.0;
        }
        deviations.push(chi_square(
            seen.values().map(|&seen| (seen, DRAWS_PER_SOLUTION as f64)),
        ));
    }
    let pooled = deviations.iter().sum::<f64>() / (deviations.len() as f64).sqrt();
    assert!(
        deviations.len() > 20 && pooled.abs() < 3.5,
        "{deviations:?}"
    );
    assert!(deviations.iter().all(|deviation| deviation.abs() < 4.5));
}

#[test]
fn samples_of_ten_to_the_thirty_tilings_follow_the_exact_odds() {
    const DRAWS: u64 = 1000;
    let problem = dominoes(16, 16);
    let counts = problem.query().count_per_option().unwrap();
    let mut seen = vec![0.0; problem.option_count()];
    for sample in samples(&problem.query(), DRAWS, 7) {
        problem.verify(&sample).unwrap();
        sample.iter().for_each(|&option| seen[option] += 1.0);
    }
    for holders in problem.matrix().holders().iter() {
        let odds = |&option: &u32| {
            let millionths = &counts.counts()[option as usize] * 1_000_000u32 / counts.total();
            let share = f64::from(u32::try_from(millionths).unwrap()) / 1e6;
            (seen[option as usize], share * DRAWS as f64)
        };
        assert!(chi_square(holders.iter().map(odds)) < 10.0);
    }
}

#[test]
fn each_way_draws_the_same_samples_under_any_limits() {
    let random = &mut seeded(2);
    let fixed = [
        dominoes(6, 6),
        latin_squares(4),
        triple_systems(7, 2),
        tables(5, 2),
    ];
    let problems = fixed
        .into_iter()
        .chain((0..150).map(|_| any_problem(random)));
    for (problem, seed) in problems.zip(0..) {
        for switches in [FRONTIER, SEARCH, DECOMPOSITION] {
            let draw = |engine, doubted_bits, memory, threads| {
                let mut tuning = forcing(switches);
                tuning.counting.doubted_bits = doubted_bits;
                let settings = Settings {
                    tuning,
                    engine,
                    threads,
                    ..Settings::default()
                };
                let counter = Counter::new(&Control::with_memory(settings, MEMORIES[memory]));
                let sampler = Sampler::new(&problem.query().root()?, 8, seed, counter).unwrap();
                let mut sampler = sampler?;
                let mut samples = Vec::from_iter((0..8).map(|_| sampler.draw().unwrap()));
                samples.iter_mut().for_each(|sample| sample.sort());
                Some(samples)
            };
            let usual = draw(Engine::Auto, 0, 0, 1);
            assert_eq!(usual.is_some(), !by_links(&problem).is_empty());
            assert_eq!(draw(Engine::Links, 0, 0, 1), usual, "{seed} {switches}");
            assert_eq!(draw(Engine::Auto, 54, 1, 1), usual, "{seed} {switches}");
            assert_eq!(draw(Engine::Auto, 0, 2, 3), usual, "{seed} {switches}");
        }
    }
}

#[test]
fn samples_cost_a_few_counts_and_then_little() {
    let cases = [
        (dominoes(2, 5000), 20),
        (triple_systems(13, 1), 2000),
        (tables(9, 4), 500),
    ];
    for (problem, wanted) in cases {
        let stats = Stats::new();
        problem.query().stats(&stats).count().unwrap();
        let query = problem
            .query()
            .work_limit(30 * stats.work())
            .memory(1 << 25);
        for sample in samples(&query, wanted, 1) {
            problem.verify(&sample).unwrap();
        }
    }
}

#[test]
fn a_seed_gives_the_same_samples_under_any_limits() {
    for problem in [dominoes(12, 12), latin_squares(5)] {
        let query = problem.query().force([3]).unwrap().forbid([50]).unwrap();
        let first = samples(&query, 6, 9);
        for sample in &first {
            problem.verify(sample).unwrap();
            assert!(sample.contains(&3) && !sample.contains(&50));
        }
        assert_eq!(
            samples(&query.clone().threads(4).memory(0), 2, 9),
            first[..2]
        );
        assert_ne!(samples(&query, 1, 10), first[..1]);
    }
}

#[test]
fn there_is_no_sample_of_nothing() {
    assert!(matches!(
        queens(3).query().sample(5, 1),
        Outcome::Impossible
    ));
    let empty = Problem::builder().build();
    assert_eq!(samples(&empty.query(), 2, 1), [[0usize; 0]; 2]);
}
