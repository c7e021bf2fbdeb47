//! The proofs are complete where they claim to be. The tests of `explain` check their arithmetic.

use super::modular::Modulus;
use super::{Colouring, Counting};
use crate::Problem;
use crate::matrix::Matrix;
use crate::run::{Control, Method};
use crate::testing::hard::{langford, mutilated, small, transversals};
use crate::testing::{brute_force, seeded};

fn smallest_modulus(matrix: &Matrix) -> Option<u32> {
    let control = Control::default();
    let meter = &mut control.meter(Method::Proofs).limited(u64::MAX);
    let smallest = Colouring::find_smallest(matrix, meter).unwrap();
    let any = Colouring::find(matrix, meter).unwrap();
    assert_eq!(smallest.is_some(), any.is_some());
    smallest.map(|proof| proof.modulus)
}

fn counting(matrix: &Matrix) -> Option<Counting> {
    let control = Control::default();
    let meter = &mut control.meter(Method::Proofs).limited(1 << 22);
    Counting::find(matrix, meter).ok().flatten()
}

/// Whether any weights are a proof, by trying them all.
fn has_colouring(matrix: &Matrix, modulus: u32) -> bool {
    (0..modulus.pow(matrix.item_count() as u32)).any(|digits| {
        let weight = |item: u32| digits / modulus.pow(item) % modulus;
        let items = (0..).zip(matrix.roles().iter().map(|role| role.bounds()));
        let total: u32 = items
            .clone()
            .map(|(item, (low, _))| weight(item) * (low % modulus))
            .sum();
        let mut weights = matrix.options().map(|o| {
            o.iter()
                .map(|e| weight(e.item) * (e.weight() % modulus))
                .sum()
        });
        !total.is_multiple_of(modulus)
            && items
                .clone()
                .all(|(item, (low, high))| low == high || weight(item) == 0)
            && weights.all(|weight: u32| weight.is_multiple_of(modulus))
    })
}

#[test]
fn remainders_are_exact() {
    for value in (2..=32).chain([64]) {
        let modulus = Modulus::new(value);
        assert!((0..value * value).all(|number| modulus.reduce(number) == number % value));
    }
}

#[test]
fn proofs_are_sound_and_no_small_colouring_is_missed() {
    let (mut colourings, mut countings) = (0, 0);
    for seed in 0..1500 {
        let problem = small(&mut seeded(seed));
        let matrix = &problem.query().root().unwrap().matrix;
        let (modulus, counted) = (smallest_modulus(matrix), counting(matrix).is_some());
        if modulus.is_some() || counted {
            assert!(brute_force(&problem).is_empty(), "seed {seed}");
        }
        if matrix.item_count() <= 6 {
            let expected = (2..=4).find(|&modulus| has_colouring(matrix, modulus));
            assert_eq!(modulus.filter(|&found| found <= 4), expected, "seed {seed}");
        }
        colourings += usize::from(modulus.is_some());
        countings += usize::from(counted);
    }
    assert!(colourings > 100 && countings > 100);
}

#[test]
fn the_classic_colourings_are_found() {
    let modulus = |problem: Problem| smallest_modulus(problem.matrix());
    assert_eq!(modulus(mutilated(40)), Some(3));
    assert_eq!(modulus(langford(13)), Some(2));
    assert_eq!(modulus(langford(12)), None);
    assert_eq!(modulus(transversals(14)), Some(2));
    assert_eq!(modulus(transversals(24)), Some(8));
    assert_eq!(modulus(transversals(15)), None);
}

#[test]
fn a_crowded_corner_of_a_large_matching_is_found() {
    // Pigeons 0 to 9 share nine holes. The others have any hole, and there are plenty.
    let mut builder = Problem::builder();
    for hole in 0..60 {
        builder.secondary(format!("hole{hole}")).unwrap();
    }
    for pigeon in 0..40 {
        let item = builder.primary(format!("pigeon{pigeon}")).unwrap();
        for hole in 0..if pigeon < 10 { 9 } else { 60 } {
            builder.option([item, hole]).unwrap();
        }
    }
    let proof = counting(builder.build().matrix()).unwrap();
    assert_eq!((proof.needed, proof.supplied, proof.surplus), (10, 9, 0));
}
