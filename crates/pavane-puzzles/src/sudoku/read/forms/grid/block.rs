//! Gathering the lines of one grid.
//!
//! A grid is over when it has as many rows as most of them have cells, so that one bad row spoils
//! only its own grid, and nothing after the last row has to be waited for.

use std::sync::Arc;

use crate::sudoku::Shape;
use crate::sudoku::read::line::{Kind, Line};
use crate::sudoku::read::lines::Halt;
use crate::sudoku::read::scanner::Scanner;
use crate::sudoku::read::words::{counts_up, may_be_blank};

/// No grid has more lines than this, even with a frame and blank lines after each row.
const MOST_LINES: usize = 4 * Shape::LARGEST;

/// The next lines of the input.
#[derive(Default)]
pub struct Block {
    pub lines: Vec<Arc<Line>>,
    /// The lines that are rows. The others are frame, comments and gaps.
    pub rows: Vec<Arc<Line>>,
    /// How many cells most rows have.
    pub width: usize,
}

fn may_be_in_grid(line: &Line) -> bool {
    matches!(
        line.kind,
        Kind::Row | Kind::Vacant | Kind::Frame | Kind::Comment
    )
}

impl Block {
    /// The grid that starts at the next line.
    pub fn gather(scanner: &mut Scanner) -> Result<Self, Halt> {
        let (mut block, mut before_gap) = (Self::default(), 0);
        while block.missing() > 0
            && block.lines.len() < MOST_LINES
            && let Some(line) = scanner.peek(block.lines.len())?
        {
            let band = block.rows.len().saturating_sub(before_gap);
            match line.kind {
                Kind::Text if line.width() == block.width && !block.is_drawn_only() => {}
                Kind::Blank if block.goes_on_after_gap(scanner, band)? => {
                    before_gap = block.rows.len()
                }
                _ if may_be_in_grid(&line) => {}
                _ => break,
            }
            block.push(line);
        }
        Ok(block)
    }

    /// Whether there is nothing but frame and rows without a given.
    pub fn is_drawn_only(&self) -> bool {
        self.rows.iter().all(|line| line.kind == Kind::Vacant)
    }

    pub fn is_sheet(&self) -> bool {
        2 * self.rows.iter().filter(|line| line.has_fields()).count() > self.rows.len()
    }

    /// Whether the first row is really a title or the labels of the columns: it looks odd, and
    /// exactly one row would be left over.
    pub fn starts_with_heading(&self, scanner: &mut Scanner) -> Result<bool, Halt> {
        let [first, second, ..] = &self.rows[..] else {
            return Ok(false);
        };
        let is_labels = counts_up(first.cells())
            && (first.has_fields() || first.row.framed != second.row.framed);
        // A table in Markdown must have a header, which is set off by a line of dashes.
        let is_header = first.row.framed
            && first.row.box_columns.is_none_or(|columns| columns == 1)
            && second.number > first.number + 1
            && self.lines[1].text.contains('-')
            && self.rows.len() + 1 == self.lines.len();
        let is_word = |cell: &str| {
            cell.contains(|c: char| c.is_alphabetic() && c != 'u') && !may_be_blank(cell)
        };
        let has_letters = self.width <= 9 && first.cells().any(is_word);
        let is_odd = is_labels || is_header || has_letters || first.width() != self.width;
        Ok(is_odd && self.missing() == 0 && self.rows_ahead(scanner, 2, true)? == 1)
    }

    /// Takes in the bottom of a frame.
    pub fn close_frame(&mut self, scanner: &mut Scanner) -> Result<(), Halt> {
        let is_frame = |line: &Arc<Line>| {
            matches!(line.kind, Kind::Frame | Kind::Vacant) && !self.is_row(line)
        };
        let bottom = scanner.peek(self.lines.len())?.filter(is_frame);
        self.lines.extend(bottom);
        Ok(())
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Arc<Line>> {
        self.lines.iter().filter(move |line| line.kind == kind)
    }

    fn push(&mut self, line: Arc<Line>) {
        self.lines.push(line);
        let widths = |kind| self.of_kind(kind).map(|line| line.width());
        let uses = |kind, width| widths(kind).filter(|&other| other == width).count();
        let commonest = |kind| widths(kind).max_by_key(|&width| (uses(kind, width), width));
        self.width = commonest(Kind::Row)
            .or(commonest(Kind::Vacant))
            .unwrap_or(0);
        self.rows = Vec::from_iter(self.lines.iter().filter(|line| self.is_row(line)).cloned());
    }

    /// A vacant line is a row if it has the right width, and marks its cells as the others do.
    fn is_row(&self, line: &Line) -> bool {
        if line.kind != Kind::Vacant {
            return matches!(line.kind, Kind::Row | Kind::Text);
        }
        let written = || self.of_kind(Kind::Row);
        let marks = Vec::from_iter(written().filter_map(|other| other.blank_mark()));
        let has_lists =
            || written().any(|other| other.cells().any(|cell| cell.chars().count() > 2));
        let agrees = match line.blank_mark() {
            Some(mark) if !marks.is_empty() => marks.contains(&mark),
            mark => !has_lists() && (mark == Some("") || !self.lies_between_bands(line)),
        };
        line.has_fields() && written().all(|other| other.has_fields())
            || line.width() == self.width && agrees
    }

    /// Whether a vacant line is where a frame would be: all that full rows leave to go by.
    fn lies_between_bands(&self, line: &Line) -> bool {
        let above = self
            .of_kind(Kind::Row)
            .filter(|other| other.number < line.number)
            .count();
        let is_alone = self
            .of_kind(Kind::Vacant)
            .all(|other| other.number.abs_diff(line.number) != 1);
        let starts_band =
            Shape::of_size(self.width).is_some_and(|shape| above.is_multiple_of(shape.box_rows()));
        starts_band && is_alone && self.of_kind(Kind::Row).next().is_some()
    }

    /// How many more rows to look for. Empty rows above a block of a spreadsheet may be a margin.
    fn missing(&self) -> usize {
        let (rows, width) = (&self.rows, self.width);
        if !self.is_sheet() {
            return width.max(1).saturating_sub(rows.len());
        }
        let margin = rows
            .iter()
            .take_while(|line| line.cells().all(str::is_empty))
            .count();
        let is_closed = |line: &Arc<Line>| line.cells().position(str::is_empty) == Some(width - 1);
        let ends_in_delimiter = width != 9 && rows.iter().all(is_closed);
        (width + margin - usize::from(ends_in_delimiter)).saturating_sub(rows.len())
    }

    /// Whether the rows after a blank line belong to this grid, rather than starting the next.
    fn goes_on_after_gap(&self, scanner: &mut Scanner, band: usize) -> Result<bool, Halt> {
        let missing = self.missing();
        // Bands of one height need no look beyond the last of them.
        let enough = if band == missing {
            band
        } else {
            self.width + 1
        };
        let ahead = self.rows_ahead(scanner, enough, false)?;
        // More rows than a grid has are grids without gaps, among which this gap is a stray.
        Ok(ahead > 0 && (ahead <= missing || ahead > self.width))
    }

    /// How many rows, up to `enough`, the paragraph after the block has. Unless it must be
    /// `adjoining`, it may start with blank lines.
    fn rows_ahead(
        &self,
        scanner: &mut Scanner,
        enough: usize,
        adjoining: bool,
    ) -> Result<usize, Halt> {
        let (mut rows, start) = (0, self.lines.len());
        scanner.count_while(|index, line| match line.kind {
            _ if index < start || index > start + MOST_LINES => index < start,
            Kind::Blank => rows == 0 && !adjoining,
            Kind::Row if adjoining && line.width() != self.width => false,
            _ => {
                rows += usize::from(may_be_in_grid(line) && self.is_row(line));
                may_be_in_grid(line) && rows < enough
            }
        })?;
        Ok(rows)
    }
}
