//! Finds the matrix in a table: under a title, a size line or a header, beside a column of names.
//!
//! The rules lean one way. A stray character among the entries must end as an error, and never
//! turn its row into a header or its column into names.

use super::cell::Cell;
use super::table::Row;
use crate::format::error::Fault;

/// In the corner of a header, this word settles that the first column names the options.
pub const CORNER: &str = "option";

/// A last row without entries is a note if its text is this long; anything shorter may be a slip.
const SHORTEST_NOTE: usize = 3;

/// The parts of a table.
pub struct Layout<'a> {
    /// The line `N M`, with its two numbers.
    pub size: Option<(Row<'a>, usize, usize)>,
    /// The items' names, lined up with the entries.
    pub header: Option<Row<'a>>,
    /// Whether each row of the body starts with its option's name.
    pub labelled: bool,
    pub body: Vec<Row<'a>>,
    /// Whether any 0 is written out. If none is, rows may stop at their last 1.
    pub spells_zeros: bool,
}

impl<'a> Layout<'a> {
    /// `spaced` says that white space separates the cells, so that none can be empty.
    pub fn find(mut rows: Vec<Row<'a>>, spaced: bool) -> Result<Self, Fault> {
        drop_margin(&mut rows);
        let size = take_size(&mut rows, spaced);
        let (header, mut body) = split_header(&rows, spaced);
        while body
            .last()
            .is_some_and(|&row| is_blank(row) || is_note(row, body[0]))
        {
            body.pop();
        }
        if body.is_empty() && header.is_none() && size.is_none() {
            return Err(Fault::new(0, "there is no row of 0s and 1s"));
        }
        let labelled = is_labelled(header, &body);
        let entries = |row: &Row<'a>| row.skip(usize::from(labelled)).cells();
        let spells_zeros = body
            .iter()
            .flat_map(entries)
            .any(|cell| cell.entry() == Some(false));
        if labelled || spells_zeros {
            body.retain(|&row| !is_blank(row));
        }
        let header = header.and_then(|header| line_up(header, &body, labelled, spaced));
        Ok(Self {
            size,
            header,
            labelled,
            body,
            spells_zeros,
        })
    }
}

/// Removes the empty columns to the left of a spreadsheet's table, unless they may be zeros.
fn drop_margin(rows: &mut [Row]) {
    let wide = || {
        rows.iter()
            .filter(|row| row.filled().nth(1).is_some() || has_entry(**row))
    };
    let margin = wide()
        .filter_map(|row| row.filled().next())
        .min()
        .unwrap_or(0);
    let only_ones = |row: &Row| {
        row.cells()
            .all(|c| c == Cell::Empty || c.entry() == Some(true))
    };
    if margin > 0 && !wide().all(only_ones) {
        rows.iter_mut().for_each(|row| *row = row.skip(margin));
    }
}

/// Removes the line `N M` and any title above it.
fn take_size<'a>(rows: &mut Vec<Row<'a>>, spaced: bool) -> Option<(Row<'a>, usize, usize)> {
    let is_title = |row: &Row| {
        let wordy = is_text(*row, 0) && !has_entry(*row);
        is_blank(*row) || wordy && (spaced || row.filled().eq([0]))
    };
    let at = rows.iter().position(|row| !is_title(row))?;
    let (row, next_width) = (rows[at], rows.get(at + 1).map(|next| next.width()));
    let (height, width) = (row.text(0).parse().ok()?, row.text(1).parse().ok()?);
    let is_size = if !row.filled().eq([0, 1]) {
        false
    } else if height <= 1 && width <= 1 {
        spaced && next_width.is_some_and(|next| next != 2)
    } else if !spaced && row.width() == 2 && next_width == Some(2) {
        // Over two columns, two numbers may just as well be a header.
        width == 2 && (height > 1 || rows.len() - at - 1 == height)
    } else {
        true
    };
    is_size.then(|| {
        rows.drain(..=at);
        (row, height, width)
    })
}

/// The header, if there is one, and the rows below it.
fn split_header<'a>(rows: &[Row<'a>], spaced: bool) -> (Option<Row<'a>>, Vec<Row<'a>>) {
    let Some(&last) = rows.iter().rfind(|&&row| has_entry(row)).or(rows.last()) else {
        return (None, Vec::new());
    };
    let in_words = !last.cells().any(|cell| matches!(cell, Cell::Digit(_)));
    let mut header = None;
    let mut start = 0;
    for (at, &row) in rows.iter().enumerate().filter(|&(_, &row)| !is_blank(row)) {
        if row.text(0) == CORNER && row.filled().nth(1).is_some()
            || is_numbering(row, &rows[at + 1..])
        {
            return (Some(row), rows[at + 1..].to_vec());
        }
        // "Problem 1" is a title, though it looks like a named row of one entry.
        let is_title =
            spaced && is_text(row, 0) && !is_text(last, 0) && row.width() != last.width();
        if is_spoilt(row, last)
            || is_data(row, in_words)
                && !(is_title && row.cells().filter(|c| c.entry().is_some()).count() < 2)
        {
            break;
        }
        if row.filled().any(|column| column > 0) || last.width() == 1 {
            (header, start) = (Some(row), at + 1);
        } else if header.is_none() {
            start = at + 1;
        }
    }
    (header, rows[start..].to_vec())
}

/// Whether a row has at least as many entries as other cells, its first cell forgiven. Beside other
/// text, a word such as `x` is more likely a name, unless the body too is written `in_words`.
fn is_data(row: Row, in_words: bool) -> bool {
    let count = |wanted: fn(Cell) -> bool| row.cells().filter(|&cell| wanted(cell)).count();
    let digits = count(|cell| matches!(cell, Cell::Digit(_)));
    let words = count(|cell| matches!(cell, Cell::Word(_)));
    let others = row
        .cells()
        .skip(1)
        .filter(|cell| matches!(cell, Cell::Number | Cell::Text))
        .count();
    match digits {
        0 => words > others && (in_words || count(|cell| cell == Cell::Text) == 0),
        _ => digits + words >= others,
    }
}

/// Whether a row is one written without separators, like `other`, that has a slip in it: `0O1`.
fn is_spoilt(row: Row, other: Row) -> bool {
    let text = row.text(0);
    let digits = text.matches(['0', '1']).count();
    row.width() == 1 && other.width() > 1 && digits * 2 > text.chars().count()
}

/// Whether a row numbers the columns, as pandas does: `0,1,2` or `,0,1` or `id,1,2,3`.
fn is_numbering(row: Row, below: &[Row]) -> bool {
    let names = row.skip(usize::from(row.text(0).parse::<usize>().is_err()));
    let count = names.filled().next_back().map_or(0, |last| last + 1);
    let Some(last) = counts_up((0..count).map(|column| names.text(column))) else {
        return false;
    };
    // `,0,1` is also a row of entries, unless the rows below are numbered too.
    let numbered_rows = || counts_up(below.iter().map(|row| row.text(0))).is_some_and(|n| n > 0);
    last >= 2 || count == 2 && row.text(0).is_empty() && numbered_rows()
}

/// If the texts count up from 0 or 1, the last number.
fn counts_up<'t>(mut texts: impl Iterator<Item = &'t str>) -> Option<usize> {
    let first = texts
        .next()?
        .parse()
        .ok()
        .filter(|&first: &usize| first <= 1)?;
    texts.try_fold(first, |last, text| {
        text.parse().ok().filter(|&next| next == last + 1)
    })
}

/// Whether the first column holds names. Numbers can be names only under a header.
fn is_labelled(header: Option<Row>, body: &[Row]) -> bool {
    if header.is_some_and(|header| ["", CORNER].contains(&header.text(0))) {
        return true;
    }
    let firsts = || body.iter().map(|row| Cell::of(row.text(0)));
    let is_name = |cell: &Cell| *cell == Cell::Text || header.is_some() && *cell == Cell::Number;
    let names = firsts().filter(is_name).count();
    let entries = firsts().filter_map(Cell::entry).count();
    let numbered = || counts_up(body.iter().map(|row| row.text(0))).is_some_and(|last| last >= 2);
    body.iter().any(|row| row.width() > 1) && (names > entries || header.is_some() && numbered())
}

/// The header's names from the first column of entries on, or `None` if it was a title after all.
fn line_up<'a>(header: Row<'a>, body: &[Row], labelled: bool, spaced: bool) -> Option<Row<'a>> {
    let narrowest = body
        .iter()
        .map(|row| row.width())
        .min()
        .unwrap_or(header.width());
    let names = header.skip(usize::from(labelled));
    let overhangs = |row: &Row| row.filled().next_back() >= Some(header.width());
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
    let lengthy = (0..row.width()).any(|at| row.text(at).len() >= SHORTEST_NOTE);
    let unnamed = first.text(0).is_empty() || Cell::of(first.text(0)).entry().is_some();
    lengthy
        && unnamed
        && !has_entry(row)
        && !is_spoilt(row, first)
        && row.cells().any(|cell| cell == Cell::Text)
}

fn is_blank(row: Row) -> bool {
    row.filled().next().is_none()
}

fn is_text(row: Row, column: usize) -> bool {
    Cell::of(row.text(column)) == Cell::Text
}

fn has_entry(row: Row) -> bool {
    row.cells().any(|cell| cell.entry().is_some())
}
