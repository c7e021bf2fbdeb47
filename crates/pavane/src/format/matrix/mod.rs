//! 0/1 matrices, from bare digits to a spreadsheet's export.
//!
//! `table` cuts the text into cells, `layout` finds the matrix among them, `audit` checks what
//! that left out, and this file makes the problem.

mod audit;
mod brackets;
mod cell;
mod costs;
mod heading;
mod layout;
mod separator;
mod table;
mod write;

use super::error::{At, Fault, refuse};
use super::numbered::{self, check_count};
use crate::problem::{Builder, OptionBuilder, Problem};
pub(super) use brackets::is_bracketed;
use cell::Cell;
use heading::Size;
use layout::Layout;
pub(super) use separator::{opens, resembles};
use table::{Row, Table};
pub(super) use write::{write_csv, write_spaced};

const NO_ROWS: &str = "there is no row of 0s and 1s";

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Item(usize),
    Costs,
    Remarks,
}

pub(super) fn read(text: &str, warnings: &mut Vec<Fault>) -> Result<Problem, Fault> {
    let table = Table::split(text)?;
    let spaced = table.separator.is_none();
    let mut layout = match table.bracketed {
        true => Layout::bare(table.rows()),
        false => Layout::find(table.rows(), spaced).ok_or(NO_ROWS).at(text)?,
    };
    let width = width(&layout, spaced);
    layout.take_total(width);
    if !table.bracketed {
        audit::check(&table, &layout, width, warnings)?;
    }
    let mut builder = Problem::builder();
    let columns = match layout.header {
        Some(header) => name_items(&mut builder, header, &layout, width, warnings)?,
        None => {
            let place = layout.size.map_or(text, |size| size.row.place(1));
            builder = numbered::items(width, 0, text).at(place)?;
            (0..width).map(Column::Item).collect()
        }
    };
    let first_remarks = columns.iter().position(|&kind| kind == Column::Remarks);
    let labels = layout.labelled.then_some(0).or(first_remarks);
    let height = layout.size.map_or(usize::MAX, |size| size.height);
    for (whole, row) in layout.body.iter().zip(layout.entries()).take(height) {
        let option = add_option(&mut builder, row, &columns)?;
        let only_a_name = !spaced && row.is_blank();
        let cut_short = columns
            .iter()
            .skip(row.width())
            .any(|&kind| kind != Column::Remarks);
        if cut_short && (spaced || layout.spells_zeros) && !only_a_name {
            return Err(ragged(row, width));
        }
        let label = labels.map_or("", |column| whole.text(column));
        if !label.is_empty() {
            option.label(write::unguarded(label));
        }
    }
    if let Some(Size { row, height, width }) = layout.size {
        let items = columns
            .iter()
            .filter(|kind| matches!(kind, Column::Item(_)));
        check_count("columns", width, items.count()).at(row.place(1))?;
        if let Some(extra) = layout.body.get(height) {
            refuse!(
                extra.place(0),
                "the matrix has ended, as its size gives the number of rows as {height}, and a \
                 file holds only one"
            );
        }
        check_count("rows", height, layout.body.len()).at(row.place(0))?;
    }
    Ok(builder.build())
}

/// How many columns of entries there are.
fn width(layout: &Layout, spaced: bool) -> usize {
    let rows = || layout.entries();
    let widest = || rows().map(Row::used_width).max().unwrap_or(0);
    match (layout.size, layout.header) {
        (Some(size), None) => size.width,
        (_, Some(header)) => header.used_width().max(widest().min(header.width())),
        _ if spaced => rows().next().map_or(0, Row::width),
        _ if layout.spells_zeros => widest(),
        // Where zeros are left empty, an empty last column is an item that nothing covers.
        _ => rows().map(Row::width).max().unwrap_or(0),
    }
}

/// Declares the header's items, and tells what each column holds.
fn name_items(
    builder: &mut Builder,
    header: Row,
    layout: &Layout,
    width: usize,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Column>, Fault> {
    let costs = layout.costs();
    let declare = |(column, is_remarks): (usize, bool)| {
        let name = match (column, header.text(column)) {
            // NumPy writes its header as a comment.
            (0, name) => name.strip_prefix("# ").unwrap_or(name),
            (_, name) => name,
        };
        let name = match write::unguarded(name) {
            "" => format!("column{}", column + 1),
            name => name.into(),
        };
        if is_remarks {
            let fate = if costs::is_heading(&name) {
                "gives no costs"
            } else {
                "is not an item"
            };
            let message = format_args!("the column `{name}` holds only text, so it {fate}");
            warnings.push(Fault::at(header.start(), message));
            return Ok(Column::Remarks);
        } else if costs == Some(column) {
            return Ok(Column::Costs);
        } else if costs::is_heading(&name) {
            let message = format_args!(
                "the column `{name}` holds only 0s and 1s, so it is an item, and not the costs"
            );
            warnings.push(Fault::at(header.start(), message));
        }
        let item = builder.primary(name).map(Column::Item);
        item.map_err(|error| Fault::at(header.place(column), error))
    };
    layout
        .remarks(width)
        .into_iter()
        .enumerate()
        .map(declare)
        .collect()
}

fn add_option<'b>(
    builder: &'b mut Builder,
    row: Row,
    columns: &[Column],
) -> Result<OptionBuilder<'b>, Fault> {
    // Finding a cell's place takes a search, so it is done only for a fault.
    let fault = |column, error| Fault::at(row.place(column), error);
    let mut option = builder.option::<usize>([]).map_err(|e| fault(0, e))?;
    let cells = row.cells().enumerate();
    for (column, cell) in cells.filter(|&(_, cell)| cell != Cell::Empty) {
        match (columns.get(column), cell.entry()) {
            (Some(Column::Costs), _) => option = option.cost(costs::read(row, column)?),
            (Some(Column::Remarks), _) | (Some(_), Some(false)) => {}
            (Some(&Column::Item(item)), Some(true)) => {
                option = option.item(item).map_err(|error| fault(column, error))?;
            }
            (_, None) => return Err(not_an_entry(row, column)),
            (None, _) => return Err(ragged(row, columns.len())),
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
        let message = format_args!("the row `{cell}` is not all 0s and 1s");
        return Fault::at(row.place(0), message).moved_by(at);
    }
    let advice = match cell.parse::<u32>() {
        Ok(2..) => "; DLX text, JSON and Matrix Market can hold weights",
        _ => "",
    };
    let message = format_args!("the entry `{cell}` is neither 0 nor 1{advice}");
    Fault::at(row.place(column), message)
}

fn ragged(row: Row, width: usize) -> Fault {
    let found = row.width();
    let entries = if found == 1 { "entry" } else { "entries" };
    let message = format_args!("this row has {found} {entries}, but the matrix is {width} wide");
    Fault::at(row.place(width), message)
}
