//! Finds the matrix in a table: under a title, a size line or a header, beside a column of names.
//!
//! The rules lean one way. A stray character among the entries must end as an error, and never
//! turn its row into a header or its column into names. `audit` checks that none did.

use super::cell::{CORNER, Cell};
use super::costs;
use super::heading::{Size, counts_up, is_spoilt, split_header, take_size};
use super::table::Row;

/// Text where entries should be is a remark if it is this long. Anything shorter may be a slip.
const SHORTEST_REMARK: usize = 3;

/// The parts of a table.
#[derive(Default)]
pub struct Layout<'a> {
    pub size: Option<Size<'a>>,
    /// The items' names, lined up with the entries.
    pub header: Option<Row<'a>>,
    /// Whether each row of the body starts with its option's name.
    pub labelled: bool,
    /// Whether the header's first cell says so, which leaves no doubt.
    pub has_corner: bool,
    pub body: Vec<Row<'a>>,
    /// A last row that adds up the others.
    pub total: Option<Row<'a>>,
    /// Whether any 0 is written out. If none is, rows may stop at their last 1.
    pub spells_zeros: bool,
}

impl<'a> Layout<'a> {
    /// Rows that are known to hold entries alone.
    pub fn bare(body: Vec<Row<'a>>) -> Self {
        Self {
            body,
            spells_zeros: true,
            ..Self::default()
        }
    }

    /// `spaced` says that white space separates the cells, so that none can be empty.
    pub fn find(mut rows: Vec<Row<'a>>, spaced: bool) -> Option<Self> {
        drop_margin(&mut rows);
        let size = take_size(&mut rows, spaced);
        let (header, mut body) = split_header(&rows, spaced);
        while body
            .last()
            .is_some_and(|&row| row.is_blank() || is_note(row, body[0]))
        {
            body.pop();
        }
        if body.is_empty() && header.is_none() && size.is_none() {
            return None;
        }
        let has_corner = header.is_some_and(|header| ["", CORNER].contains(&header.text(0)));
        let labelled = has_corner || is_labelled(header, &body);
        let entries = |row: &Row<'a>| row.skip(usize::from(labelled)).cells();
        let is_zero = |cell: Cell| cell.entry() == Some(false);
        let spells_zeros = body.iter().flat_map(entries).any(is_zero);
        if labelled || spells_zeros {
            body.retain(|row| !row.is_blank());
        }
        let header = header.and_then(|header| line_up(header, &body, labelled, spaced));
        Some(Self {
            size,
            header,
            labelled,
            has_corner,
            body,
            total: None,
            spells_zeros,
        })
    }

    /// The rows of the body without their names.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = Row<'a>> {
        let labels = usize::from(self.labelled);
        self.body.iter().map(move |row| row.skip(labels))
    }

    /// Which column of entries holds costs instead, if one does.
    pub fn costs(&self) -> Option<usize> {
        costs::column(self.header?, self.entries())
    }

    /// Sets aside a last row that is named as a total and does add up the others.
    pub fn take_total(&mut self, width: usize) {
        let is_named =
            |row: &&Row| ["total", "totals", "sum"].contains(&&*row.text(0).to_lowercase());
        let Some(total) = self.body.last().filter(is_named).filter(|_| self.labelled) else {
            return;
        };
        let mut sums = vec![0; width];
        for row in self.entries().rev().skip(1) {
            for (sum, cell) in sums.iter_mut().zip(row.cells()) {
                *sum += usize::from(cell.entry() == Some(true));
            }
        }
        let costs = self.costs();
        let adds_up =
            (0..width).all(|at| costs == Some(at) || total.text(at + 1).parse() == Ok(sums[at]));
        self.total = self.body.pop_if(|_| adds_up);
    }

    /// For each column of entries, whether it holds only remarks. That takes a header to show.
    pub fn remarks(&self, width: usize) -> Vec<bool> {
        let (mut lengthy, mut numeric) = (vec![false; width], vec![false; width]);
        for row in self.entries().filter(|_| self.header.is_some()) {
            for (column, cell) in row.cells().enumerate().take(width) {
                match cell {
                    Cell::Text => lengthy[column] |= row.text(column).len() >= SHORTEST_REMARK,
                    _ => numeric[column] |= cell != Cell::Empty,
                }
            }
        }
        let any_entries = numeric.contains(&true);
        let is_remarks = |column: usize| any_entries && lengthy[column] && !numeric[column];
        (0..width).map(is_remarks).collect()
    }
}

/// Removes the empty columns to the left of a spreadsheet's table, unless they may be zeros.
fn drop_margin(rows: &mut Vec<Row>) {
    let is_wide = |row: &&Row| row.filled().nth(1).is_some() || row.has_entry();
    let wide = || rows.iter().filter(is_wide);
    let starts = wide().filter_map(|row| row.filled().next());
    let margin = starts.min().unwrap_or(0);
    let is_one_or_empty = |cell: Cell| cell == Cell::Empty || cell.entry() == Some(true);
    let only_ones = |row: &Row| row.cells().all(is_one_or_empty);
    if margin > 0 && !wide().all(only_ones) {
        // Text in the margin is alone in its row, which is thus no row of zeros.
        rows.retain(|row| row.filled().next().is_none_or(|first| first >= margin));
        rows.iter_mut().for_each(|row| *row = row.skip(margin));
    }
}

/// Whether the first column holds names. Numbers can be names only under a header.
fn is_labelled(header: Option<Row>, body: &[Row]) -> bool {
    let firsts = || body.iter().map(|row| row.cell(0));
    let is_name = |cell: &Cell| *cell == Cell::Text || header.is_some() && *cell == Cell::Number;
    let names = firsts().filter(is_name).count();
    let entries = firsts().filter_map(Cell::entry).count();
    let numbered = || counts_up(body.iter().map(|row| row.text(0))).is_some_and(|last| last >= 2);
    let starts_with_costs = header.is_some_and(|header| {
        costs::column(header, body.iter().copied()) == Some(0)
            && body.iter().all(|row| row.used_width() <= header.width())
    });
    !starts_with_costs
        && body.iter().any(|row| row.width() > 1)
        && (names > entries || header.is_some() && numbered())
}

/// The header's names from the first column of entries on, or `None` if it was a title after all.
fn line_up<'a>(header: Row<'a>, body: &[Row], labelled: bool, spaced: bool) -> Option<Row<'a>> {
    let widths = body.iter().map(|row| row.width());
    let narrowest = widths.min().unwrap_or(header.width());
    let names = header.skip(usize::from(labelled));
    let overhangs = |row: &Row| row.used_width() > header.width();
    if header.width() == narrowest
        || !spaced && (narrowest < header.width() || !body.iter().any(overhangs))
    {
        Some(names)
    } else {
        // R leaves the corner out.
        (labelled && header.width() + 1 == narrowest).then_some(header)
    }
}

/// Whether the last row is a remark under a table whose rows have no names.
fn is_note(row: Row, first: Row) -> bool {
    let lengthy = (0..row.width()).any(|at| row.text(at).len() >= SHORTEST_REMARK);
    let unnamed = first.text(0).is_empty() || first.cell(0).entry().is_some();
    lengthy
        && unnamed
        && !row.has_entry()
        && !is_spoilt(row, first)
        && row.cells().any(|cell| cell == Cell::Text)
}
