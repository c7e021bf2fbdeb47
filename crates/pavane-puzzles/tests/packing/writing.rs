//! Puzzles written as files.

use pavane_puzzles::packing::Puzzle;

use crate::{counts, drawn};

#[test]
fn a_written_file_reads_as_the_same_puzzle() {
    let calendar = include_str!("../../../../examples/calendar.pack");
    for text in [
        include_str!("version-1.pack"),
        include_str!("../../../../examples/courtyard.pack"),
        &format!("{calendar}\nleave Dec 25"),
        "board\nDDd#\n##d#\npiece D x4\n##",
        "board partial\na b c\nd e f\nleave a\npiece Long x1+ flip\n##",
        "board 3x3x3\npieces soma",
        "board 3x1\npieces monominoes",
        "board\n...\n---\n.##\npiece 7 x0-2\n#\n---\n#",
    ] {
        let written = text.parse::<Puzzle>().unwrap().to_text().expect(text);
        let read: Puzzle = written.parse().unwrap();
        assert!(read.warnings().is_empty(), "{written}");
        assert_eq!(counts(&read.model().unwrap()), counts(&drawn(text)));
        assert_eq!(read.to_text().unwrap(), written);
    }
}

#[test]
fn what_a_file_cannot_hold_is_refused() {
    let mut puzzle: Puzzle = "board 2x3\npieces dominoes".parse().unwrap();
    for [one, other] in [[0, 3], [1, 2], [4, 5]] {
        assert!(puzzle.to_text().is_ok());
        let cells = [one, other].map(|n| [0, n / 3, n % 3]);
        puzzle = puzzle.place("I", cells).unwrap();
    }
    assert!(puzzle.to_text().is_err());
}
