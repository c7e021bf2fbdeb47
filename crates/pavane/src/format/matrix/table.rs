//! Cuts text into rows of cells, whatever separates them. It does not ask what the cells mean.

use super::cell::{Cell, is_packed};
use super::separator::{is_bracketed, is_comment, separator};
use crate::format::error::{Fault, offset_in};

/// Rows of trimmed cells.
pub struct Table<'a> {
    text: &'a str,
    /// The separator, or `None` for any white space.
    pub separator: Option<u8>,
    /// Every cell's text, end to end; cell `n` lies between `bounds[n]` and `bounds[n + 1]`.
    cells: String,
    bounds: Vec<usize>,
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
            cells: String::new(),
            bounds: vec![0],
            rows: Vec::new(),
        };
        match separator {
            Some(separator) => table.split_at(separator)?,
            None if bracketed => table.split_at_brackets()?,
            None => table.split_at_spaces(),
        }
        Ok(table)
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        let row = |span: &Span| Row {
            table: self,
            offset: span.offset,
            first: span.cells.start,
            skipped: 0,
            bounds: &self.bounds[span.cells.start..=span.cells.end],
        };
        self.rows.iter().map(row).collect()
    }

    fn split_at(&mut self, separator: u8) -> Result<(), Fault> {
        let mut builder = csv::ReaderBuilder::new();
        builder
            .delimiter(separator)
            .has_headers(false)
            .flexible(true);
        let mut reader = builder.from_reader(self.text.as_bytes());
        let mut record = csv::StringRecord::new();
        loop {
            let rest = &self.text[reader.position().byte() as usize..];
            let offset = offset_in(self.text, rest.trim_start_matches(['\r', '\n']));
            if !reader
                .read_record(&mut record)
                .map_err(|error| Fault::new(offset, error))?
            {
                return Ok(());
            }
            // A quote that is never closed would swallow the remaining rows in silence.
            let whole = &self.text[offset..(reader.position().byte() as usize).max(offset)];
            if record.as_slice().contains('\n') && whole.matches('"').count() % 2 == 1 {
                return Err(Fault::new(
                    offset,
                    "a quotation mark in this row is never closed",
                ));
            }
            let first = record[0].trim();
            if record.len() > 1 || !(first.is_empty() || is_comment(first)) {
                self.push_row(offset, record.iter().map(|cell| unquoted(cell.trim())));
            }
        }
    }

    fn split_at_spaces(&mut self) {
        let lines = self
            .text
            .lines()
            .map(|line| line.trim().trim_end_matches([',', ';']));
        for line in lines.filter(|line| !line.is_empty() && !is_comment(line)) {
            let offset = offset_in(self.text, line);
            let whole = unquoted(line);
            if is_packed(whole) {
                self.push_row(offset, (0..whole.len()).map(|at| &whole[at..=at]));
            } else {
                self.push_row(offset, line.split_whitespace().map(unquoted));
            }
        }
    }

    /// `[[1, 0], [0, 1]]` from Python or JSON, `[[1 0] [0 1]]` from NumPy, `[1 0; 0 1]` from MATLAB.
    fn split_at_brackets(&mut self) -> Result<(), Fault> {
        let text = self.text;
        let (opened, closed) = (text.matches('[').count(), text.matches(']').count());
        if opened != closed {
            return Err(Fault::new(
                text.trim_end().len(),
                "the brackets do not match",
            ));
        }
        // NumPy wraps a long row over several lines, so nested rows end only at their bracket.
        let ends: &[char] = if opened > 1 {
            &[']']
        } else {
            &[']', ';', '\n']
        };
        for row in text.split(ends) {
            let words = row.split(|mark: char| mark.is_whitespace() || "[,".contains(mark));
            let mut words = words.filter(|word| !word.is_empty()).peekable();
            if let Some(first) = words.peek() {
                self.push_row(offset_in(text, first), words);
            }
        }
        Ok(())
    }

    fn push_row<'c>(&mut self, offset: usize, cells: impl Iterator<Item = &'c str>) {
        let first = self.bounds.len() - 1;
        for cell in cells {
            self.cells.push_str(cell);
            self.bounds.push(self.cells.len());
        }
        self.rows.push(Span {
            offset,
            cells: first..self.bounds.len() - 1,
        });
    }
}

/// One row of a [`Table`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table<'a>,
    offset: usize,
    /// The table's number for the row's first cell, and how many cells this view leaves out.
    first: usize,
    skipped: usize,
    bounds: &'a [usize],
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// The text in a column, which is empty beyond the row's end.
    pub fn text(self, column: usize) -> &'a str {
        self.bounds
            .get(column..column + 2)
            .map_or("", |ends| &self.table.cells[ends[0]..ends[1]])
    }

    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        (0..self.width()).map(move |column| Cell::of(self.text(column)))
    }

    /// The columns that are not empty.
    pub fn filled(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.width()).filter(move |&column| self.bounds[column] < self.bounds[column + 1])
    }

    /// This row without its first `columns` cells.
    pub fn skip(self, columns: usize) -> Self {
        let columns = columns.min(self.width());
        Self {
            skipped: self.skipped + columns,
            bounds: &self.bounds[columns..],
            ..self
        }
    }

    /// A fault in one cell. The cell's place is found again by searching for those before it.
    pub fn fault(self, column: usize, message: impl std::fmt::Display) -> Fault {
        let cells = &self.table.bounds[self.first..][..=self.skipped + self.width()];
        let (mut offset, target) = (self.offset, self.skipped + column);
        for (at, ends) in cells.windows(2).enumerate().take(target + 1) {
            let cell = &self.table.cells[ends[0]..ends[1]];
            let Some(gap) = self.table.text[offset..].find(cell) else {
                break;
            };
            offset += gap + if at < target { cell.len() } else { 0 };
        }
        Fault::new(offset, message)
    }
}

fn unquoted(cell: &str) -> &str {
    let inner = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(cell)
}
