//! Offering each line to the forms, until one claims it.
//!
//! A form can look ahead, but only a [`Claim`] takes lines from the input, and a line that no form
//! claims is refused. So text can be skipped only where a form says that it is.

use std::sync::Arc;

use super::entry::{Found, Remark};
use super::line::Line;
use super::lines::{Halt, Lines};
use super::vocabulary::Mention;
use super::words::excerpt;
use crate::sudoku::{Alphabet, Shape};

/// A way to write puzzles, or what stands around them. It is given the next line.
///
/// It may change the [`Context`] only after its last look ahead, as that can fail for now.
pub type Form = fn(&mut Scanner, &Arc<Line>) -> Attempt;

/// `None` if the text is not in this form.
pub type Attempt = Result<Option<Claim>, Halt>;

/// What a form has made of the next lines.
#[derive(Default)]
pub struct Claim {
    pub lines: usize,
    pub found: Vec<Found>,
    /// These bear on the puzzles of this claim or, if it has none, of the next that has.
    pub mentions: Vec<Mention>,
}

impl Claim {
    pub fn of(lines: usize) -> Self {
        Self {
            lines,
            ..Self::default()
        }
    }

    pub fn refusal(lines: usize, line: u64, cause: impl Into<String>) -> Self {
        Self::of(lines).with(Found::Malformed(Remark::new(line, cause)))
    }

    pub fn with(mut self, found: Found) -> Self {
        self.found.push(found);
        self
    }

    pub fn warn(&mut self, line: u64, message: impl Into<String>) {
        self.found.push(Found::Warning(Remark::new(line, message)));
    }

    /// Takes in what was found in a part of the text of this claim.
    pub fn absorb(&mut self, part: Self) {
        self.found.extend(part.found);
        self.mentions.extend(part.mentions);
    }

    pub fn puzzles(&self) -> u64 {
        self.found.iter().filter(|found| found.is_puzzle()).count() as u64
    }
}

/// What is known of the puzzles before they are read.
#[derive(Clone, Default)]
pub struct Hints {
    /// Their size, as the usual shape of that size.
    pub size: Option<Shape>,
    /// Whether they have the boxes of `size` too, however they are drawn.
    pub has_boxes: bool,
    pub alphabet: Option<Alphabet>,
}

/// What the lines so far say about the next.
#[derive(Default)]
pub struct Context {
    /// How many puzzles there have been, malformed ones included.
    pub puzzles: u64,
    /// Whether the last puzzle was on one line. Then every line must be one.
    pub in_list: bool,
    /// Whether there has been a blank line since the last puzzle.
    pub gap: bool,
    /// The title and the top of the frame that lead up to the next line.
    pub preamble: Vec<Arc<Line>>,
    /// The last title without its digits, by which the next of its series is known.
    pub title: Option<String>,
    /// The lines above the first puzzle that hold only a number, each with that number.
    pub announced: Vec<(u64, u64)>,
    /// The header of the table that the next line may be in.
    pub header: Option<Arc<Line>>,
    pub last_shape: Option<Shape>,
    pub last_alphabet: Option<Alphabet>,
    /// Whether the word `end` has closed the input.
    pub closed: bool,
}

pub struct Scanner<'a> {
    pub(super) lines: Lines<'a>,
    pub hints: Hints,
    pub context: Context,
}

impl<'a> Scanner<'a> {
    pub fn new(lines: Lines<'a>, hints: Hints) -> Self {
        Self {
            lines,
            hints,
            context: Context::default(),
        }
    }

    /// The line `index` places after the next one, or `None` beyond the end.
    pub fn peek(&mut self, index: usize) -> Result<Option<Arc<Line>>, Halt> {
        self.lines.peek(index, self.hints.alphabet.as_ref())
    }

    /// How many lines from the next one on pass the test, which is given each with its index.
    pub fn count_while(
        &mut self,
        mut test: impl FnMut(usize, &Line) -> bool,
    ) -> Result<usize, Halt> {
        let mut count = 0;
        while self.peek(count)?.is_some_and(|line| test(count, &line)) {
            count += 1;
        }
        Ok(count)
    }

    /// Gives the next line, which is `line`, to the first form that claims it.
    pub fn claim(&mut self, line: &Arc<Line>, forms: &[Form]) -> Result<Claim, Halt> {
        let claim = forms.iter().find_map(|form| form(self, line).transpose());
        let claim = claim.transpose()?.unwrap_or_else(|| {
            let cause = format!("{} is not a puzzle", excerpt(&line.text));
            Claim::refusal(1, line.number, cause)
        });
        self.lines.advance(claim.lines);
        if claim.puzzles() > 0 {
            self.context.puzzles += claim.puzzles();
            self.context.gap = false;
            self.context.preamble.clear();
        }
        Ok(claim)
    }

    /// All that these forms find in lines that lie within the claim of another.
    pub fn read(lines: Vec<Arc<Line>>, hints: Hints, forms: &[Form]) -> Result<Claim, Halt> {
        let (mut scanner, mut all) = (Self::new(Lines::of(lines), hints), Claim::default());
        while let Some(line) = scanner.peek(0)? {
            all.absorb(scanner.claim(&line, forms)?);
        }
        Ok(all)
    }
}
