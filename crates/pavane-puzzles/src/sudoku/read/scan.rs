//! Deciding what each line is, given those before it.

use std::sync::Arc;

use super::block::{Block, starts_small_puzzles};
use super::classify::{Kind, Line, is_small_puzzle};
use super::heading::Headings;
use super::lines::Halt;
use super::plain::Pattern;
use super::words::{excerpt, is_space};
use super::{Reader, xml};
use crate::sudoku::{Alphabet, Shape};

/// What the lines so far say about the next.
#[derive(Default)]
pub(super) struct Context {
    pub ended: bool,
    /// Whether it was the word `end` that ended the input.
    pub closed: bool,
    in_markup: bool,
    /// How many puzzles there have been, malformed ones included.
    pub puzzles: u64,
    /// Whether the last puzzle was on one line. Then every line must be one.
    pub in_list: bool,
    /// Whether there has been a blank line since the last puzzle.
    pub gap: bool,
    /// The title and the top of the frame that lead up to the next line.
    pub preamble: Vec<Arc<Line>>,
    pub headings: Headings,
    pub pattern: Option<Pattern>,
    pub last_shape: Option<Shape>,
    pub last_alphabet: Option<Alphabet>,
    pub warnings: usize,
}

impl Reader<'_> {
    /// Takes at least one line, and adds what it finds to `ready`.
    pub(super) fn scan(&mut self) -> Result<(), Halt> {
        let Some(line) = self.lines.peek(0)? else {
            self.finish();
            return Ok(());
        };
        if !self.context.in_markup && self.scan_variant(&line)? {
            return Ok(());
        }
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
        if self.continues_record(&line) {
            self.lines.advance(1);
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
            (Kind::Text, _) if self.is_like_last_title(&line) => self.note_title(line),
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
        if block.is_drawn_only()
            && (block.rows.len() != block.width || first.blank_mark() == Some(' '))
        {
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
        self.check_case_count();
    }

    /// Whether a line that could be a row is rather a small puzzle, or a stump of one in a list.
    fn is_whole_puzzle(&mut self, line: &Line) -> Result<bool, Halt> {
        let (width, context) = (line.row.width(), &self.context);
        let small = Shape::of_cells(width).map(Shape::size);
        let last_size = context.last_shape.map(Shape::size);
        let is_like_last = context.in_list && small.is_some() && small == last_size;
        let may_be_rule = line.row.delimited || !context.preamble.is_empty() || context.in_list;
        if line.kind == Kind::Vacant && may_be_rule && !is_like_last {
            return Ok(false);
        }
        let is_listed = context.in_list && !context.gap && !line.row.separated && !line.row.framed;
        match (small, self.named_shape()) {
            (None, _) => Ok(is_listed && last_size != Some(width)),
            (Some(_), Some(named)) => Ok(named.size() != width),
            _ if is_like_last && (is_listed || is_small_puzzle(line.cells())) => Ok(true),
            _ => starts_small_puzzles(&mut self.lines, width),
        }
    }
}
