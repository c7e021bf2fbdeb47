//! Generated puzzles are what was asked for.

use std::collections::HashSet;
use std::ops::ControlFlow;

use pavane::{Cancel, Engine, Stop, Vectors};
use pavane_puzzles::sudoku::Difficulty::*;
use pavane_puzzles::sudoku::{GenerateError, Generator, Puzzle, Solver, Symmetry};

use crate::samples::{generate, generator};

fn is_unique(puzzle: &Puzzle) -> bool {
    Solver::new().engine(Engine::Links).count_up_to(puzzle, 2) == Ok(1)
}

#[test]
fn puzzles_are_unique_and_have_their_grade() {
    let all = [Easy, Medium, Hard, Expert, Beyond];
    let requests = [
        (9, "", &all[..], 12),
        (4, "", &[Easy], 12),
        (6, "", &[Easy, Medium], 3),
        (12, "", &[Easy, Hard], 1),
        (16, "", &[Easy], 1),
        (9, "diagonal", &all, 1),
        (9, "windoku, anti-king", &[Easy, Medium], 1),
        (6, "anti-knight", &[Easy], 2),
        (9, "samurai", &[Easy], 1),
    ];
    for (size, rules, grades, count) in requests {
        for &grade in grades {
            let puzzles = generate(&generator(size, rules).difficulty(grade), count, 3);
            assert_eq!(HashSet::<&Puzzle>::from_iter(&puzzles).len() as u64, count);
            for puzzle in puzzles {
                assert_eq!(
                    (puzzle.shape().size(), puzzle.rules()),
                    (size, &rules.parse().unwrap())
                );
                assert_eq!(
                    Solver::new().path(&puzzle).unwrap().difficulty(),
                    grade,
                    "{puzzle}"
                );
                assert!(is_unique(&puzzle), "{puzzle}");
            }
        }
    }
}

#[test]
fn no_given_of_a_plain_request_can_go() {
    for puzzle in generate(&Generator::new(), 5, 1) {
        let givens = Vec::from_iter(puzzle.givens());
        for cell in (0..81).filter(|&cell| givens[cell] > 0) {
            let fewer = [&givens[..cell], &[0], &givens[cell + 1..]].concat();
            assert!(!is_unique(&Puzzle::new(puzzle.shape(), &fewer).unwrap()));
        }
    }
}

#[test]
fn the_givens_have_their_symmetry_and_their_number() {
    type Map = fn(usize, usize, usize) -> (usize, usize);
    let turn: Map = |row, column, last| (column, last - row);
    let mirror: Map = |row, column, last| (row, last - column);
    let cases: [(Symmetry, Map); 7] = [
        (Symmetry::HalfTurn, |row, column, last| {
            (last - row, last - column)
        }),
        (Symmetry::QuarterTurn, turn),
        (Symmetry::Mirror, mirror),
        (Symmetry::Flip, |row, column, last| (last - row, column)),
        (Symmetry::Diagonal, |row, column, _| (column, row)),
        (Symmetry::Full, turn),
        (Symmetry::Full, mirror),
    ];
    for (symmetry, map) in cases {
        for (size, least) in [(9, 32), (6, 14)] {
            for puzzle in generate(&generator(size, "").symmetry(symmetry).givens(least), 4, 2) {
                let given = (0..).zip(puzzle.givens()).filter(|&(_, value)| value > 0);
                let places =
                    HashSet::<_>::from_iter(given.map(|(cell, _)| puzzle.shape().position(cell)));
                assert!(places.iter().all(|&(row, column)| places.contains(&map(
                    row,
                    column,
                    size - 1
                ))));
                assert!(
                    (least..size * size * 2 / 3).contains(&places.len()) && is_unique(&puzzle),
                    "{puzzle}"
                );
            }
        }
    }
}

#[test]
fn a_seed_means_the_same_puzzles_however_they_are_made() {
    for generator in [
        Generator::new().difficulty(Medium),
        generator(6, "diagonal"),
    ] {
        let expected = generate(&generator, 40, 9);
        assert_ne!(generate(&generator, 1, 10)[0], expected[0]);
        for (threads, vectors, count) in [(1, Vectors::Portable, 7), (5, Vectors::default(), 40)] {
            let (solver, mut found) = (Solver::new().vectors(vectors).threads(threads), Vec::new());
            let keep = |puzzle| {
                found.push(puzzle);
                ControlFlow::Continue(())
            };
            generator.run(&solver, count, 9, keep).unwrap();
            assert_eq!(found, expected[..count as usize]);
        }
    }
}

#[test]
fn each_term_of_a_request_enters_its_seed() {
    let solutions = |generator: &Generator| {
        let solve = |puzzle| Solver::new().solve(&puzzle).found().unwrap().to_string();
        Vec::from_iter(generate(generator, 5, 1).into_iter().map(solve))
    };
    for size in [9, 8] {
        let plain = || generator(size, "");
        let requests = [
            plain(),
            plain().difficulty(Easy),
            plain().difficulty(Medium),
            plain().symmetry(Symmetry::Mirror),
            plain().symmetry(Symmetry::Flip),
            plain().givens(30),
            plain().givens(31),
            plain().givens(30).difficulty(Easy),
        ];
        let grids = HashSet::<_>::from_iter(requests.iter().flat_map(solutions));
        assert_eq!(grids.len(), 5 * requests.len());
    }
    let defaults = generator(9, "classic").symmetry(Symmetry::None).givens(0);
    assert_eq!(solutions(&defaults), solutions(&Generator::new()));
}

#[test]
fn a_request_that_cannot_be_met_says_so() {
    let failure = |generator: Generator, solver: &Solver| {
        generator
            .run(solver, u64::MAX, 1, |_| ControlFlow::Continue(()))
            .unwrap_err()
    };
    let cases = [
        (generator(4, "anti-king"), "no 4×4 grid keeps"),
        (generator(6, "windoku"), "square boxes"),
        (generator(16, "samurai"), "five 9×9 grids"),
        (generator(49, ""), "up to 36×36"),
        (generator(9, "").givens(81), "fewer than 81"),
        (
            generator(4, "").difficulty(Hard).givens(14),
            "no new puzzle",
        ),
        (generator(4, "").givens(15), "no new puzzle"),
    ];
    for (generator, cause) in cases {
        let error = failure(generator, &Solver::new());
        assert!(error.to_string().contains(cause), "{error}");
    }
    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = failure(Generator::new(), &Solver::new().cancel(&cancel));
    assert_eq!(stopped, GenerateError::Stopped(Stop::Cancelled));
}
