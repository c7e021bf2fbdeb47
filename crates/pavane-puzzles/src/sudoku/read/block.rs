//! Gathering the lines of one grid.
//!
//! A grid is over when it has as many rows as most of them have cells, so that one bad row spoils
//! only its own grid, and nothing after the last row has to be waited for.

use std::sync::Arc;

use super::classify::{Kind, Line, is_small_puzzle};
use super::lines::{Halt, Lines};
use super::row::counts_up;
use super::words::whole_number;
use crate::sudoku::Shape;

/// No grid has more lines than this, even with a rule and blank lines after each row.
const MOST_LINES: usize = 4 * Shape::LARGEST;

/// The next lines of the input, which have been peeked at and not yet taken.
#[derive(Default)]
pub(super) struct Block {
    pub lines: Vec<Arc<Line>>,
    /// The lines that are rows. The others are rules, comments and gaps.
    pub rows: Vec<Arc<Line>>,
    /// How many cells most rows have.
    pub width: usize,
}

impl Block {
    /// The grid that starts at the next line.
    pub fn gather(lines: &mut Lines) -> Result<Self, Halt> {
        let (mut block, mut paragraph) = (Self::default(), 0);
        while block.lines.len() < MOST_LINES
            && let Some(line) = lines.peek(block.lines.len())?
        {
            let before = block.rows.len();
            match line.kind {
                Kind::Row | Kind::Vacant | Kind::Rule | Kind::Comment => {}
                Kind::Text if line.row.width() == block.width && !block.is_drawn_only() => {}
                Kind::Blank if block.goes_on_after_gap(lines, paragraph)? => paragraph = 0,
                _ => break,
            }
            block.push(line);
            paragraph += block.rows.len().saturating_sub(before);
            if block.missing() == 0 {
                break;
            }
        }
        Ok(block)
    }

    /// Whether there is nothing but rules and rows without a given.
    pub fn is_drawn_only(&self) -> bool {
        self.rows.iter().all(|line| line.kind == Kind::Vacant)
    }

    pub fn is_sheet(&self) -> bool {
        2 * self.rows.iter().filter(|line| line.row.delimited).count() > self.rows.len()
    }

    /// Whether the first row is really a title or the labels of the columns: it looks odd, and
    /// exactly one row would be left over.
    pub fn starts_with_heading(&self, lines: &mut Lines) -> Result<bool, Halt> {
        let [first, second, ..] = self.rows.as_slice() else {
            return Ok(false);
        };
        let is_labels = counts_up(first.cells())
            && (first.row.delimited || first.row.framed != second.row.framed);
        // A table in Markdown must have a header, which is set off by a rule.
        let is_header = first.row.framed
            && second.number > first.number + 1
            && self.lines[1].text.contains('-')
            && first.row.box_columns.is_none_or(|columns| columns == 1)
            && self.rows.len() + 1 == self.lines.len();
        let has_letters = self.width <= 9
            && first
                .text
                .contains(|c: char| c.is_alphabetic() && !"uxX".contains(c));
        let is_odd = is_labels || is_header || has_letters || first.row.width() != self.width;
        Ok(
            is_odd
                && self.missing() == 0
                && self.rows_ahead(lines, self.lines.len(), 2, true)? == 1,
        )
    }

    /// Takes in the bottom of a frame.
    pub fn close_frame(&mut self, lines: &mut Lines) -> Result<(), Halt> {
        let is_rule =
            |line: &Arc<Line>| matches!(line.kind, Kind::Rule | Kind::Vacant) && !self.is_row(line);
        let bottom = lines.peek(self.lines.len())?.filter(is_rule);
        self.lines.extend(bottom);
        Ok(())
    }

    fn push(&mut self, line: Arc<Line>) {
        self.lines.push(line);
        let widths = |kind| {
            self.lines
                .iter()
                .filter(move |line| line.kind == kind)
                .map(|line| line.row.width())
        };
        let commonest = |kind| {
            widths(kind)
                .max_by_key(|&width| (widths(kind).filter(|&other| other == width).count(), width))
        };
        self.width = commonest(Kind::Row)
            .or_else(|| commonest(Kind::Vacant))
            .unwrap_or(0);
        self.rows = self
            .lines
            .iter()
            .filter(|line| self.is_row(line))
            .cloned()
            .collect();
    }

    /// A vacant line is a row if it has the right width, and marks its cells as the others do.
    fn is_row(&self, line: &Line) -> bool {
        if line.kind != Kind::Vacant {
            return matches!(line.kind, Kind::Row | Kind::Text);
        }
        let written = || self.lines.iter().filter(|other| other.kind == Kind::Row);
        let mut marks = written().filter_map(|other| other.blank_mark()).peekable();
        let agrees = match marks.peek() {
            Some(_) => marks.any(|mark| Some(mark) == line.blank_mark()),
            None if written()
                .flat_map(|other| other.cells())
                .any(|cell| cell.chars().count() > 2) =>
            {
                false
            }
            None => line.blank_mark() == Some(' ') || !self.lies_between_bands(line),
        };
        line.row.delimited && written().all(|other| other.row.delimited)
            || line.row.width() == self.width && agrees
    }

    /// Whether a vacant line is where a rule would be: all that full rows leave to go by.
    fn lies_between_bands(&self, line: &Line) -> bool {
        let count = |is_counted: &dyn Fn(&Line) -> bool| {
            self.lines.iter().filter(|other| is_counted(other)).count()
        };
        let above = count(&|other| other.kind == Kind::Row && other.number < line.number);
        let beside =
            count(&|other| other.kind == Kind::Vacant && other.number.abs_diff(line.number) == 1);
        let starts_band =
            Shape::of_size(self.width).is_some_and(|shape| above.is_multiple_of(shape.box_rows()));
        starts_band && beside == 0 && count(&|other| other.kind == Kind::Row) > 0
    }

    /// How many more rows to look for. Empty rows above a block of a spreadsheet may be a margin.
    fn missing(&self) -> usize {
        if !self.is_sheet() {
            return self.width.max(1).saturating_sub(self.rows.len());
        }
        let margin = self
            .rows
            .iter()
            .take_while(|line| line.cells().all(str::is_empty))
            .count();
        let ends_in_delimiter = self.width != 9
            && self
                .rows
                .iter()
                .all(|line| line.cells().position(str::is_empty) == Some(self.width - 1));
        (self.width + margin - usize::from(ends_in_delimiter)).saturating_sub(self.rows.len())
    }

    /// Whether the rows after a blank line belong to this grid, rather than starting the next.
    fn goes_on_after_gap(&self, lines: &mut Lines, paragraph: usize) -> Result<bool, Halt> {
        let missing = self.missing();
        // Bands of one height need no look beyond the last of them.
        let enough = if paragraph == missing {
            missing
        } else {
            self.width + 1
        };
        let ahead = self.rows_ahead(lines, self.lines.len(), enough, false)?;
        // More rows than a grid has are grids without gaps, among which this gap is a stray.
        Ok(ahead > 0 && (ahead <= missing || ahead > self.width))
    }

    /// How many rows, up to `enough`, the paragraph at `index` has. Unless it must be `adjoining`,
    /// it may start with blank lines.
    fn rows_ahead(
        &self,
        lines: &mut Lines,
        index: usize,
        enough: usize,
        adjoining: bool,
    ) -> Result<usize, Halt> {
        let mut rows = 0;
        for index in index..index + MOST_LINES {
            match lines.peek(index)? {
                Some(line) if line.kind == Kind::Blank && rows == 0 && !adjoining => {}
                Some(line)
                    if line.kind == Kind::Row && adjoining && line.row.width() != self.width =>
                {
                    break;
                }
                Some(line)
                    if matches!(
                        line.kind,
                        Kind::Row | Kind::Vacant | Kind::Rule | Kind::Comment
                    ) =>
                {
                    rows += usize::from(self.is_row(&line));
                }
                _ => break,
            }
            if rows == enough {
                break;
            }
        }
        Ok(rows)
    }
}

/// Whether the next line, of 16, 36 or 64 cells, is a whole small puzzle and not a long row.
pub(super) fn starts_small_puzzles(lines: &mut Lines, width: usize) -> Result<bool, Halt> {
    let (mut rows, mut large) = (0, 0);
    for index in 0..MOST_LINES {
        match lines.peek(index)? {
            Some(line)
                if matches!(line.kind, Kind::Row | Kind::Vacant) && line.row.width() == width =>
            {
                if !is_small_puzzle(line.cells()) {
                    large += 1;
                } else if large <= 1 && repeats_a_value(&line) {
                    return Ok(true);
                }
                rows += 1;
            }
            Some(line) if matches!(line.kind, Kind::Blank | Kind::Rule | Kind::Comment) => {}
            _ => break,
        }
        if rows == width {
            return Ok(large == 0);
        }
    }
    Ok(2 * large <= rows)
}

/// No row has a value twice, and nearly every whole puzzle does.
fn repeats_a_value(line: &Line) -> bool {
    let mut values: Vec<i64> = line
        .cells()
        .filter_map(whole_number)
        .filter(|&value| value > 0)
        .collect();
    values.sort_unstable();
    values.windows(2).any(|pair| pair[0] == pair[1])
}
