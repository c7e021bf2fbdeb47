//! Finding the square of cells in a block of rows, or saying what keeps it from being one.

use std::ops::Range;
use std::sync::Arc;

use super::block::Block;
use crate::sudoku::Shape;
use crate::sudoku::read::draft::wrong_length;
use crate::sudoku::read::line::Line;
use crate::sudoku::read::words::{counts_up, may_be_blank, whole_number};

/// The part of a block that is the puzzle.
pub struct Square<'a> {
    pub rows: &'a [Arc<Line>],
    pub columns: Range<usize>,
}

/// A line number, and what is wrong there.
type Fault = (u64, String);

impl<'a> Square<'a> {
    pub fn of(block: &'a Block) -> Result<Self, Fault> {
        let (rows, columns, width) = (&block.rows[..], 0..block.width, block.width);
        if let Some(odd) = rows.iter().find(|line| line.width() != width) {
            let cause = format!(
                "this row has {} cells, but others of its grid have {width}",
                odd.width()
            );
            return Err((odd.number, cause));
        }
        check_margins(rows)?;
        let mut square = Self { rows, columns };
        square.drop_labels();
        if block.is_sheet() {
            square.drop_margins()?;
        }
        let cause = match (square.rows.len(), square.columns.len()) {
            // A line that was wrapped, as three of 27, is as good as a grid.
            (height, width) if height * width == 81 => return Ok(square),
            (1, width) => wrong_length(width, None),
            (_, width) if Shape::of_size(width).is_none() => {
                format!("there are {width} cells in each row here, and no grid is {width}×{width}")
            }
            (height, width) if height == width => return Ok(square),
            (height, width) => {
                format!("this grid has rows of {width} cells, but only {height} of them")
            }
        };
        Err((rows[0].number, cause))
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        let Range { start, end } = self.columns;
        self.rows
            .iter()
            .flat_map(move |line| line.cells().take(end).skip(start))
    }

    fn cell(&self, row: usize, column: usize) -> &'a str {
        let line = &self.rows[row];
        &line.text[line.row.cells[column].clone()]
    }

    /// Drops a first column that labels the rows, and a first row that numbers the columns with it.
    fn drop_labels(&mut self) {
        let (height, width) = (self.rows.len(), self.columns.len());
        let labels = Vec::from_iter((0..height).map(|row| self.cell(row, 0)));
        let is_name = |label: &&str| {
            label.len() > 2 && label.starts_with(char::is_alphabetic) && !may_be_blank(label)
        };
        let has_corner =
            height == width && labels[0].is_empty() && counts_up(self.rows[0].cells().skip(1));
        if height + 1 == width && (counts_up(labels.iter().copied()) || labels.iter().all(is_name))
        {
            self.columns.start = 1;
        } else if has_corner && counts_up(labels[1..].iter().copied()) {
            (self.rows, self.columns.start) = (&self.rows[1..], 1);
        }
    }

    /// Drops the empty rows and columns around a block that does not fill its spreadsheet.
    fn drop_margins(&mut self) -> Result<(), Fault> {
        let (rows, columns) = (0..self.rows.len(), self.columns.clone());
        let is_filled = |row, column| !self.cell(row, column).is_empty();
        let used_rows = hull(
            rows.clone()
                .filter(|&row| columns.clone().any(|column| is_filled(row, column))),
        );
        let used_columns = hull(
            columns
                .clone()
                .filter(|&column| rows.clone().any(|row| is_filled(row, column))),
        );
        let is_small =
            |cell: &str| may_be_blank(cell) || whole_number(cell).is_some_and(|value| value <= 9);
        let least = used_rows.len().max(used_columns.len());
        let most = rows.len().min(columns.len());
        let classic = (self.cells().all(is_small) && most < 12).then_some(9);
        let fits = |size: &usize| (least..=most).contains(size) && Shape::of_size(*size).is_some();
        let Some(size) = classic.into_iter().chain([most, least]).find(fits) else {
            return Ok(());
        };
        // The square has only one place if the used cells span it, or reach the edge of the sheet.
        let place = |used: Range<usize>, all: Range<usize>| {
            let first = used.end.saturating_sub(size).max(all.start);
            (first == used.start.min(all.end - size)).then_some(first..first + size)
        };
        let Some((rows, columns)) = place(used_rows, rows).zip(place(used_columns, columns)) else {
            let cause = "there is no telling which empty rows and columns belong to this grid; \
                delete those around it, or put 0 in its empty cells";
            return Err((self.rows[0].number, cause.into()));
        };
        (self.rows, self.columns) = (&self.rows[rows], columns);
        Ok(())
    }
}

/// Only labels of the rows, which are in order, may stand outside a frame. Anything else there may
/// be a clue.
fn check_margins(rows: &[Arc<Line>]) -> Result<(), Fault> {
    for side in 0..2 {
        let labels = Vec::from_iter(rows.iter().map(|line| line.row.labels[side]));
        let in_order = labels.is_sorted_by(|a, b| a < b) || labels.is_sorted_by(|a, b| a > b);
        if let Some((line, Some(label))) =
            rows.iter().zip(&labels).find(|(_, label)| label.is_some())
            && (!in_order || labels.contains(&None))
        {
            return Err((
                line.number,
                format!("{label:?} is outside the frame, and is no label of its row"),
            ));
        }
    }
    Ok(())
}

fn hull(mut indices: impl Iterator<Item = usize>) -> Range<usize> {
    let first = indices.next();
    first.map_or(0..0, |first| first..indices.last().unwrap_or(first) + 1)
}
