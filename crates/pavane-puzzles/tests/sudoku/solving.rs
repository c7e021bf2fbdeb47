//! The solver, against the rules of the game and against dancing links.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Instant;

use pavane::{Cancel, Engine, Outcome, Stop, Vectors};
use pavane_puzzles::sudoku::{Grid, House, Puzzle, PuzzleError, Shape, Solver, Verdict};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::samples::{PUZZLE, SOLUTION, full_grid, random_puzzle};

fn obeys_the_rules(puzzle: &Puzzle, grid: &Grid) -> bool {
    let (shape, values) = (puzzle.shape(), grid.values());
    let mut seen = BTreeSet::new();
    values.len() == shape.cell_count()
        && values.iter().enumerate().all(|(cell, &value)| {
            let (row, column) = (cell / shape.size(), cell % shape.size());
            let houses = [
                ("row", row, 0),
                ("column", column, 0),
                ("box", row / shape.box_rows(), column / shape.box_columns()),
            ];
            puzzle.candidates()[cell] >> (value - 1) & 1 == 1
                && houses.into_iter().all(|house| seen.insert((house, value)))
        })
}

fn all_solutions(solver: &mut Solver, puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    let visitor = |grid: &Grid| {
        assert!(obeys_the_rules(puzzle, grid), "{puzzle}: {grid}");
        found.push(grid.values().to_vec());
        ControlFlow::Continue(())
    };
    solver.visit(puzzle, visitor).unwrap();
    found.sort();
    found
}

#[test]
fn every_question_agrees_with_dancing_links() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut links = Solver::new().engine(Engine::Links);
    let mut solvers = [
        Solver::new(),
        Solver::new().vectors(Vectors::Portable),
        Solver::new().engine(Engine::Tuned),
    ];
    let mut kinds = BTreeSet::new();
    for round in 0..150 {
        let (rows, columns) = [(3, 3), (2, 2), (3, 3), (2, 3), (3, 3), (4, 2)][round % 6];
        let shape = Shape::new(rows, columns).unwrap();
        let mut puzzle = random_puzzle(shape, rng.random_range(0.42..0.6), rng);
        if round % 5 == 0 {
            let thin = |&marks: &u64| {
                if marks.count_ones() > 1 {
                    marks & !(1 << rng.random_range(0..64))
                } else {
                    marks
                }
            };
            puzzle = Puzzle::with_candidates(shape, puzzle.candidates().iter().map(thin).collect())
                .unwrap();
        }
        let expected = all_solutions(&mut links, &puzzle);
        kinds.insert((shape == Shape::CLASSIC, expected.len().min(2)));
        for solver in &mut solvers {
            let is_expected = |grid: &Grid| expected.iter().any(|values| values == grid.values());
            assert_eq!(all_solutions(solver, &puzzle), expected, "{puzzle}");
            assert_eq!(solver.count(&puzzle), Ok(expected.len().into()));
            assert_eq!(
                solver.count_up_to(&puzzle, 3),
                Ok(expected.len().min(3) as u64)
            );
            assert_eq!(
                solver
                    .solve(&puzzle)
                    .found()
                    .is_some_and(|grid| is_expected(&grid)),
                !expected.is_empty()
            );
            match solver.check(&puzzle).unwrap() {
                Verdict::Impossible(_) => assert!(expected.is_empty()),
                Verdict::Unique(only) => assert_eq!(expected, [only.values()]),
                Verdict::Several(one, other) => {
                    assert!(one != other && is_expected(&one) && is_expected(&other))
                }
            }
        }
    }
    assert_eq!(
        kinds.len(),
        6,
        "none, one and many, of 9×9 and of other sizes"
    );
}

#[test]
fn solves_large_grids() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for size in [10, 12, 16, 25, 36] {
        let shape = Shape::of_size(size).unwrap();
        let givens: Vec<u8> = full_grid(shape, rng)
            .iter()
            .map(|&value| value * u8::from(rng.random_bool(0.75)))
            .collect();
        let puzzle = Puzzle::new(shape, &givens).unwrap();
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
        assert!(obeys_the_rules(
            &puzzle,
            &Solver::new().solve(&puzzle).found().unwrap()
        ));
    }
}

#[test]
fn the_model_is_numbered_by_cell_and_digit() {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let options: Vec<usize> = SOLUTION
        .bytes()
        .enumerate()
        .map(|(cell, digit)| 9 * cell + usize::from(digit - b'1'))
        .collect();
    for (model, items) in [(puzzle.model(), 324), (puzzle.padded_model(), 325)] {
        assert_eq!((model.item_count(), model.option_count()), (items, 729));
        let solutions: Vec<_> = model
            .query()
            .solutions()
            .map(|solution| solution.unwrap().options().to_vec())
            .collect();
        assert_eq!(solutions, std::slice::from_ref(&options));
        // The digit 7 in row 4 and column 7, counted from 0, which is in box 5.
        let option = model.option((9 * 4 + 7) * 9 + 6).unwrap();
        let held: Vec<usize> = option.entries().map(|(item, _)| item.index()).collect();
        assert_eq!(held, [43, 81 + 9 * 4 + 6, 162 + 9 * 7 + 6, 243 + 9 * 5 + 6]);
        assert_eq!(option.to_string(), "r5c8 r5#7 c8#7 b6#7");
    }
}

#[test]
fn names_each_clash_once() {
    let puzzle: Puzzle = "11.....2.1.....2".parse().unwrap();
    let clashes: Vec<_> = puzzle
        .clashes()
        .iter()
        .map(|clash| (clash.value, clash.house, clash.cells))
        .collect();
    assert_eq!(
        clashes,
        [
            (1, House::Row(0), [0, 1]),
            (1, House::Column(1), [1, 9]),
            (2, House::Column(3), [7, 15])
        ]
    );
}

#[test]
fn stopped_is_not_impossible() {
    let cancel = Cancel::new();
    cancel.cancel();
    for text in [PUZZLE, "1.....2..3.....4"] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(
            Solver::new().cancel(&cancel).solve(&puzzle),
            Outcome::Stopped(Stop::Cancelled)
        );
        assert_eq!(
            Solver::new()
                .deadline(Instant::now())
                .count(&puzzle)
                .unwrap_err()
                .reason,
            Stop::TimeLimit
        );
    }
}

#[test]
fn refuses_what_is_no_puzzle() {
    let shape = Shape::new(2, 2).unwrap();
    assert_eq!(
        Puzzle::new(shape, &[0; 15]),
        Err(PuzzleError::CellCount { shape, found: 15 })
    );
    assert_eq!(
        Puzzle::new(shape, &[5; 16]),
        Err(PuzzleError::TooLarge { shape, cell: 0 })
    );
    assert_eq!([0, 3, 7, 65, usize::MAX].map(Shape::of_size), [None; 5]);
    assert_eq!(Shape::of_size(12), Shape::new(3, 4));
}
