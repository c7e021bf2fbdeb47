//! The fast path: 9×9 puzzles, one a line, taken straight from the buffer.
//!
//! An easy puzzle is solved in less time than it takes to classify its line. So once a form has
//! read a line, later ones are only checked against it: they may differ in their puzzles, solutions,
//! ids and numbers. Any other line goes to the forms again.

use foldhash::HashSet;

use super::text::{Line, words::words};
use super::vocabulary::is_plain_id;
use crate::sudoku::kernel::Cells;
use crate::sudoku::{Alphabet, Entry, Puzzle, Shape};

const CELLS: usize = size_of::<Cells>();

/// Enough for all the authors of a collection, beside numbers of all lengths.
const MOST_OUTLINES: usize = 1 << 15;

/// An outline is made of pieces of this many bytes, each of which takes a few vector instructions.
const PIECE: usize = size_of::<u128>();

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
    /// Whether it started with an id that is no number.
    has_id: bool,
    /// The [outline](Self::outline) of each such line, and room for one more.
    known: HashSet<Vec<u128>>,
    outline: Vec<u128>,
}

impl Pattern {
    /// Takes in a line that was read as `entry`. `None` unless the fast path would read it so too.
    pub fn learn(mut self, line: &Line, entry: &Entry) -> Option<Self> {
        let (bytes, place) = (line.text.as_bytes(), line.row.cells.first()?);
        let (head, mut cells) = (&bytes[..place.start], [0; CELLS]);
        let text: &[u8; CELLS] = bytes[place.clone()].try_into().ok()?;
        self.blank = *text.iter().find(|c| !c.is_ascii_digit()).unwrap_or(&b'.');
        convert(text, self.blank, &mut cells).then_some(())?;
        let count = |(&byte, rest)| (byte, memchr::memchr_iter(byte, rest).count());
        (self.separator, self.is_bare) = (head.split_last().map(count), bytes.len() == CELLS);
        self.has_id = matches!(head, [id @ .., _] if !id.iter().all(u8::is_ascii_hexdigit));
        let padded = [bytes, &[0; PIECE]].concat();
        let solution = self.outline(&padded, bytes.len(), place.start, &cells)?;
        let grids = words(&line.text).filter(|word| word.len() >= CELLS).count();
        let is_same = Puzzle::new(Shape::CLASSIC, &cells).as_ref() == Ok(&entry.puzzle);
        let is_plain = entry.alphabet == Alphabet::usual(Shape::CLASSIC);
        // An odd quote may open a field that goes on in the next line.
        let is_closed = line.text.matches('"').count().is_multiple_of(2);
        if self.known.len() < MOST_OUTLINES && is_closed && grids == 1 + usize::from(solution) {
            self.known.insert(self.outline.clone());
        }
        (is_same && is_plain).then_some(self)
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
        let text = line[start..].first_chunk()?;
        // Among other fields, a full grid may be the solution of a damaged puzzle.
        let is_puzzle = convert(text, self.blank, cells)
            && cells.iter().fold(9, |least, &own| own.min(least)) == 0;
        self.outline(bytes, line.len(), start, cells)
            .filter(|_| is_puzzle)?;
        self.known.get(&self.outline)?;
        Some(line.len() + line_end(end)?)
    }

    /// Makes the outline of the line that `bytes` start with: the places of its puzzle and of any
    /// id and solution, and its other text with `0` for each decimal or hexadecimal digit. Says
    /// whether there is a solution, unless the bytes end too soon after the line.
    fn outline(
        &mut self,
        bytes: &[u8],
        length: usize,
        start: usize,
        cells: &Cells,
    ) -> Option<bool> {
        let is_solution = |&at: &usize| {
            bytes[at].is_ascii_digit()
                && bytes[at..]
                    .first_chunk()
                    .is_some_and(|own| solves(own, cells))
        };
        let after = (start + CELLS..length + 1 - CELLS).find(is_solution);
        let solution = after.or_else(|| (0..start.saturating_sub(CELLS)).find(is_solution));
        let other = solution.unwrap_or(start);
        let id =
            Some(start.saturating_sub(1)).filter(|&end| self.has_id && is_plain_id(&bytes[..end]));
        let (id, first, second) = (id.unwrap_or(0), start.min(other), start.max(other));
        self.outline.clear();
        let places = [id, start, other, length].into_iter();
        self.outline
            .push(places.fold(0, |all, own| all << 32 | own as u128));
        let is_digit = |c: u8| (c.wrapping_sub(b'0') < 10) | ((c | b' ').wrapping_sub(b'a') < 6);
        for (mut at, end) in [
            (id, first),
            (first + CELLS, second),
            (second + CELLS, length),
        ] {
            while at < end {
                let piece = bytes[at..].first_chunk::<PIECE>()?;
                let piece = u128::from_le_bytes(piece.map(|c| if is_digit(c) { b'0' } else { c }));
                self.outline
                    .push(piece << (8 * PIECE.saturating_sub(end - at)));
                at += PIECE;
            }
        }
        Some(solution.is_some())
    }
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
