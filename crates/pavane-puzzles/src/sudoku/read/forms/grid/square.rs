//! Finding the square of cells in a block of rows, or saying what keeps it from being one.

use std::ops::Range;

use itertools::Itertools;

use super::block::Block;
use crate::sudoku::Shape;
use crate::sudoku::read::draft::wrong_length;
use crate::sudoku::read::entry::Remark;
use crate::sudoku::read::text::Line;
use crate::sudoku::read::text::words::{counts_up, may_be_blank, whole_number};

/// The part of a block that is the puzzle.
pub struct Square<'a> {
    pub rows: &'a [Line],
    pub columns: Range<usize>,
}

impl<'a> Square<'a> {
    pub fn of(block: &'a Block) -> Result<Self, Remark> {
        let (rows, columns, width) = (&block.rows[..], 0..block.width, block.width);
        if let Some(odd) = rows.iter().find(|line| line.width() != width) {
            let own = odd.width();
            let cause = format!("this row has {own} cells, but others of its grid have {width}");
            return Err(Remark::new(odd.number, cause));
        }
        check_margins(rows)?;
        let mut square = Self { rows, columns };
        square.drop_labels();
        if block.is_sheet() {
            square.drop_margins()?;
        }
        let (height, width) = (square.rows.len(), square.columns.len());
        let cause = match Shape::of_size(width) {
            // A line that was wrapped, as three of 27, is as good as a grid.
            _ if height * width == 81 => return Ok(square),
            _ if height == 1 => wrong_length(width, None),
            None => format!("each row here has {width} cells, and no grid is {width}×{width}"),
            Some(_) if height == width => return Ok(square),
            Some(_) => format!("this grid has rows of {width} cells, but only {height} of them"),
        };
        Err(Remark::new(rows[0].number, cause))
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        let Range { start, end } = self.columns;
        let cells = move |line: &'a Line| line.cells().take(end).skip(start);
        self.rows.iter().flat_map(cells)
    }

    /// Drops a first column that labels the rows, and a first row that numbers the columns with it.
    fn drop_labels(&mut self) {
        let (height, width) = (self.rows.len(), self.columns.len());
        let labels = self.rows.iter().flat_map(|line| line.cells().next());
        let is_name = |label: &str| label.len() > 2 && label.starts_with(char::is_alphabetic);
        let are_names = labels.clone().all(|own| is_name(own) && !may_be_blank(own));
        let mut top = self.rows[0].cells();
        if height + 1 == width && (counts_up(labels.clone()) || are_names) {
            self.columns.start = 1;
        } else if height == width
            && top.next() == Some("")
            && counts_up(top)
            && counts_up(labels.skip(1))
        {
            (self.rows, self.columns.start) = (&self.rows[1..], 1);
        }
    }

    /// Drops the empty rows and columns around a block that does not fill its spreadsheet.
    fn drop_margins(&mut self) -> Result<(), Remark> {
        let (rows, columns) = (0..self.rows.len(), self.columns.clone());
        let filled = || self.cells().positions(|cell| !cell.is_empty());
        let used_rows = hull(filled().map(|cell| cell / columns.len()));
        let used_columns = hull(filled().map(|cell| cell % columns.len() + columns.start));
        let is_small = |cell| may_be_blank(cell) || matches!(whole_number(cell), Some(..=9));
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
            return Err(Remark::new(self.rows[0].number, cause));
        };
        (self.rows, self.columns) = (&self.rows[rows], columns);
        Ok(())
    }
}

/// Only labels of the rows, which are in order, may stand outside a frame. Anything else there may
/// be a clue.
fn check_margins(rows: &[Line]) -> Result<(), Remark> {
    for side in 0..2 {
        let labels = Vec::from_iter(rows.iter().map(|line| line.row.labels[side]));
        let in_order = labels.is_sorted_by(|a, b| a < b) || labels.is_sorted_by(|a, b| a > b);
        let is_fine = in_order && !labels.contains(&None);
        let labelled = rows.iter().find(|line| line.row.labels[side].is_some());
        if let Some(line) = labelled.filter(|_| !is_fine) {
            let cause = "what stands outside the frame here does not label the rows in order";
            return Err(Remark::new(line.number, cause));
        }
    }
    Ok(())
}

/// The range from the least of some numbers to the greatest.
fn hull(numbers: impl Iterator<Item = usize>) -> Range<usize> {
    let ends = numbers.minmax().into_option();
    ends.map_or(0..0, |(least, greatest)| least..greatest + 1)
}
