//! The fast path: 9×9 puzzles, one a line, taken straight from the buffer.
//!
//! An easy puzzle is solved in less time than it takes to classify its line. So once a form has
//! read a line, later ones are only checked against it: they may differ in their puzzles, solutions
//! and numbers. Any other line goes to the forms again, so no text is judged here.

use std::collections::HashSet;

use super::text::{LONGEST_ROW, Line};
use crate::sudoku::kernel::Cells;
use crate::sudoku::{Alphabet, Entry, Puzzle, Shape};

const CELLS: usize = size_of::<Cells>();

/// Enough for the names of all the authors of a collection.
const MOST_OUTLINES: usize = 1 << 14;

/// What an outline has for the puzzle, its solution, and a long number. No line has these bytes.
const PUZZLE: u8 = b'\n';
const SOLUTION: u8 = b'\r';
const LONG_NUMBER: &[u8] = b"\r\r";

/// Plain puzzles, and the number of the line of each.
#[derive(Default)]
pub struct Run {
    pub puzzles: Vec<Cells>,
    pub lines: Vec<u64>,
}

/// What the last lines with a plain puzzle looked like.
#[derive(Default)]
pub struct Pattern {
    /// The byte before the puzzle in the last line, and how many like it come earlier.
    separator: Option<(u8, usize)>,
    /// What stands for an empty cell, besides 0.
    blank: u8,
    /// Whether the last line had nothing but its puzzle.
    is_bare: bool,
    /// The [outlines](outline) of those lines, and the last that was met.
    known: HashSet<Vec<u8>>,
    last: Vec<u8>,
    scratch: Vec<u8>,
}

impl Pattern {
    /// Takes in a line that was read as `entry`. `None` unless the fast path would read it so too.
    pub fn learn(mut self, line: &Line, entry: &Entry) -> Option<Self> {
        let (bytes, place) = (line.text.as_bytes(), line.row.cells.first()?);
        let (head, tail, mut cells) = (&bytes[..place.start], &bytes[place.end..], [0; CELLS]);
        let text: &[u8; CELLS] = bytes[place.clone()].try_into().ok()?;
        self.blank = *text.iter().find(|c| !c.is_ascii_digit()).unwrap_or(&b'.');
        convert(text, self.blank, &mut cells).then_some(())?;
        let is_same = Puzzle::new(Shape::CLASSIC, &cells).as_ref() == Ok(&entry.puzzle);
        let is_plain = entry.alphabet == Alphabet::usual(Shape::CLASSIC);
        // An odd quote may open a field that goes on in the next line.
        let is_closed = line.text.matches('"').count().is_multiple_of(2);
        if !(is_same && is_plain && is_closed && outline(head, &cells, tail, &mut self.last)) {
            return None;
        }
        let count = |(&byte, rest)| (byte, memchr::memchr_iter(byte, rest).count());
        (self.separator, self.is_bare) = (head.split_last().map(count), bytes.len() == CELLS);
        if self.known.len() < MOST_OUTLINES {
            self.known.insert(self.last.clone());
        }
        Some(self)
    }

    /// Appends up to `most` puzzles from the lines that follow the one numbered `number`, passing
    /// over empty lines and comments between them. Returns how many bytes and lines that took.
    pub fn read(&mut self, bytes: &[u8], number: u64, most: usize, run: &mut Run) -> (usize, u64) {
        let (mut rest, mut lines, mut taken) = (bytes, 0, (0, 0));
        let goal = run.puzzles.len() + most;
        while run.puzzles.len() < goal {
            lines += 1;
            if let Some(length) = idle_line(rest) {
                rest = &rest[length..];
                continue;
            }
            let mut cells = [0; CELLS];
            let length = match self.is_bare {
                true => self.bare_line(rest, &mut cells),
                false => self.line(rest, &mut cells),
            };
            let Some(length) = length.filter(|_| !may_be_map(&cells)) else {
                break;
            };
            run.puzzles.push(cells);
            run.lines.push(number + lines);
            rest = &rest[length..];
            taken = (bytes.len() - rest.len(), lines);
        }
        taken
    }

    /// Reads a line that is only a puzzle, and gives its length.
    fn bare_line(&self, bytes: &[u8], cells: &mut Cells) -> Option<usize> {
        let (text, end) = bytes.split_first_chunk()?;
        convert(text, self.blank, cells).then_some(CELLS + line_end(end)?)
    }

    /// The same for a line with other fields.
    fn line(&mut self, bytes: &[u8], cells: &mut Cells) -> Option<usize> {
        let (line, end) = bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes)?);
        let start = match self.separator {
            Some((byte, earlier)) => memchr::memchr_iter(byte, line).nth(earlier)? + 1,
            None => 0,
        };
        let (text, tail) = line[start..].split_first_chunk()?;
        // Among other fields, a full grid may be the solution of a damaged puzzle.
        let is_puzzle = convert(text, self.blank, cells) && cells.contains(&0);
        if !is_puzzle || !outline(&line[..start], cells, tail, &mut self.scratch) {
            return None;
        } else if self.scratch != self.last {
            self.known.get(&self.scratch)?;
            std::mem::swap(&mut self.scratch, &mut self.last);
        }
        Some(line.len() + line_end(end)?)
    }
}

/// Writes the text around a puzzle, with one byte for its solution and for each number.
/// False if it has another grid.
fn outline(head: &[u8], cells: &Cells, tail: &[u8], outline: &mut Vec<u8>) -> bool {
    outline.clear();
    for mut rest in [head, tail] {
        while let Some(&first) = rest.first() {
            let length = rest.iter().take_while(|c| c.is_ascii_alphanumeric());
            let grid = rest.first_chunk().filter(|_| first.is_ascii_digit());
            let is_solution = grid.is_some_and(|text| solves(text, cells));
            let (word, later) = rest.split_at(if is_solution {
                CELLS
            } else {
                length.count().max(1)
            });
            let is_hex = || word.iter().all(u8::is_ascii_hexdigit);
            match word.len() {
                _ if is_solution => outline.push(SOLUTION),
                CELLS.. => return false,
                length if length > LONGEST_ROW && is_hex() => outline.extend(LONG_NUMBER),
                _ if is_hex() && word.iter().any(u8::is_ascii_digit) => outline.push(b'0'),
                _ => outline.extend(
                    word.iter()
                        .map(|&c| if c.is_ascii_digit() { b'1' } else { c }),
                ),
            }
            rest = later;
        }
        outline.push(PUZZLE);
    }
    true
}

/// Whether a text is a full grid with these givens. The loop becomes a few vector instructions.
fn solves(text: &[u8; CELLS], givens: &Cells) -> bool {
    let mut is_wrong = false;
    for cell in 0..CELLS {
        let value = text[cell].wrapping_sub(b'0');
        is_wrong |= (value.wrapping_sub(1) > 8) | ((givens[cell] != 0) & (givens[cell] != value));
    }
    !is_wrong && !may_be_map(text)
}

/// In a map of regions, a corner is like the cell next to it or below it; and if one is 0, the
/// opposite one is not.
fn may_be_map(cells: &Cells) -> bool {
    let is_joined = |at: usize, across: usize, down: usize| {
        (cells[at] != 0) & ((cells[at] == cells[across]) | (cells[at] == cells[down]))
    };
    is_joined(0, 1, 9) | is_joined(80, 79, 71)
}

/// The length of a line that is empty or a comment.
fn idle_line(bytes: &[u8]) -> Option<usize> {
    let length = match bytes.first()? {
        b'#' => memchr::memchr2(b'\n', b'\r', bytes)?,
        _ => 0,
    };
    Some(length + line_end(&bytes[length..])?)
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [b'\n', ..] => Some(1),
        [b'\r', next, ..] => Some(1 + usize::from(*next == b'\n')),
        _ => None,
    }
}

/// Turns characters into values, and says whether all were good. With no branch in it, the loop
/// becomes a few vector instructions.
fn convert(text: &[u8; CELLS], blank: u8, cells: &mut Cells) -> bool {
    let mut worst = 0;
    for cell in 0..CELLS {
        let byte = text[cell];
        cells[cell] = if byte == blank {
            0
        } else {
            byte.wrapping_sub(b'0')
        };
        worst = worst.max(cells[cell]);
    }
    worst <= 9
}
