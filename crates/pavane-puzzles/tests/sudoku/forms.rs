//! Ways to write a puzzle, for the tests of the reader.

use pavane_puzzles::sudoku::{Batch, Layout, Question};

use crate::samples::{PUZZLE, SOLUTION, answer};

/// `form` with each `@` replaced by the next cell, and `blank` for an empty one.
pub fn fill(form: &str, cells: &str, blank: &str) -> String {
    let mut cells = cells.chars().cycle();
    let spell = |c: char| {
        if c == '.' {
            blank.into()
        } else {
            c.to_string()
        }
    };
    form.chars()
        .map(|c| {
            if c == '@' {
                spell(cells.next().unwrap())
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// Nine rows, with `rule` between the bands.
pub fn banded(row: &str, rule: &str) -> String {
    vec![format!("{row}\n").repeat(3); 3].join(rule)
}

pub fn framed(row: &str, rule: &str) -> String {
    format!("{rule}\n{}{rule}\n", banded(row, &format!("{rule}\n")))
}

pub fn grid() -> String {
    fill(&banded("@@@@@@@@@", ""), PUZZLE, ".")
}

pub fn sheet() -> String {
    fill(&banded("@,@,@,@,@,@,@,@,@", ""), PUZZLE, "")
}

/// Checks the answers as lines, with `S` for the usual solution and `!` for `invalid`.
#[track_caller]
pub fn assert_answers(text: &str, expected: &str) -> Vec<String> {
    let found = answer(Batch::new(Question::Solve).layout(Layout::Line), text);
    let short = found
        .answers
        .replace(SOLUTION, "S")
        .replace("invalid", "!")
        .replace('\n', "");
    assert_eq!(short, expected, "{text}\n{found:?}");
    found.errors
}

/// The data of an OpenSudoku game in which the player has put a wrong 4 into each empty cell.
pub fn saved_game(version: usize) -> String {
    let marks = ["1,2,", "3|", "3", "3|0", "3|0|2"][version - 1];
    let cell = |given| match given {
        '.' => format!("4|{marks}|1|"),
        _ => format!("{given}|{marks}|0|"),
    };
    let cells = String::from_iter(PUZZLE.chars().map(cell));
    format!("version: {version}&#10;{cells}")
}
