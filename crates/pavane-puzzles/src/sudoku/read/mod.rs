//! Reading puzzles in whatever form they come.
//!
//! `lines` splits the stream, and `classify` says what each line looks like. `scan` decides from
//! that where a puzzle starts, `block` and `square` find the cells of a grid, and `values` reads
//! them. `plain` is a short cut past all of that for the commonest form, and `variant` takes
//! over at the heading of a rule file.

mod block;
mod classify;
mod entry;
mod heading;
mod interpret;
mod lines;
mod plain;
mod row;
mod scan;
mod square;
mod values;
mod variant;
mod words;
mod xml;

use std::collections::VecDeque;
use std::io::Read;
use std::str::FromStr;

pub(super) use entry::Found;
pub use entry::{Entry, Layout, ReadError, Remark};
pub(super) use lines::Halt;
pub(super) use plain::Run;

use super::{Alphabet, Puzzle, Rules, Shape};
use lines::Lines;
use scan::Context;

/// An iterator over the puzzles in a stream of UTF-8, which may mix any of the known forms.
///
/// It holds little more than one puzzle at a time, and gives each as soon as its last line has
/// come. For gzip and UTF-16, pass the stream through [`pavane::format::decode`].
///
/// ```
/// use pavane_puzzles::sudoku::{Layout, Reader, Solver};
///
/// let entry = Reader::new("1.|..\n..|2.\n--+--\n.3|..\n..|.4\n".as_bytes()).single()?;
/// let solution = Solver::new().solve(entry.puzzle()).found().unwrap();
/// let mut text = String::new();
/// entry.write(&solution, Layout::Own, &mut text);
/// assert_eq!(text, "12|43\n34|21\n--+--\n43|12\n21|34\n");
/// # Ok::<(), pavane_puzzles::sudoku::ReadError>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// The shape that the user named.
    shape: Option<Shape>,
    /// The rules that the user named.
    rules: Rules,
    context: Context,
    ready: VecDeque<Found>,
    warnings: Vec<Remark>,
}

impl<'a> Reader<'a> {
    /// A reader that works out the size and the symbols of each puzzle.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            lines: Lines::new(source),
            shape: None,
            rules: Rules::default(),
            context: Context::default(),
            ready: VecDeque::new(),
            warnings: Vec::new(),
        }
    }

    /// Takes every puzzle to have this shape.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shape = Some(shape);
        self
    }

    /// Takes every puzzle to be written in these symbols.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.lines.alphabet = Some(alphabet);
        self
    }

    /// Takes every puzzle to have these rules, beside any that the text names.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// The one puzzle that the rest of the stream holds.
    pub fn single(&mut self) -> Result<Entry, ReadError> {
        let entry = self.next().ok_or(ReadError::NoPuzzle)??;
        match self.next().transpose()? {
            Some(second) => Err(ReadError::SecondPuzzle(second.line)),
            None => Ok(entry),
        }
    }

    /// What the reader has had to guess or skip since this was last called.
    pub fn take_warnings(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.warnings)
    }

    /// The next thing in the stream, which stays there until [`take_found`](Self::take_found).
    pub(super) fn peek(&mut self, may_wait: bool) -> Result<Option<&Found>, Halt> {
        self.lines.may_wait = may_wait;
        while self.ready.is_empty() && !self.context.ended {
            self.scan()?;
            self.apply_rules();
        }
        Ok(self.ready.front())
    }

    pub(super) fn take_found(&mut self) -> Option<Found> {
        self.ready.pop_front()
    }

    /// How many bytes have been made into lines.
    pub(super) fn offset(&self) -> u64 {
        self.lines.offset()
    }

    /// Whether the input was closed by the word `end`.
    pub(super) fn was_closed(&self) -> bool {
        self.context.closed
    }

    /// Appends up to `most` 9×9 puzzles from lines that are like the last one, and says how many.
    pub(super) fn take_plain(
        &mut self,
        may_wait: bool,
        most: usize,
        run: &mut Run,
    ) -> Result<usize, Halt> {
        let Some(pattern) = self.context.pattern.filter(|_| self.ready.is_empty()) else {
            return Ok(0);
        };
        self.lines.may_wait = may_wait;
        self.lines.top_up()?;
        let (number, before) = (self.lines.count, run.puzzles.len());
        let (bytes, lines) = pattern.read(self.lines.unsplit(), number, most, run);
        self.lines.skip(bytes, lines);
        let count = run.puzzles.len() - before;
        self.context.puzzles += count as u64;
        self.context.gap &= count == 0;
        Ok(count)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Err(Halt::Failed(error)) = self.peek(true) {
                self.context.ended = true;
                return Some(Err(error.into()));
            }
            match self.take_found()? {
                Found::Entry(entry) => return Some(Ok(entry)),
                Found::Malformed(remark) => return Some(Err(ReadError::Malformed(remark))),
                Found::Warning(remark) => self.warnings.push(remark),
            }
        }
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new(text.as_bytes())
            .single()
            .map(|entry| entry.puzzle)
    }
}
