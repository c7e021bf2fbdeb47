//! Tells the rows above a matrix (titles, its size, a header) from its first row of entries.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::cell::{CORNER, Cell};
use super::costs;
use super::table::Row;

/// The line `N M`, with its two numbers.
#[derive(Clone, Copy)]
pub struct Size<'a> {
    pub row: Row<'a>,
    pub height: usize,
    pub width: usize,
}

/// Removes the line `N M` and any title above it.
pub fn take_size<'a>(rows: &mut Vec<Row<'a>>, spaced: bool) -> Option<Size<'a>> {
    let is_title = |row: &Row| {
        let wordy = row.cell(0) == Cell::Text && !row.has_entry();
        row.is_blank() || wordy && (spaced || row.filled().eq([0]))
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
        Size { row, height, width }
    })
}

/// The header, if there is one, and the rows below it.
pub fn split_header<'a>(rows: &[Row<'a>], spaced: bool) -> (Option<Row<'a>>, Vec<Row<'a>>) {
    let Some(&last) = rows.iter().rfind(|row| row.has_entry()).or(rows.last()) else {
        return (None, Vec::new());
    };
    let in_words = !last.has_digit();
    let last_column = rows.iter().filter_map(|row| row.filled().next_back()).max();
    let (mut header, mut start) = (None, 0);
    for (at, &row) in rows.iter().enumerate().filter(|(_, row)| !row.is_blank()) {
        let below = &rows[at + 1..];
        let is_free = header.is_none_or(|above: Row| above.width() != row.width());
        if row.text(0) == CORNER && names(row) > 0
            || is_numbering(row, below)
            || heads_costs(row, below)
            || is_free && names_in_truth_words(row, below)
        {
            return (Some(row), below.to_vec());
        }
        let adjacent = header.filter(|_| at == start && !spaced);
        let is_title = spaced && is_numbered_title(row, last);
        if adjacent.is_some_and(|header| belongs_under(header, row, last_column))
            || is_spoilt(row, last)
            || is_data(row, in_words) && !is_title
        {
            break;
        }
        if names(row) > 0 || last.width() == 1 {
            (header, start) = (Some(row), at + 1);
        } else if header.is_none() {
            start = at + 1;
        }
    }
    (header, rows[start..].to_vec())
}

/// Whether a row has the heading of the costs below it. The first of them might otherwise pass for
/// a name, as in `early,0,1,2`.
fn heads_costs(row: Row, below: &[Row]) -> bool {
    let next = || below.iter().copied().filter(|row| !row.is_blank()).take(1);
    names(row) > 0
        && next().all(|next| next.used_width() <= row.used_width())
        && costs::column(row, next()).is_some()
}

/// How many cells after the first are filled.
fn names(row: Row) -> usize {
    row.skip(1).filled().count()
}

/// Whether a doubtful row is data under `header`, rather than the real header under a title.
fn belongs_under(header: Row, row: Row, last_column: Option<usize>) -> bool {
    let entries = row.cells().filter_map(Cell::entry).count();
    let spans_the_table = header.filled().next_back() == last_column;
    entries * 2 >= row.filled().count()
        || (spans_the_table || entries > 0) && names(header) >= names(row)
}

/// Whether a row such as `yes,no` is a header, as the rows below spell their entries otherwise.
fn names_in_truth_words<'a>(row: Row<'a>, below: &[Row<'a>]) -> bool {
    let is_word = |cell| matches!(cell, Cell::Word(_));
    let spellings = |row: Row<'a>| {
        let columns = row.cells().positions(is_word);
        columns.map(move |column| row.text(column).to_lowercase())
    };
    let words = row.cells().positions(is_word).collect_vec();
    let own: BTreeSet<_> = spellings(row).collect();
    let could_be_names = !words.is_empty()
        && words.len() == own.len()
        && own.iter().all(|word| word.starts_with(char::is_alphabetic))
        && !row.has_digit()
        && (row.filled().nth(1).is_some() || row.width() == 1);
    let reuses = |&other: &Row<'a>| spellings(other).any(|word| own.contains(&word));
    let respells =
        |cell| matches!(cell, Cell::Digit(_)) || words.iter().any(|&at| row.cell(at) == cell);
    could_be_names
        && !below.iter().any(reuses)
        && below.iter().flat_map(|other| other.cells()).any(respells)
}

/// `Problem 1` looks like a named row of one entry, but is unlike the `other` rows.
fn is_numbered_title(row: Row, other: Row) -> bool {
    let unlike =
        row.cell(0) == Cell::Text && other.cell(0) != Cell::Text && row.width() != other.width();
    unlike && row.cells().filter_map(Cell::entry).count() < 2
}

/// Whether a row has at least as many entries as other cells, its first cell forgiven. Beside other
/// text, a word such as `x` is more likely a name, unless the body too is written `in_words`.
fn is_data(row: Row, in_words: bool) -> bool {
    let count = |wanted: fn(Cell) -> bool| row.cells().filter(|&cell| wanted(cell)).count();
    let digits = count(|cell| matches!(cell, Cell::Digit(_)));
    let words = count(|cell| matches!(cell, Cell::Word(_)));
    let is_other = |cell: &Cell| matches!(cell, Cell::Number | Cell::Text);
    let others = row.cells().skip(1).filter(is_other).count();
    match digits {
        0 => words > others && (in_words || count(|cell| cell == Cell::Text) == 0),
        _ => digits + words >= others,
    }
}

/// Whether a row is one written without separators, like `other`, that has a slip in it: `0O1`.
pub fn is_spoilt(row: Row, other: Row) -> bool {
    let text = row.text(0);
    let digits = text.matches(['0', '1']).count();
    row.width() == 1 && other.width() > 1 && digits * 2 > text.chars().count()
}

/// Whether a row numbers the columns, as pandas does: `0,1,2` or `,0,1` or `id,1,2,3`.
fn is_numbering(row: Row, below: &[Row]) -> bool {
    let names = row.skip(usize::from(row.text(0).parse::<usize>().is_err()));
    let count = names.used_width();
    let Some(last) = counts_up((0..count).map(|column| names.text(column))) else {
        return false;
    };
    // `,0,1` is also a row of entries, unless the rows below are numbered or named.
    let numbered = || counts_up(below.iter().map(|row| row.text(0))).is_some_and(|n| n > 0);
    let named = || below.first().is_some_and(|row| row.cell(0) == Cell::Text);
    last >= 2 || count == 2 && row.text(0).is_empty() && (numbered() || named())
}

/// If the texts count up from 0 or 1, the last number.
pub fn counts_up<'t>(mut texts: impl Iterator<Item = &'t str>) -> Option<usize> {
    let first = texts.next()?.parse().ok().filter(|&n: &usize| n <= 1)?;
    texts.try_fold(first, |last, text| {
        text.parse().ok().filter(|&next| next == last + 1)
    })
}
