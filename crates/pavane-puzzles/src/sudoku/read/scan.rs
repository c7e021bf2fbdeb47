//! Deciding what each line is, given those before it.

use std::sync::Arc;

use super::block::{Block, starts_small_puzzles};
use super::classify::{Kind, Line, is_small_puzzle};
use super::lines::Halt;
use super::plain::Pattern;
use super::words::{self, is_space};
use super::{Reader, xml};
use crate::sudoku::{Alphabet, Shape};

/// What a header may call the column of puzzles. A title with one of these needs no remark.
const PUZZLE_NAMES: [&str; 10] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "grid", "board", "problem",
    "givens",
];

/// A line of only digits may be a count of puzzles if it is less than this.
const MOST_CASES: u64 = 10_000_000;

/// What the lines so far say about the next.
#[derive(Default)]
pub(super) struct Context {
    pub ended: bool,
    /// Whether it was the word `end` that ended the input.
    pub closed: bool,
    in_markup: bool,
    /// How many puzzles there have been, malformed ones included.
    pub puzzles: u64,
    /// A line above the first puzzle that may be the number of puzzles.
    case_count: Option<(u64, u64)>,
    /// Whether the last puzzle was on one line. Then every line must be one.
    pub in_list: bool,
    /// Whether there has been a blank line since the last puzzle.
    pub gap: bool,
    /// The title and the top of the frame that lead up to the next line.
    pub preamble: Vec<Arc<Line>>,
    /// The letters of the last title, by which its like is known.
    title: Option<String>,
    /// What the header of a table says.
    column: Option<Column>,
    pub pattern: Option<Pattern>,
    pub last_shape: Option<Shape>,
    pub last_alphabet: Option<Alphabet>,
    pub warnings: usize,
}

#[derive(Clone, Copy)]
struct Column {
    delimiter: char,
    index: usize,
    of: usize,
}

impl Reader<'_> {
    /// Takes at least one line, and adds what it finds to `ready`.
    pub(super) fn scan(&mut self) -> Result<(), Halt> {
        let Some(line) = self.lines.peek(0)? else {
            self.finish();
            return Ok(());
        };
        if self.context.in_markup || line.kind == Kind::Markup && !self.context.in_list {
            for (number, game) in xml::games(&mut self.lines)? {
                match game {
                    Ok(data) => self.read_word(number, &data, 0..data.len()),
                    Err(cause) => self.reject(number, cause),
                }
            }
            (self.context.in_markup, self.context.pattern) = (true, None);
            return Ok(());
        }
        match (line.kind, self.named_field(&line)) {
            (Kind::Row, Some(field)) if !line.row.delimited => {
                self.read_word(line.number, &line.text, field)
            }
            (Kind::Row | Kind::Vacant, _) => return self.scan_row(&line),
            (Kind::Blank, _) => {
                self.context.gap = true;
                self.context.preamble.clear();
            }
            (Kind::Comment, _) => {}
            (Kind::Rule, _) => {
                self.context
                    .preamble
                    .retain(|above| above.kind != Kind::Rule);
                self.context.preamble.push(line);
            }
            (Kind::End, _) => {
                self.lines.advance(1);
                self.close(line.number);
                return Ok(());
            }
            (Kind::Text, _) if self.context.title == Some(letters(&line.text)) => {
                self.note_title(line)
            }
            (Kind::Text | Kind::Word, Some(field)) => {
                self.read_word(line.number, &line.text, field)
            }
            (Kind::Word, _) => self.read_word(line.number, &line.text, line.row.cells[0].clone()),
            (Kind::Spread, _) => self.read_line(&line),
            (Kind::Text | Kind::Markup, _) if self.context.in_list => {
                self.reject(
                    line.number,
                    format!("{} is not a puzzle", excerpt(&line.text)),
                );
            }
            (Kind::Text | Kind::Markup, _) => self.note_title(line),
        }
        self.lines.advance(1);
        Ok(())
    }

    fn scan_row(&mut self, line: &Arc<Line>) -> Result<(), Halt> {
        if self.is_case_count(line)? {
            self.note_title(Arc::clone(line));
        } else if self.is_whole_puzzle(line)? {
            self.read_line(line);
        } else {
            return self.scan_grid(line);
        }
        self.lines.advance(1);
        Ok(())
    }

    fn scan_grid(&mut self, first: &Arc<Line>) -> Result<(), Halt> {
        let mut block = Block::gather(&mut self.lines)?;
        let is_drawn_only = block.rows.iter().all(|line| line.kind == Kind::Vacant);
        if is_drawn_only && (block.rows.len() != block.width || first.blank_mark() == Some(' ')) {
            self.lines.advance(block.lines.len());
        } else if block.starts_with_heading(&mut self.lines)? {
            self.note_title(Arc::clone(first));
            self.lines.advance(1);
        } else {
            let is_rule = |line: &Arc<Line>| {
                line.kind == Kind::Rule || line.text.trim_end().ends_with(['[', '{'])
            };
            let has_top =
                self.context.preamble.iter().any(is_rule) || !Arc::ptr_eq(first, &block.rows[0]);
            if has_top && block.rows[0].row.framed {
                block.close_frame(&mut self.lines)?;
            }
            self.read_grid(&block);
            self.lines.advance(block.lines.len());
        }
        Ok(())
    }

    /// A count such as 1000 looks like a row of a small grid, until the next line is seen.
    fn is_case_count(&mut self, line: &Line) -> Result<bool, Halt> {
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

    /// Whether a line that could be a row is rather a small puzzle, or a stump of one in a list.
    fn is_whole_puzzle(&mut self, line: &Line) -> Result<bool, Halt> {
        let (width, context) = (line.row.width(), &self.context);
        let small = Shape::of_cells(width).map(Shape::size);
        let last_size = context.last_shape.map(Shape::size);
        let is_underline = line.kind == Kind::Vacant
            && (line.row.delimited
                || !context.preamble.is_empty()
                || context.in_list && small != last_size);
        if is_underline {
            Ok(false)
        } else if let Some(named) = self.named_shape()
            && small.is_some()
        {
            Ok(named.size() != width)
        } else if context.in_list
            && !context.gap
            && !line.row.separated
            && !line.row.framed
            && last_size != Some(width)
            && (small.is_none() || small == last_size)
        {
            Ok(line.kind == Kind::Row)
        } else if small.is_none() {
            Ok(false)
        } else {
            Ok(
                context.in_list && small == last_size && is_small_puzzle(line.cells())
                    || starts_small_puzzles(&mut self.lines, width)?,
            )
        }
    }

    /// The field that the header calls the puzzle, if the line is a record under that header.
    fn named_field(&self, line: &Line) -> Option<words::Span> {
        let Column {
            delimiter,
            index,
            of,
        } = self.context.column?;
        let mut fields = words::fields(&line.text, 0..line.text.len(), delimiter);
        let is_record = fields.len() >= of && (self.context.in_list || line.kind == Kind::Word);
        is_record.then(|| fields.swap_remove(index))
    }

    fn note_title(&mut self, line: Arc<Line>) {
        let text = line.text.to_lowercase();
        let title = Some(letters(&text));
        let is_new = self.context.title != title;
        self.context.title = title;
        if let Some(number) = line.as_number() {
            // Only a lone number at the very top counts the puzzles, and it is not repeated.
            let is_first = self.context.puzzles == 0 && is_new;
            self.context.case_count = is_first.then_some((line.number, number));
            self.context.title.take_if(|_| is_first && line.number == 1);
            self.context.preamble.clear();
            return;
        }
        if let Some(delimiter) = words::delimiter(&text) {
            let names = words::fields(&text, 0..text.len(), delimiter);
            let place = |name: &&str| names.iter().position(|field| text[field.clone()] == **name);
            let is_header = names.iter().filter(|name| !name.is_empty()).count() > 1;
            let index = PUZZLE_NAMES.iter().find_map(place).filter(|_| is_header);
            let of = names
                .iter()
                .rposition(|name| !name.is_empty())
                .map_or(0, |last| last + 1);
            self.context.column = index.map(|index| Column {
                delimiter,
                index,
                of,
            });
        }
        if is_new
            && !PUZZLE_NAMES.iter().any(|name| text.contains(name))
            && !super::row::counts_up(line.cells())
        {
            self.warn(
                line.number,
                format!("skipped {}, which is not a puzzle", excerpt(&line.text)),
            );
        }
        self.context.preamble = vec![line];
    }

    fn close(&mut self, number: u64) {
        let rest = String::from_utf8_lossy(self.lines.unsplit());
        if !rest.chars().all(is_space) {
            self.warn(number, "nothing after the word `end` is read");
        }
        self.context.closed = true;
        self.finish();
    }

    fn finish(&mut self) {
        (self.context.ended, self.context.pattern) = (true, None);
        let (Some((line, cases)), Some(shape)) = (self.context.case_count, self.context.last_shape)
        else {
            return;
        };
        // The number may also be the size of the grid, or of its boxes.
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

/// What titles such as `Grid 01` and `Grid 02` have in common.
fn letters(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphabetic())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The start of a line, quoted so that it is safe to print.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 30;
    let text = text.trim_matches(is_space);
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
