//! Formats that are not read. Naming them keeps their text from passing for something else.

use std::sync::Arc;

use super::title;
use crate::sudoku::read::line::{Kind, LONGEST_ROW, Line};
use crate::sudoku::read::scanner::{Attempt, Claim, Scanner};

/// What the first line of a file starts with, and what the file is then.
const FILES: [(&str, &str); 8] = [
    ("<!doctype html", "a web page"),
    ("<html", "a web page"),
    ("<ksudoku", "a KSudoku file"),
    ("pzprv3", "a PUZ-PRE file"),
    ("%pdf-", "a PDF"),
    ("‰png", "a picture"),
    ("ÿøÿ", "a picture"),
    ("p cnf ", "a CNF formula"),
];

/// What a line holds, and what that line is then.
const CODES: [(&str, &str); 12] = [
    ("f-puzzles.com", "an f-puzzles link"),
    ("fpuzzlesn4ig", "an f-puzzles code"),
    ("sudokupad.app", "a SudokuPad link"),
    ("crackingthecryptic.com", "a SudokuPad link"),
    ("penpa-edit", "a Penpa+ link"),
    ("puzz.link", "a puzz.link address"),
    ("pzv.jp", "a puzz.link address"),
    ("scv7_32_", "a Sudoku Coach code"),
    ("sumocuev1", "a SumoCue code"),
    ("~r1c", "a code of Interactive Sudoku Solver"),
    (".~r", "a code of Interactive Sudoku Solver"),
    ("sgtatham/puzzles", SOLO),
];

const SOLO: &str = "a game ID of Simon Tatham's Solo";

pub fn refusal(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    let text = line.text.trim().to_lowercase();
    let cause = |name| format!("this is {name}, which pavane does not read as a Sudoku");
    if let Some((_, name)) = FILES.iter().find(|(start, _)| text.starts_with(start))
        && scanner.context.puzzles == 0
    {
        scanner.context.closed = true;
        return Ok(Some(Claim::refusal(1, line.number, cause(name))));
    }
    let text = line.content().trim().to_lowercase();
    let code = CODES.iter().find(|(mark, _)| text.contains(mark));
    let Some(name) = is_solo(&text)
        .then_some(&SOLO)
        .or(code.map(|(_, name)| name))
    else {
        return Ok(None);
    };
    // A short link holds no puzzle, and may only say where one is from.
    let is_short = text.split('/').all(|part| part.len() <= LONGEST_ROW);
    let has_cells = line.kind == Kind::Record && line.cells().all(|word| word.len() == 81);
    if text.contains('/') && has_cells {
        return Ok(None);
    } else if text.contains('/') && is_short && !scanner.context.in_list {
        let mut claim = title::skip(&mut scanner.context, line);
        claim.found.clear();
        claim.warn(line.number, cause(name));
        return Ok(Some(claim));
    }
    Ok(Some(Claim::refusal(1, line.number, cause(name))))
}

/// Its boxes and flags, as in `3x3k` or `7j`; then a seed, or givens with letters for the gaps.
fn is_solo(text: &str) -> bool {
    let Some((terms, game)) = text.split_once([':', '#']) else {
        return false;
    };
    let is_size = matches!(
        terms.as_bytes(),
        [b'2'..=b'9', b'x', b'2'..=b'9', ..] | [b'3'..=b'9', b'j', ..]
    );
    let has_gaps =
        game.contains(|c: char| c.is_alphabetic() && c != 'x') && !game.contains([' ', '.']);
    is_size && !terms.contains(' ') && (has_gaps || text.contains('#'))
}
