//! What is written is read back as the same puzzle.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use pavane_puzzles::sudoku::{
    ConstraintKind, Entry, Notation, Puzzle, Reader, Shape, Solver, Verdict,
};

use super::{export, read, read_quietly};

const NOTATIONS: [Notation; 3] = [
    Notation::FPuzzles,
    Notation::FPuzzlesLink,
    Notation::SudokuPadLink,
];

#[track_caller]
fn assert_comes_back(puzzle: &Puzzle) {
    for notation in NOTATIONS {
        let text = export(puzzle, notation);
        assert_eq!(&read_quietly(&text), puzzle, "{text}");
    }
    // The rule file of a large grid without givens gets a warning about its symbols.
    let json = export(puzzle, Notation::FPuzzles);
    let entry = Reader::new(json.as_bytes()).single().unwrap();
    let rules = entry.export(Notation::Rules).unwrap();
    assert_eq!(&read(&rules).0, puzzle, "{rules}");
}

/// Every kind, in the order in which they are read.
const CONSTRAINTS: &str = "\
cage 7 r1c1 r1c2
cage ? r2c1 r2c2
extra-region r1c1 r3c3 r5c5
thermometer r1c1-r1c3-r3c5
slow-thermometer r6c6-r3c3
arrow r1c1-r1c4
arrow r2c2 r2c3 / r3c4 r4c4
arrow r2c2 r3c2 / r1c1
whisper r1c1-r3c1
whisper 2 r4c1-r4c3
renban r1c1 r2c2 r1c2
palindrome r1c3-r3c5
between r1c1-r4c4
region-sum r1c3 r1c4 r2c4 r2c3 r1c3
entropic r5c1-r5c5
zipper r6c1-r6c5
white-dot r1c1 r1c2
white-dot 3 r2c1 r1c1
black-dot r3c1 r3c2
black-dot 3 r4c1 r4c2
x r5c1 r5c2
v r6c1 r6c2
quadruple 1 1 6 r2c3 r2c4 r3c3 r3c4
little-killer 9 r1c3-r3c1
little-killer 20 r6c6-r1c1
little-killer 1 r1c1
little-killer 2 r1c6
little-killer 3 r6c1
little-killer 4 r6c6
sandwich 0 r1c1-r1c6
sandwich 5 r6c2-r1c2
x-sum 12 r3c6-r3c1
skyscraper 3 r1c4-r6c4
odd r1c1 r2c2
even r1c2
minimum r3c3 r3c4
maximum r4c4
clone r1c1 r1c2 / r4c5 r4c4
row-indexer r1c1-r1c6
column-indexer r2c1";

#[test]
fn every_kind_comes_back() {
    for line in CONSTRAINTS.lines() {
        assert_comes_back(&read_quietly(&format!("size 6\n{line}")));
    }
    let all = read_quietly(&format!("size 6\n{CONSTRAINTS}"));
    let constraints = all.constraints();
    let is_there = |kind| constraints.iter().any(|own| own.kind() == kind);
    assert!(ConstraintKind::all().all(is_there));
    assert_comes_back(&all);
}

#[test]
fn every_rule_and_grid_comes_back() {
    let rules = "classic diagonal falling-diagonal rising-diagonal anti-knight anti-king \
                 disjoint-groups no-boxes non-consecutive all-black-dots all-xv";
    for rule in rules.split(' ') {
        assert_comes_back(&read_quietly(&format!("rules {rule}\n1.....2..3.....4")));
    }
    for size in 3..=16 {
        assert_comes_back(&read_quietly(&format!(
            "rules no-boxes\nsize {size}\nodd r1c1"
        )));
    }
    assert_comes_back(&read_quietly("12......3......1 1112132233243444"));
    for (rows, columns) in [(3, 2), (3, 3), (4, 3), (4, 4)] {
        let shape = Shape::new(rows, columns).unwrap();
        let mut marks = vec![(1 << shape.size()) - 1; shape.cell_count()];
        marks[..2].copy_from_slice(&[0b101, 1 << (shape.size() - 1)]);
        if shape.size() > 9 {
            marks[2..4].fill(0b1110);
        }
        assert_comes_back(&Puzzle::with_candidates(shape, marks).unwrap());
    }
}

#[test]
fn houses_without_a_key_become_extra_regions() {
    let houses = |own: &Puzzle| BTreeSet::from_iter(own.houses().into_iter().map(|own| own.1));
    for text in [
        "rules windoku\nsize 9",
        "rules boxes disjoint-groups\nregions\n1112\n1322\n3324\n3444",
    ] {
        let puzzle = read_quietly(text);
        let back = read_quietly(&export(&puzzle, Notation::FPuzzles));
        assert_eq!(houses(&back), houses(&puzzle));
    }
}

#[test]
fn added_kinds_are_drawn_and_each_rule_has_a_sentence() {
    let puzzle = read_quietly(&format!("rules anti-king\nsize 6\n{CONSTRAINTS}"));
    let json = export(&puzzle, Notation::FPuzzles);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let drawn = ["line", "circle", "text", "cage"].map(|key| json[key].as_array().unwrap().len());
    assert_eq!(drawn, [7, 1, 6, 2]);
    assert_eq!(json["arrow"][1]["lines"][0][0], "R2C3");
    assert_eq!(json["xsum"][0]["cell"], "R3C7");
    let sentences = json["ruleset"].as_str().unwrap().split("\n\n").count();
    // There are two more for the houses and the rule, and three for pills and numbered dots.
    assert_eq!(sentences, ConstraintKind::all().count() + 5);
}

#[test]
fn what_f_puzzles_cannot_state_is_refused() {
    let empty = |shape: Shape| Puzzle::new(shape, &vec![0; shape.cell_count()]).unwrap();
    let hopeless = Puzzle::with_candidates(Shape::CLASSIC, vec![0; 81]).unwrap();
    for (puzzle, cause) in [
        (empty(Shape::SAMURAI), "samurai"),
        (empty(Shape::of_size(25).unwrap()), "25×25"),
        (hopeless, "r1c1 has no candidate"),
    ] {
        let error = Entry::from(puzzle)
            .export(Notation::SudokuPadLink)
            .unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

/// It runs where the public data is beside the checkout.
#[test]
fn published_links_are_unique_with_their_solutions() {
    let table = "../../../shared/data/sudoku/variants/fpuzzles.tsv";
    let Ok(table) = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(table)) else {
        return;
    };
    for (row, line) in table.lines().enumerate().skip(1) {
        let [_, _, solution, link] = Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let (puzzle, warnings) = read(link);
        assert!(
            warnings.iter().all(|own| own.starts_with("left out")),
            "{row}: {warnings:?}"
        );
        assert_comes_back(&puzzle);
        let verdict = Solver::new().threads(2).check(&puzzle).unwrap();
        let is_published = matches!(&verdict, Verdict::Unique(own) if own.to_string() == solution);
        assert!(is_published, "{row}: {verdict:?}");
    }
}
