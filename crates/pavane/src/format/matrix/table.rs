//! Cuts text into rows of cells, whatever separates them. It does not ask what the cells mean.

use itertools::Itertools;

use super::brackets::{self, is_bracketed};
use super::cell::{Cell, is_comment, is_packed};
use super::separator::separator;
use crate::format::error::{At, Fault, offset_in, refuse};
use crate::format::words::words;

/// Rows of trimmed cells.
pub struct Table<'a> {
    text: &'a str,
    /// The separator, or `None` for any white space.
    pub separator: Option<u8>,
    /// Whether brackets mark the rows, in which case there is nothing but entries.
    pub bracketed: bool,
    cells: Vec<Cell>,
    /// The texts other than `0` and `1`, end to end, and for each its cell and where it ends.
    spellings: String,
    spelled: Vec<(usize, usize)>,
    rows: Vec<Span>,
}

struct Span {
    offset: usize,
    cells: std::ops::Range<usize>,
}

impl<'a> Table<'a> {
    pub fn split(text: &'a str) -> Result<Self, Fault> {
        let bracketed = is_bracketed(text);
        let separator = if bracketed { None } else { separator(text) };
        let mut table = Self {
            text,
            separator,
            bracketed,
            cells: Vec::new(),
            spellings: String::new(),
            spelled: Vec::new(),
            rows: Vec::new(),
        };
        match separator {
            Some(separator) => table.split_at(separator)?,
            None if bracketed => brackets::split(text, |row| {
                table.push_row(offset_in(text, row[0]), row.iter().copied())
            })?,
            None => table.split_at_spaces(),
        }
        Ok(table)
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        let row = |span| Row {
            table: self,
            span,
            skipped: 0,
        };
        self.rows.iter().map(row).collect()
    }

    fn split_at(&mut self, separator: u8) -> Result<(), Fault> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        let mut record = csv::StringRecord::new();
        loop {
            let rest = &self.text[reader.position().byte() as usize..];
            let rest = rest.trim_start_matches(['\r', '\n']);
            let offset = offset_in(self.text, rest);
            if !reader.read_record(&mut record).at(rest)? {
                return Ok(());
            }
            // A quote that is never closed would swallow the remaining rows in silence.
            let whole = &self.text[offset..(reader.position().byte() as usize).max(offset)];
            if record.as_slice().contains('\n') && whole.matches('"').count() % 2 == 1 {
                refuse!(rest, "a quotation mark in this row is never closed");
            }
            let is_remark = |text: &str| text.is_empty() || is_comment(text);
            if record.len() > 1 || !is_remark(record[0].trim()) {
                self.push_row(offset, record.iter());
            }
        }
    }

    fn split_at_spaces(&mut self) {
        let lines = self.text.lines().map(str::trim);
        let lines = lines.map(|line| line.trim_end_matches([',', ';']));
        for line in lines.filter(|line| !line.is_empty() && !is_comment(line)) {
            let offset = offset_in(self.text, line);
            let whole = unquoted(line);
            if is_packed(whole) {
                self.push_row(offset, (0..whole.len()).map(|at| &whole[at..=at]));
            } else {
                self.push_row(offset, words(line));
            }
        }
    }

    fn push_row<'c>(&mut self, offset: usize, cells: impl Iterator<Item = &'c str>) {
        let first = self.cells.len();
        for text in cells {
            let cell = Cell::plain(text).unwrap_or_else(|| {
                let text = unquoted(text.trim());
                Cell::plain(text).unwrap_or_else(|| {
                    self.spellings.push_str(text);
                    self.spelled.push((self.cells.len(), self.spellings.len()));
                    Cell::of(text)
                })
            });
            self.cells.push(cell);
        }
        let cells = first..self.cells.len();
        self.rows.push(Span { offset, cells });
    }

    fn text(&self, cell: usize) -> &str {
        let end_of = |position: usize| self.spelled[position].1;
        match self.spelled.binary_search_by_key(&cell, |&(cell, _)| cell) {
            Ok(position) => {
                &self.spellings[position.checked_sub(1).map_or(0, end_of)..end_of(position)]
            }
            Err(_) => self.cells[cell]
                .entry()
                .map_or("", |one| if one { "1" } else { "0" }),
        }
    }
}

/// One row of a [`Table`], less any cells skipped at its start.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table<'a>,
    span: &'a Span,
    skipped: usize,
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.span.cells.len() - self.skipped
    }

    /// Where it starts in the text, which also tells it from the other rows.
    pub fn offset(self) -> usize {
        self.span.offset
    }

    /// The text from its start on, which is where a fault in the whole row lies.
    pub fn start(self) -> &'a str {
        &self.table.text[self.offset()..]
    }

    /// Its first line as it was written, skipped cells and all.
    pub fn line(self) -> &'a str {
        self.start().lines().next().unwrap_or_default().trim()
    }

    /// The text above it.
    pub fn above(self) -> &'a str {
        &self.table.text[..self.offset()]
    }

    /// The cell in a column, which is empty beyond the row's end.
    pub fn cell(self, column: usize) -> Cell {
        self.cells().nth(column).unwrap_or(Cell::Empty)
    }

    pub fn text(self, column: usize) -> &'a str {
        let cell = self.span.cells.clone().nth(self.skipped + column);
        cell.map_or("", |cell| self.table.text(cell))
    }

    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        let cells = &self.table.cells[self.span.cells.clone()];
        cells[self.skipped..].iter().copied()
    }

    /// The columns that are not empty.
    pub fn filled(self) -> impl DoubleEndedIterator<Item = usize> {
        self.cells().positions(|cell| cell != Cell::Empty)
    }

    /// Its width without any empty cells at its end.
    pub fn used_width(self) -> usize {
        self.filled().next_back().map_or(0, |last| last + 1)
    }

    pub fn has_digit(self) -> bool {
        self.cells().any(|cell| matches!(cell, Cell::Digit(_)))
    }

    pub fn is_blank(self) -> bool {
        self.filled().next().is_none()
    }

    pub fn has_entry(self) -> bool {
        self.cells().any(|cell| cell.entry().is_some())
    }

    /// This row without its first `columns` cells.
    pub fn skip(mut self, columns: usize) -> Self {
        self.skipped += columns.min(self.width());
        self
    }

    /// The text from a cell on, for a fault there. It is found by searching for the cells before.
    pub fn place(self, column: usize) -> &'a str {
        let (mut rest, target) = (self.start(), self.skipped + column);
        for (at, cell) in self.span.cells.clone().enumerate().take(target + 1) {
            let text = self.table.text(cell);
            let Some(gap) = rest.find(text) else {
                break;
            };
            rest = &rest[gap + if at < target { text.len() } else { 0 }..];
        }
        rest
    }
}

fn unquoted(cell: &str) -> &str {
    match cell.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        Some((inner, "")) => inner,
        _ => cell,
    }
}
