//! Gathering the lines of one grid.
//!
//! A grid is over when it has as many rows as most of them have cells, so that one bad row spoils
//! only its own grid, and nothing after the last row has to be waited for.

use crate::sudoku::Shape;
use crate::sudoku::read::scanner::Scanner;
use crate::sudoku::read::text::words::{counts_up, may_be_blank};
use crate::sudoku::read::text::{Halt, Kind, Line};

/// No grid has more lines than this, even with a frame and blank lines after each row.
const MOST_LINES: usize = 4 * Shape::LARGEST;

/// The next lines of the input.
#[derive(Default)]
pub struct Block {
    pub lines: Vec<Line>,
    /// The lines that are rows. The others are frame, comments and gaps.
    pub rows: Vec<Line>,
    /// How many cells most rows have.
    pub width: usize,
}

impl Block {
    /// The grid that starts at the next line.
    pub fn gather(scanner: &mut Scanner) -> Result<Self, Halt> {
        let (mut block, mut above) = (Self::default(), 0);
        while block.missing() > 0
            && block.lines.len() < MOST_LINES
            && let Some(line) = scanner.peek(block.lines.len())?
        {
            let band = block.rows.len().saturating_sub(above);
            match line.kind {
                Kind::Text if line.width() == block.width && !block.is_drawn_only() => {}
                Kind::Blank if block.goes_on_after_gap(scanner, band)? => above = block.rows.len(),
                Kind::Text | Kind::Record | Kind::Spread | Kind::Blank => break,
                _ => {}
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
        let is_word = |cell: &str| !may_be_blank(cell) && cell.contains(char::is_alphabetic);
        let mut cells = first.cells().map(|cell| cell.trim_start_matches('u'));
        let has_letters = self.width <= 9 && cells.any(is_word);
        let is_odd = is_labels || is_header || has_letters || first.width() != self.width;
        Ok(is_odd && self.missing() == 0 && self.rows_ahead(scanner, 2, true)? == 1)
    }

    /// Takes in the bottom of a frame.
    pub fn close_frame(&mut self, scanner: &mut Scanner) -> Result<(), Halt> {
        let is_frame = |line: &Line| line.kind == Kind::Frame || line.kind == Kind::Vacant;
        let bottom = scanner.peek(self.lines.len())?;
        let bottom = bottom.filter(|line| is_frame(line) && !self.is_row(line));
        self.lines.extend(bottom);
        Ok(())
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.kind == kind)
    }

    fn push(&mut self, line: Line) {
        self.lines.push(line);
        let widths = |kind| self.of_kind(kind).map(|line| line.width());
        let uses = |kind, width| widths(kind).filter(|&other| other == width).count();
        let commonest = |kind| widths(kind).max_by_key(|&width| (uses(kind, width), width));
        let width = commonest(Kind::Row).or(commonest(Kind::Vacant));
        self.width = width.unwrap_or(0);
        self.rows = Vec::from_iter(self.lines.iter().filter(|line| self.is_row(line)).cloned());
    }

    /// A vacant line is a row if it has the right width, and marks its cells as the others do.
    fn is_row(&self, line: &Line) -> bool {
        if line.kind != Kind::Vacant {
            return matches!(line.kind, Kind::Row | Kind::Text);
        }
        let written = || self.of_kind(Kind::Row);
        let marks = Vec::from_iter(written().filter_map(|other| other.blank_mark()));
        let is_list = |cell: &str| cell.chars().count() > 2;
        let has_lists = || written().flat_map(Line::cells).any(is_list);
        let agrees = match line.blank_mark() {
            Some(mark) if !marks.is_empty() => marks.contains(&mark),
            mark => !has_lists() && (mark == Some("") || !self.lies_between_bands(line)),
        };
        line.has_fields() && written().all(|other| other.has_fields())
            || line.width() == self.width && agrees
    }

    /// Whether a vacant line is where a frame would be: all that full rows leave to go by.
    fn lies_between_bands(&self, line: &Line) -> bool {
        let (written, mut vacant) = (self.of_kind(Kind::Row), self.of_kind(Kind::Vacant));
        let above = written.filter(|other| other.number < line.number).count();
        let band = Shape::of_size(self.width).map_or(1, Shape::box_rows);
        let is_alone = vacant.all(|other| other.number.abs_diff(line.number) != 1);
        above.is_multiple_of(band) && is_alone && self.of_kind(Kind::Row).next().is_some()
    }

    /// How many more rows to look for. Empty rows above a block of a spreadsheet may be a margin.
    fn missing(&self) -> usize {
        let (rows, width) = (&self.rows, self.width);
        if !self.is_sheet() {
            return width.max(1).saturating_sub(rows.len());
        }
        let is_empty = |line: &&Line| line.cells().all(str::is_empty);
        let margin = rows.iter().take_while(is_empty).count();
        let is_closed = |line: &Line| line.cells().position(str::is_empty) == Some(width - 1);
        let ends_in_delimiter = width != 9 && rows.iter().all(is_closed);
        (width + margin - usize::from(ends_in_delimiter)).saturating_sub(rows.len())
    }

    /// Whether the rows after a blank line belong to this grid, rather than starting the next.
    fn goes_on_after_gap(&self, scanner: &mut Scanner, band: usize) -> Result<bool, Halt> {
        let missing = self.missing();
        // Bands of one height need no look beyond the last of them.
        let enough = Some(band).filter(|&band| band == missing);
        let ahead = self.rows_ahead(scanner, enough.unwrap_or(self.width + 1), false)?;
        // More rows than a grid has are grids without gaps, among which this gap is a stray.
        Ok(ahead > 0 && (ahead <= missing || ahead > self.width))
    }

    /// How many rows, up to `most`, the paragraph after the block has. Unless it must be
    /// `adjoining`, it may start with blank lines.
    fn rows_ahead(
        &self,
        scanner: &mut Scanner,
        most: usize,
        adjoining: bool,
    ) -> Result<usize, Halt> {
        let (mut rows, start) = (0, self.lines.len());
        scanner.peek_while(|index, line| match line.kind {
            _ if index < start || index > start + MOST_LINES => index < start,
            Kind::Blank => rows == 0 && !adjoining,
            Kind::Text | Kind::Record | Kind::Spread => false,
            Kind::Row if adjoining && line.width() != self.width => false,
            _ => {
                rows += usize::from(self.is_row(line));
                rows < most
            }
        })?;
        Ok(rows)
    }
}
