//! The fast path: 9×9 puzzles, one a line, taken straight from the buffer.
//!
//! An easy puzzle is solved in less time than it takes to classify its line. So once a line has
//! shown where the puzzle sits, the lines after it are only checked against that pattern; the first
//! that differs goes the general way again.

use super::words::Span;
use crate::sudoku::kernel::Cells;

const CELLS: usize = size_of::<Cells>();

/// A head that differs in length from the pattern's is an id only if it is shorter than this.
const LONGEST_HEAD: usize = 40;

/// Plain puzzles, and the number of the line of each.
#[derive(Default)]
pub(in crate::sudoku) struct Run {
    pub puzzles: Vec<Cells>,
    pub lines: Vec<u64>,
}

/// Where the puzzle was in the last line that had one.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    start: usize,
    /// How many times the byte before the puzzle comes in the line up to there.
    separators: usize,
    /// The bytes on either side of the puzzle, where it does not touch the end of the line.
    before: Option<u8>,
    after: Option<u8>,
    /// What stands for an empty cell, besides 0.
    blank: u8,
}

impl Pattern {
    /// The pattern of a line that has a 9×9 puzzle in digits at `span`.
    pub fn of(line: &str, span: Span) -> Option<Self> {
        let bytes = line.as_bytes();
        let head = &bytes[..span.start];
        let pattern = Self {
            start: span.start,
            separators: head
                .iter()
                .filter(|&byte| Some(byte) == head.last())
                .count(),
            before: head.last().copied(),
            after: bytes.get(span.end).copied(),
            blank: bytes[span.clone()]
                .iter()
                .copied()
                .find(|byte| !byte.is_ascii_digit())
                .unwrap_or(b'.'),
        };
        let is_plain = [pattern.before, pattern.after]
            .iter()
            .flatten()
            .all(u8::is_ascii);
        (span.len() == CELLS && is_plain).then_some(pattern)
    }

    /// Appends up to `most` puzzles from the lines that follow the one numbered `number`, passing
    /// over empty lines and comments between them. Returns how many bytes and lines that took.
    pub fn read(self, bytes: &[u8], number: u64, most: usize, run: &mut Run) -> (usize, u64) {
        let is_bare = self.before.is_none() && self.after.is_none();
        let (mut rest, mut lines, mut taken) = (bytes, 0, (0, 0));
        let goal = run.puzzles.len() + most;
        while run.puzzles.len() < goal {
            lines += 1;
            if let Some(length) = idle_line(rest) {
                rest = &rest[length..];
                continue;
            }
            let line = if is_bare {
                bare_line(rest)
            } else {
                self.line(rest)
            };
            let Some((text, length)) = line else {
                break;
            };
            let mut cells = [0; CELLS];
            // Among other fields, a full grid may be the solution of a damaged puzzle.
            if !convert(text, self.blank, &mut cells) || !is_bare && !cells.contains(&0) {
                break;
            }
            run.puzzles.push(cells);
            run.lines.push(number + lines);
            rest = &rest[length..];
            taken = (bytes.len() - rest.len(), lines);
        }
        taken
    }

    /// The place of the puzzle in a line with other fields, and the length of that line.
    fn line(self, bytes: &[u8]) -> Option<(&[u8; CELLS], usize)> {
        let (line, end) = bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes)?);
        let start = match self.before {
            Some(separator) => memchr::memchr_iter(separator, line).nth(self.separators - 1)? + 1,
            None => 0,
        };
        let (head, rest) = line.split_at(start);
        let (text, tail) = rest.split_first_chunk()?;
        let fits =
            (start == self.start || start < LONGEST_HEAD) && tail.first().copied() == self.after;
        let is_comment = head.iter().any(|byte| matches!(byte, b'#' | b'/' | b'<'));
        // An odd quote opens a field that goes on in the next line.
        let is_open = tail.iter().fold(false, |open, &byte| open ^ (byte == b'"'))
            != (self.before == Some(b'"'));
        (fits && !is_comment && !is_open).then_some((text, line.len() + line_end(end)?))
    }
}

/// The length of a line that is empty or a comment.
fn idle_line(bytes: &[u8]) -> Option<usize> {
    let length = match bytes.first()? {
        b'#' => memchr::memchr2(b'\n', b'\r', bytes)?,
        _ => 0,
    };
    Some(length + line_end(&bytes[length..])?)
}

fn bare_line(bytes: &[u8]) -> Option<(&[u8; CELLS], usize)> {
    let (text, end) = bytes.split_first_chunk()?;
    Some((text, CELLS + line_end(end)?))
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
