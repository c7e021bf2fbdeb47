//! Formats that are not read. Naming them keeps their text from passing for something else.

use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::scanner::{Attempt, Scanner};
use crate::sudoku::read::text::{Kind, Line};
use crate::sudoku::read::vocabulary::foreign;

/// How a file starts, in small letters, and what it is then.
const FILES: [(&str, &str); 7] = [
    ("<!doctype html", "a web page"),
    ("<html", "a web page"),
    ("<ksudoku", "a KSudoku file"),
    ("pzprv3", "a PUZ-PRE file"),
    ("%pdf-", "a PDF"),
    ("‰png", "a picture"),
    ("ÿøÿ", "a picture"),
];

pub fn refusal(scanner: &mut Scanner, line: &Line) -> Attempt {
    if !line.text.contains(char::is_alphabetic) {
        return Ok(None);
    }
    let (text, context) = (line.content().trim().to_lowercase(), &mut scanner.context);
    let file = FILES.iter().find(|(start, _)| text.starts_with(start));
    // A short link holds no puzzle. It may only say where one is from, as a title does.
    let is_code = |word: &str| word.len() != 81;
    let name = match file.filter(|_| context.puzzles == 0) {
        Some(&(_, name)) => {
            context.closed = true;
            Some(name)
        }
        None if is_solo(&text) => Some("a game ID of Simon Tatham's Solo"),
        None if line.kind == Kind::Record && line.cells().all(is_code) => foreign(&text),
        None => foreign(&text).filter(|_| line.kind != Kind::Record && !text.contains('/')),
    };
    let cause = |name| format!("this is {name}, which pavane cannot read");
    Ok(name.map(|name| Claim::of(1).refuse(line.number, cause(name))))
}

/// Its boxes and flags, as in `3x3k` or `7j`; then a seed, or givens with letters for the gaps.
fn is_solo(text: &str) -> bool {
    let id = text.rsplit("solo.html#").next().unwrap_or(text);
    let is_size = matches!(
        id.as_bytes(),
        [b'2'..=b'9', b'x', b'2'..=b'9', ..] | [b'3'..=b'9', b'j', ..]
    );
    let is_gap = |c: char| c.is_alphabetic() && c != 'x';
    let has_gaps = id.split_once(':').is_some_and(|own| own.1.contains(is_gap));
    is_size && !id.contains([' ', '.']) && (has_gaps || id.contains('#'))
}
