//! The JSON of f-puzzles, and the links that hold it.

mod addresses;
mod keys;
mod round_trips;

use pavane_puzzles::sudoku::{Entry, Notation, Puzzle, Reader};

/// The one puzzle in a text, and the warnings about it.
#[track_caller]
fn read(text: &str) -> (Puzzle, Vec<String>) {
    let mut reader = Reader::new(text.as_bytes());
    let entry = reader.single();
    let entry = entry.unwrap_or_else(|error| panic!("{error}\n{text}"));
    let warnings = reader.take_warnings().into_iter();
    let warnings = warnings.map(|own| own.message).collect();
    (entry.puzzle().clone(), warnings)
}

#[track_caller]
fn read_quietly(text: &str) -> Puzzle {
    let (puzzle, warnings) = read(text);
    assert!(warnings.is_empty(), "{warnings:?}\n{text}");
    puzzle
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = text.parse::<Puzzle>().expect_err(text).to_string();
    assert!(error.contains(cause), "{error}\n{text}");
}

#[track_caller]
fn export(puzzle: &Puzzle, notation: Notation) -> String {
    Entry::from(puzzle.clone()).export(notation).unwrap()
}
