//! 0/1 matrices, from bare digits to a spreadsheet's export.
//!
//! `table` cuts the text into cells, `layout` finds the matrix among them, and this file turns
//! that into a problem.

mod cell;
mod layout;
mod separator;
mod table;
mod write;

use super::error::Fault;
use crate::problem::{Builder, Problem};
use cell::Cell;
use layout::Layout;
pub(super) use separator::{is_bracketed, opens, resembles};
use table::{Row, Table};
pub(super) use write::{write_csv, write_spaced};

/// A file may declare this many more items than it has bytes. Beyond that its size line is a slip,
/// and obeying it could exhaust the memory.
const SPARE_ITEMS: usize = 1 << 20;

pub(super) fn read(text: &str) -> Result<Problem, Fault> {
    let table = Table::split(text)?;
    let spaced = table.separator.is_none();
    let layout = Layout::find(table.rows(), spaced)?;
    let width = width(&layout, spaced);
    let mut builder = match (layout.header, layout.size) {
        (Some(header), _) => named_items(header, width)?,
        (None, size) => numbered_items(width, text).map_err(|message| {
            size.map_or(Fault::new(0, &message), |(row, ..)| row.fault(1, &message))
        })?,
    };
    for &whole in &layout.body {
        let row = whole.skip(usize::from(layout.labelled));
        let mut option = builder
            .option::<usize>([])
            .map_err(|error| row.fault(0, error))?;
        for (column, cell) in row
            .cells()
            .enumerate()
            .filter(|&(_, cell)| cell != Cell::Empty)
        {
            match cell.entry() {
                None => return Err(not_an_entry(row, column)),
                Some(_) if column >= width => return Err(ragged(row, width)),
                Some(true) => option = option.item(column).map_err(|e| row.fault(column, e))?,
                Some(false) => {}
            }
        }
        let only_a_name = !spaced && row.filled().next().is_none();
        if row.width() < width && (spaced || layout.spells_zeros) && !only_a_name {
            return Err(ragged(row, width));
        }
        if layout.labelled && !whole.text(0).is_empty() {
            option.label(write::unguarded(whole.text(0)));
        }
    }
    if let Some((row, height, columns)) = layout.size {
        check_count("columns", columns, width).map_err(|message| row.fault(1, message))?;
        check_count("rows", height, layout.body.len()).map_err(|message| row.fault(0, message))?;
    }
    Ok(builder.build())
}

/// How many columns of entries there are.
fn width(layout: &Layout, spaced: bool) -> usize {
    let used = |row: Row| row.filled().next_back().map_or(0, |last| last + 1);
    let rows = || {
        layout
            .body
            .iter()
            .map(|row| row.skip(usize::from(layout.labelled)))
    };
    let widest = || rows().map(used).max().unwrap_or(0);
    match (layout.size, layout.header) {
        (Some((_, _, width)), None) => width,
        (_, Some(header)) => used(header).max(widest().min(header.width())),
        _ if spaced => rows().next().map_or(0, Row::width),
        _ if layout.spells_zeros => widest(),
        // Where zeros are left empty, an empty last column is an item that nothing covers.
        _ => rows().map(Row::width).max().unwrap_or(0),
    }
}

fn named_items(header: Row, width: usize) -> Result<Builder, Fault> {
    let mut builder = Problem::builder();
    for column in 0..width {
        // NumPy writes its header as a comment.
        let name = header.text(column);
        let name = name
            .strip_prefix("# ")
            .filter(|_| column == 0)
            .unwrap_or(name);
        let declared = match write::unguarded(name) {
            "" => builder.primary(format!("column{}", column + 1)),
            name => builder.primary(name),
        };
        declared.map_err(|error| header.fault(column, error))?;
    }
    Ok(builder)
}

/// Starts a problem with the items `1` to `count`, as `text` asks.
pub(super) fn numbered_items(count: usize, text: &str) -> Result<Builder, String> {
    if count > text.len() + SPARE_ITEMS {
        return Err(format!(
            "{count} items are far more than this file could cover"
        ));
    }
    let mut builder = Problem::builder();
    for number in 1..=count {
        builder
            .primary(number.to_string())
            .map_err(|error| error.to_string())?;
    }
    Ok(builder)
}

/// Holds a file to its own line of sizes, which is what shows that it was cut short.
pub(super) fn check_count(what: &str, promised: usize, found: usize) -> Result<(), String> {
    if promised == found {
        return Ok(());
    }
    Err(format!(
        "this line gives the number of {what} as {promised}, but the file has {found}"
    ))
}

fn not_an_entry(row: Row, column: usize) -> Fault {
    let cell = row.text(column);
    if row.width() == 1
        && cell.len() > 1
        && let Some(at) = cell.find(|c| c != '0' && c != '1')
    {
        let mut fault = row.fault(0, format_args!("the row `{cell}` is not all 0s and 1s"));
        fault.offset += at;
        return fault;
    }
    row.fault(
        column,
        format_args!("the entry `{cell}` is neither 0 nor 1"),
    )
}

fn ragged(row: Row, width: usize) -> Fault {
    let found = row.width();
    let entries = if found == 1 { "entry" } else { "entries" };
    row.fault(
        width,
        format_args!("this row has {found} {entries}, but the matrix is {width} wide"),
    )
}
