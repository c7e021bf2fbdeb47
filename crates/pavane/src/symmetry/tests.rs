//! Groups against brute force and known orders, and forms against shuffling.

use rand::seq::SliceRandom;

use super::Group;
use super::graph::Graph;
use crate::matrix::{Entry, Matrix};
use crate::run::{Control, Method};
use crate::testing::structured::{latin_squares, shuffled, symmetric_problem, triple_systems};
use crate::testing::{Shape, brute_force, queens, seeded};

fn group(matrix: &Matrix, budget: u64) -> Group {
    Group::of(
        matrix,
        budget,
        &mut Control::default().meter(Method::Symmetry),
    )
    .unwrap()
}

#[test]
fn known_groups_have_their_orders() {
    let cases = [
        (queens(8), 8u32, 10),
        (latin_squares(4), 24 * 24 * 24 * 6, 1),
        (triple_systems(7, 2), 5040, 1),
    ];
    for (problem, order, orbits) in cases {
        let symmetry = problem.query().symmetry().unwrap();
        assert_eq!(*symmetry.order(), order.into());
        assert_eq!(symmetry.option_orbits(), orbits);
        assert!(symmetry.is_complete());
    }
}

#[test]
fn the_group_is_that_of_what_a_forced_option_leaves() {
    // A queen in the corner leaves a smaller board without one of its diagonals.
    let problem = queens(8);
    let order = |square| {
        let query = problem.query().force([square]).unwrap();
        query.symmetry().unwrap().order().clone()
    };
    assert_eq!((order(0), order(1)), (4u32.into(), 1u32.into()));
}

#[test]
fn the_order_is_the_number_of_item_permutations_that_keep_the_matrix() {
    let random = &mut seeded(1);
    for _ in 0..300 {
        let shape = Shape {
            primary: 4,
            secondary: 1,
            colours: 0,
            ..Shape::small(random)
        };
        let problem = shape.build(random);
        let matrix = problem.matrix();
        let renamed = |image: &[u32]| {
            let rename = |entries: &[Entry]| {
                let mut items: Vec<_> = entries.iter().map(|e| image[e.item as usize]).collect();
                items.sort();
                items
            };
            let mut options: Vec<_> = matrix.options().map(rename).collect();
            options.sort();
            options
        };
        let maps = (0..5u32.pow(5)).map(|code| [1, 5, 25, 125, 625].map(|unit| code / unit % 5));
        let keeping = maps.filter(|image| {
            (0..5).all(|item| {
                image.contains(&item) && matrix.role(item) == matrix.role(image[item as usize])
            }) && renamed(image) == renamed(&[0, 1, 2, 3, 4])
        });
        assert_eq!(group(matrix, u64::MAX).order(), keeping.count().into());
    }
}

#[test]
fn shuffling_changes_neither_the_form_nor_the_order() {
    let random = &mut seeded(2);
    for _ in 0..300 {
        let problem = symmetric_problem(random);
        let one = group(problem.matrix(), u64::MAX);
        let other = group(&shuffled(problem.matrix(), random), u64::MAX);
        assert!(one.form.is_some());
        assert_eq!((one.order(), one.form), (other.order(), other.form));
    }
}

#[test]
fn options_of_one_orbit_are_in_equally_many_solutions_under_any_budget() {
    let (random, mut merged) = (&mut seeded(3), 0);
    for round in 0..300 {
        let problem = symmetric_problem(random);
        let mut uses = vec![0; problem.option_count()];
        for &option in brute_force(&problem).iter().flatten() {
            uses[option] += 1;
        }
        let orbits = group(problem.matrix(), 2000 << (round % 8)).orbits;
        for (option, &leader) in orbits.iter().enumerate() {
            assert_eq!(uses[option], uses[leader as usize]);
            merged += usize::from(option != leader as usize);
        }
    }
    assert!(merged > 500, "only {merged} options had an equivalent");
}

#[test]
fn the_check_refuses_what_is_no_automorphism() {
    let problem = queens(5);
    let graph = Graph::new(problem.matrix());
    let mut image: Vec<u32> = (0..graph.vertices() as u32).collect();
    assert!(graph.is_automorphism(&image));
    image[graph.points..].shuffle(&mut seeded(4));
    assert!(!graph.is_automorphism(&image));
}
