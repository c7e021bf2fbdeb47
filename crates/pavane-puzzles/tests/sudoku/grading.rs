//! Paths, grades and hints.

use std::collections::BTreeSet;

use pavane::Engine;
use pavane_puzzles::sudoku::{
    Batch, Difficulty, Generator, Givens, Layout, Puzzle, Question, Solver,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::samples::{SOLUTION, answer, generate, generator};

#[test]
fn no_step_removes_a_true_value() {
    let mut puzzles = generate(&Generator::new(), 2500, 1);
    for (size, rules) in [
        (6, ""),
        (8, ""),
        (9, "diagonal"),
        (9, "windoku"),
        (6, "anti-knight"),
        (9, "anti-king"),
    ] {
        puzzles.extend(generate(&generator(size, rules), 6, 1));
    }
    puzzles.extend(generate(&generator(9, "samurai").givens(120), 1, 1));
    puzzles.push(
        include_str!("../../../../examples/jigsaw.sudoku")
            .parse()
            .unwrap(),
    );

    let (random, mut used) = (&mut ChaCha8Rng::seed_from_u64(1), BTreeSet::new());
    let (mut solver, mut links) = (Solver::new(), Solver::new().engine(Engine::Links));
    for (index, mut puzzle) in puzzles.into_iter().enumerate() {
        let solution = links.solve(&puzzle).found().unwrap();
        let truth = solution.values();
        if index < 500 {
            // Pencil marks lead to patterns that givens seldom do.
            let marks = puzzle.candidates().iter().zip(truth);
            let thinned = marks.map(|(marks, value)| {
                marks & !(1 << random.random_range(0..40)) | 1 << (value - 1)
            });
            puzzle = Puzzle::with_candidates(puzzle.shape(), thinned.collect()).unwrap();
        }
        let path = solver.path(&puzzle).unwrap();
        for step in path.steps() {
            assert!(
                step.eliminations()
                    .all(|(cell, value)| truth[cell] != value),
                "{puzzle}: {step}"
            );
            assert!(
                step.placement()
                    .is_none_or(|(cell, value)| truth[cell] == value),
                "{puzzle}: {step}"
            );
            assert_ne!(
                step.placement().is_some(),
                step.eliminations().next().is_some()
            );
            used.insert(step.technique());
        }
        let filled = path
            .steps()
            .iter()
            .filter_map(|step| step.placement())
            .count();
        let empty = puzzle.givens().filter(|&given| given == 0).count();
        assert_eq!(filled < empty, path.difficulty() == Difficulty::Beyond);
    }
    assert!(used.len() >= 14, "{used:?}");
}

#[test]
fn only_a_proper_puzzle_is_graded() {
    let beyond = generate(&Generator::new().difficulty(Difficulty::Beyond), 1, 1).remove(0);
    let killer = include_str!("../../../../examples/killer.sudoku");
    let text = format!(
        "{beyond}\n{SOLUTION}\n{0}..\n11{0}\n{killer}",
        ".".repeat(79)
    );
    assert_eq!(
        answer(Batch::new(Question::Grade), &text).answers,
        "beyond: the known techniques do not solve it\neasy: it is solved already\n\
         not graded: it has several solutions\nnot graded: it has no solution\n\
         not graded: none of the techniques uses the sums of cages\n"
    );
}

#[test]
fn a_hint_is_a_sentence_and_a_marked_grid_in_the_puzzles_symbols() {
    let drawn = Batch::new(Question::Hint).layout(Layout::Drawn(Givens::Unmarked));
    let hint = answer(drawn, "1.....2..3.....4").answers;
    assert!(
        hint.starts_with("Hidden single: box 1 has room for 2 only in r1c2.\n┌"),
        "{hint}"
    );
    assert!(
        hint.contains("│  1    [2] │") && hint.contains("│  x     x  │"),
        "{hint}"
    );

    let medium = generate(&Generator::new().difficulty(Difficulty::Medium), 1, 1).remove(0);
    let path = Solver::new().path(&medium).unwrap();
    let index = path
        .steps()
        .iter()
        .position(|step| step.placement().is_none())
        .unwrap();
    let cells = BTreeSet::from_iter(path.steps()[index].eliminations().map(|(cell, _)| cell));
    assert_eq!(path.marked(index, false).matches('-').count(), cells.len());

    let json = answer(Batch::new(Question::Path).json(), &medium.to_string()).answers;
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        (&json["grade"], json["steps"].as_array().unwrap().len()),
        (&"medium".into(), path.steps().len())
    );
}
