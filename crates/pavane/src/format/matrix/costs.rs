//! A spreadsheet's column of costs.

use itertools::Itertools;

use super::cell::Cell;
use super::table::Row;
use crate::format::error::Fault;
use crate::format::number;

/// Whether a header's cell names a column of costs.
pub fn is_heading(name: &str) -> bool {
    name.eq_ignore_ascii_case("cost")
}

/// The first column so headed, if its `rows` hold some number that is no entry. With nothing but
/// entries, it is an item.
pub fn column<'a>(header: Row, mut rows: impl Iterator<Item = Row<'a>>) -> Option<usize> {
    let mut names = header.cells().positions(|cell| cell == Cell::Text);
    let column = names.find(|&column| is_heading(header.text(column)))?;
    rows.any(|row| row.cell(column) == Cell::Number)
        .then_some(column)
}

/// The cost in a cell, which is 0 if it is empty.
pub fn read(row: Row, column: usize) -> Result<i64, Fault> {
    let text = row.text(column);
    value(text)
        .map_err(|cause| Fault::at(row.place(column), format_args!("the cost `{text}` {cause}")))
}

fn value(text: &str) -> Result<i64, &'static str> {
    if text.is_empty() {
        return Ok(0);
    }
    // `2,000` and `2.000` are two in some countries, and two thousand in others.
    if let Some((units, decimals)) = text.trim_start_matches(['+', '-']).split_once([',', '.'])
        && (1..=3).contains(&units.len())
        && !units.starts_with('0')
        && decimals.len() == 3
        && decimals.bytes().all(|byte| byte.is_ascii_digit())
    {
        return Err("may have decimals or thousands; write it without a separator");
    }
    let value = number::value(&text.replacen(',', ".", 1))?;
    value.try_into().map_err(|_| "is out of range")
}
