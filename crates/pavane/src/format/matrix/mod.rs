//! 0/1 matrices, from bare digits to a spreadsheet's export.
//!
//! `table` cuts the text into cells, `layout` finds the matrix among them, `audit` answers for what
//! that left out, and this file makes the problem.

mod audit;
mod brackets;
mod cell;
mod heading;
mod layout;
mod separator;
mod table;
mod write;

use super::error::Fault;
use super::numbered::{self, check_count};
use crate::problem::{Builder, OptionBuilder, Problem};
use audit::Audit;
pub(super) use brackets::is_bracketed;
use cell::Cell;
use layout::Layout;
pub(super) use separator::{opens, resembles};
use table::{Row, Table};
pub(super) use write::{write_csv, write_spaced};

pub(super) fn read(text: &str, warnings: &mut Vec<Fault>) -> Result<Problem, Fault> {
    let table = Table::split(text)?;
    let spaced = table.separator.is_none();
    let mut layout = match table.bracketed {
        true => Layout::bare(table.rows()),
        false => Layout::find(table.rows(), spaced)?,
    };
    let width = width(&layout, spaced);
    layout.take_total(width);
    if !table.bracketed {
        Audit {
            table: &table,
            layout: &layout,
            width,
            warnings,
        }
        .run()?;
    }
    let mut builder = Problem::builder();
    let items = match layout.header {
        Some(header) => name_items(&mut builder, header, &layout.remarks(width), warnings)?,
        None => {
            let size = layout.size.map(|(row, ..)| row);
            builder = numbered::items(width, 0, text).map_err(|message| {
                size.map_or(Fault::new(0, &message), |row| row.fault(1, &message))
            })?;
            (0..width).map(Some).collect()
        }
    };
    let first_remarks = items.iter().position(Option::is_none);
    let labels = if layout.labelled {
        Some(0)
    } else {
        first_remarks
    };
    let height = layout.size.map_or(usize::MAX, |(_, height, _)| height);
    for (whole, row) in layout.body.iter().zip(layout.entries()).take(height) {
        let option = add_option(&mut builder, row, &items)?;
        let only_a_name = !spaced && row.is_blank();
        let cut_short = items.iter().skip(row.width()).any(Option::is_some);
        if cut_short && (spaced || layout.spells_zeros) && !only_a_name {
            return Err(ragged(row, width));
        }
        if let Some(label) = labels
            .map(|column| whole.text(column))
            .filter(|label| !label.is_empty())
        {
            option.label(write::unguarded(label));
        }
    }
    if let Some((row, height, columns)) = layout.size {
        check_count("columns", columns, items.iter().flatten().count())
            .map_err(|message| row.fault(1, message))?;
        if let Some(extra) = layout.body.get(height) {
            let message = format_args!(
                "the matrix has ended, as its size gives the number of rows as {height}, and a file holds only one"
            );
            return Err(extra.fault(0, message));
        }
        check_count("rows", height, layout.body.len()).map_err(|message| row.fault(0, message))?;
    }
    Ok(builder.build())
}

/// How many columns of entries there are.
fn width(layout: &Layout, spaced: bool) -> usize {
    let used = |row: Row| row.filled().next_back().map_or(0, |last| last + 1);
    let rows = || layout.entries();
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

/// Declares the header's items, and gives the item of each column, or `None` for remarks.
fn name_items(
    builder: &mut Builder,
    header: Row,
    remarks: &[bool],
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Option<usize>>, Fault> {
    let declare = |(column, &is_remarks): (usize, &bool)| {
        // NumPy writes its header as a comment.
        let name = header.text(column);
        let name = name
            .strip_prefix("# ")
            .filter(|_| column == 0)
            .unwrap_or(name);
        let name = match write::unguarded(name) {
            "" => format!("column{}", column + 1),
            name => name.into(),
        };
        if is_remarks {
            let message = format_args!("the column `{name}` holds only text, so it is not an item");
            warnings.push(Fault::new(header.offset(), message));
            return Ok(None);
        }
        builder
            .primary(name)
            .map(Some)
            .map_err(|error| header.fault(column, error))
    };
    remarks.iter().enumerate().map(declare).collect()
}

fn add_option<'b>(
    builder: &'b mut Builder,
    row: Row,
    items: &[Option<usize>],
) -> Result<OptionBuilder<'b>, Fault> {
    let mut option = builder
        .option::<usize>([])
        .map_err(|error| row.fault(0, error))?;
    for (column, cell) in row
        .cells()
        .enumerate()
        .filter(|&(_, cell)| cell != Cell::Empty)
    {
        match (items.get(column), cell.entry()) {
            (Some(None), _) | (Some(_), Some(false)) => {}
            (Some(&Some(item)), Some(true)) => {
                option = option
                    .item(item)
                    .map_err(|error| row.fault(column, error))?;
            }
            (_, None) => return Err(not_an_entry(row, column)),
            (None, _) => return Err(ragged(row, items.len())),
        }
    }
    Ok(option)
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
