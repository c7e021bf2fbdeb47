//! The lines above puzzles: titles, the header of a table, and a judge's count of cases.

use std::sync::Arc;

use super::Reader;
use super::classify::{Kind, Line};
use super::lines::Halt;
use super::row::counts_up;
use super::words::{self, Span, excerpt};

/// What a header may call the column of puzzles. A title with one of these needs no remark.
const PUZZLE_NAMES: [&str; 10] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "grid", "board", "problem",
    "givens",
];

/// A line of only digits may be a count of puzzles if it is less than this.
const MOST_CASES: u64 = 10_000_000;

/// What the headings so far have said.
#[derive(Default)]
pub(super) struct Headings {
    /// The letters of the last title, by which its like is known.
    title: Option<String>,
    /// A line above the first puzzle, and the number on it.
    case_count: Option<(u64, u64)>,
    column: Option<Column>,
    /// Whether the last record ended inside a quoted field.
    in_quotes: bool,
}

/// The column of a table that has the puzzles.
#[derive(Clone, Copy)]
struct Column {
    delimiter: char,
    index: usize,
    /// How many columns have names.
    width: usize,
}

impl Column {
    /// `header` is in small letters.
    fn of(header: &str) -> Option<Self> {
        let delimiter = words::delimiter(header)?;
        let fields = words::fields(header, 0..header.len(), delimiter);
        let names: Vec<&str> = fields.into_iter().map(|field| &header[field]).collect();
        let index = PUZZLE_NAMES
            .iter()
            .find_map(|known| names.iter().position(|name| name == known))?;
        let width = names.iter().rposition(|name| !name.is_empty())? + 1;
        (width > 1).then_some(Self {
            delimiter,
            index,
            width,
        })
    }
}

impl Reader<'_> {
    pub(super) fn note_title(&mut self, line: Arc<Line>) {
        let (text, headings) = (line.text.to_lowercase(), &mut self.context.headings);
        let title = letters(&text);
        let is_new = headings.title.as_ref() != Some(&title);
        headings.title = Some(title);
        if let Some(number) = line.as_number() {
            // Numbers further down show that the first was a label too.
            headings.case_count = (self.context.puzzles == 0).then_some((line.number, number));
            self.context.preamble.clear();
            return;
        }
        headings.column = Column::of(&text);
        let is_expected = PUZZLE_NAMES.iter().any(|name| text.contains(name))
            || line.row.width() > 1 && counts_up(line.cells());
        if is_new && !is_expected {
            self.warn(
                line.number,
                format!("skipped {}, which is not a puzzle", excerpt(&line.text)),
            );
        }
        self.context.preamble = vec![line];
    }

    /// Whether a line is to the last title as `Grid 02` is to `Grid 01`, or `2` to `1`.
    pub(super) fn is_like_last_title(&self, line: &Line) -> bool {
        let title = letters(&line.text);
        let is_next_number = || {
            line.text
                .trim_matches(|c: char| !c.is_ascii_digit())
                .parse()
                == Ok(self.context.puzzles + 1)
        };
        self.context.headings.title.as_ref() == Some(&title)
            && (!title.is_empty() || is_next_number())
    }

    /// The field that the header calls the puzzle, if the line is a record under that header.
    pub(super) fn named_field(&self, line: &Line) -> Option<Span> {
        let column = self.context.headings.column?;
        let mut fields = words::fields(&line.text, 0..line.text.len(), column.delimiter);
        let is_record =
            fields.len() >= column.width && (self.context.in_list || line.kind == Kind::Word);
        is_record.then(|| fields.swap_remove(column.index))
    }

    /// Whether a line is the rest of a quoted note in a table. A puzzle never is, so that a stray
    /// quote cannot hide one.
    pub(super) fn continues_record(&mut self, line: &Line) -> bool {
        let headings = &mut self.context.headings;
        let continues = headings.in_quotes && line.kind != Kind::Word;
        let is_odd = line.text.matches('"').count() % 2 == 1;
        headings.in_quotes = if continues {
            !is_odd
        } else {
            is_odd && line.kind == Kind::Word && headings.column.is_some()
        };
        continues
    }

    /// A count such as 1000 looks like a row of a small grid, until the next line is seen.
    pub(super) fn is_case_count(&mut self, line: &Line) -> Result<bool, Halt> {
        if self.context.puzzles > 0 || line.as_number().is_none_or(|number| number >= MOST_CASES) {
            return Ok(false);
        }
        let mut next = self.lines.peek(1)?;
        if next.as_ref().is_some_and(|next| next.kind == Kind::Blank) {
            next = self.lines.peek(2)?;
        }
        Ok(next.is_some_and(|next| {
            matches!(next.kind, Kind::Word | Kind::Spread | Kind::Text) || next.row.width() >= 9
        }))
    }

    /// Warns if the number above the first puzzle is not how many there were.
    pub(super) fn check_case_count(&mut self) {
        let Some(((line, cases), shape)) = self
            .context
            .headings
            .case_count
            .zip(self.context.last_shape)
        else {
            return;
        };
        // The number may also be a label, or the size of the grid or of its boxes.
        let found = self.context.puzzles;
        let is_size = found == 1 && [shape.size(), shape.box_rows()].contains(&(cases as usize));
        if cases != found && cases != 1 && !is_size {
            self.warn(
                line,
                format!("{cases} puzzles are announced here, but the input has {found}"),
            );
        }
    }
}

fn letters(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphabetic())
        .flat_map(char::to_lowercase)
        .collect()
}
