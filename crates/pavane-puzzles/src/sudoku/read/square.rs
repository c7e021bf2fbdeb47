//! Finding the square of cells in a block of rows, or saying what keeps it from being one.

use std::ops::Range;
use std::sync::Arc;

use super::block::Block;
use super::classify::Line;
use super::row::counts_up;
use super::words::whole_number;
use crate::sudoku::Shape;

/// The part of a block that is the puzzle.
pub(super) struct Square<'a> {
    pub rows: &'a [Arc<Line>],
    pub columns: Range<usize>,
}

/// A line number, and what is wrong there.
type Fault = (u64, String);

impl<'a> Square<'a> {
    pub fn of(block: &'a Block) -> Result<Self, Fault> {
        let (rows, width) = (block.rows.as_slice(), block.width);
        if let Some(odd) = rows.iter().find(|line| line.row.width() != width) {
            return Err((
                odd.number,
                format!(
                    "this row has {} cells, but others of its grid have {width}",
                    odd.row.width()
                ),
            ));
        }
        let mut square = Self {
            rows,
            columns: 0..width,
        };
        square.drop_labels();
        if block.is_sheet() {
            square.drop_margins()?;
        }
        let (height, width) = (square.rows.len(), square.columns.len());
        // A line that was wrapped, as three of 27, is as good as a grid.
        let cause = if height == width && Shape::of_size(width).is_some() || height * width == 81 {
            return Ok(square);
        } else if height == 1 {
            wrong_length(width)
        } else if Shape::of_size(width).is_some() {
            format!("this grid has rows of {width} cells, but only {height} of them")
        } else {
            format!("there are {width} cells in each row here, and no grid is {width}×{width}")
        };
        Err((rows[0].number, cause))
    }

    fn cell(&self, row: usize, column: usize) -> &'a str {
        let line = &self.rows[row];
        &line.text[line.row.cells[column].clone()]
    }

    /// Drops a first column that labels the rows, and a first row that numbers the columns with it.
    fn drop_labels(&mut self) {
        let (height, width) = (self.rows.len(), self.columns.len());
        let labels_from = |first| counts_up((first..height).map(|row| self.cell(row, 0)));
        let is_named = || {
            (0..height).all(|row| {
                self.cell(row, 0).len() > 2 && self.cell(row, 0).starts_with(char::is_alphabetic)
            })
        };
        if height + 1 == width && (labels_from(0) || is_named()) {
            self.columns.start = 1;
        } else if height == width
            && self.cell(0, 0).is_empty()
            && labels_from(1)
            && counts_up(self.rows[0].cells().skip(1))
        {
            *self = Self {
                rows: &self.rows[1..],
                columns: 1..width,
            };
        }
    }

    /// Drops the empty rows and columns around a block that does not fill its spreadsheet.
    fn drop_margins(&mut self) -> Result<(), Fault> {
        let (height, columns) = (self.rows.len(), self.columns.clone());
        let is_filled = |row, column| !self.cell(row, column).is_empty();
        let used_rows =
            hull((0..height).filter(|&row| columns.clone().any(|column| is_filled(row, column))));
        let used_columns = hull(
            columns
                .clone()
                .filter(|&column| (0..height).any(|row| is_filled(row, column))),
        );
        let is_large = |cell: &str| {
            cell.contains(char::is_alphabetic) && !cell.eq_ignore_ascii_case("x")
                || whole_number(cell).is_some_and(|value| value > 9)
        };
        let is_large = self
            .rows
            .iter()
            .any(|line| line.cells().skip(columns.start).any(is_large));
        let (least, most) = (
            used_rows.len().max(used_columns.len()),
            height.min(columns.len()),
        );
        let classic = (!is_large && most < 12).then_some(9);
        let fits = |size: &usize| (least..=most).contains(size) && Shape::of_size(*size).is_some();
        let Some(size) = classic.into_iter().chain([most, least]).find(fits) else {
            return Ok(());
        };
        // The square has only one place if the used cells span it, or reach the edge of the sheet.
        let place = |used: Range<usize>, all: Range<usize>| {
            let first = used.end.saturating_sub(size).max(all.start);
            (first == used.start.min(all.end - size)).then_some(first..first + size)
        };
        let (Some(rows), Some(columns)) =
            (place(used_rows, 0..height), place(used_columns, columns))
        else {
            let cause = "there is no telling which empty rows and columns belong to this grid; delete those around it, or put 0 in its empty cells";
            return Err((self.rows[0].number, cause.into()));
        };
        *self = Self {
            rows: &self.rows[rows],
            columns,
        };
        Ok(())
    }
}

fn hull(mut indices: impl Iterator<Item = usize>) -> Range<usize> {
    let first = indices.next();
    first.map_or(0..0, |first| first..indices.last().unwrap_or(first) + 1)
}

/// The complaint about a line that has the cells of no puzzle.
pub(super) fn wrong_length(cells: usize) -> String {
    let usual = [4, 6, 9, 12, 16, 25, 36]
        .into_iter()
        .filter(|&size| size == 9 || (1..=size / 2).contains(&cells.abs_diff(size * size)));
    let size = usual
        .min_by_key(|size| cells.abs_diff(size * size))
        .unwrap_or(9);
    format!(
        "there are {cells} cells here, but a {size}×{size} puzzle has {}",
        size * size
    )
}
