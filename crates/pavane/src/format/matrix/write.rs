//! Writes a matrix with spaces under its size, or as CSV with names.

use std::io::Write;

use itertools::Itertools;

use super::cell::CORNER;
use crate::format::terms::cost_in;
use crate::format::{Format, Out, WriteError};
use crate::problem::{Item, OptionRef, Problem};
use crate::text::{is_unprintable, printable};

/// A spreadsheet runs a cell that starts with one of these as a formula, unless an apostrophe
/// comes first. The apostrophe is in the list so that reading can undo the guard.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

pub fn write_spaced(problem: &Problem, out: &mut Out) -> Result<(), WriteError> {
    check(problem, Format::Matrix)?;
    if problem.option_count() == 0 {
        return Format::Matrix.cannot_spell("a problem with no options");
    }
    writeln!(out, "{} {}", problem.option_count(), problem.item_count())?;
    let mut line = b"0 ".repeat(problem.item_count());
    line.pop();
    line.push(b'\n');
    for option in problem.options() {
        mark(option, &mut line, b'1');
        out.write_all(&line)?;
        mark(option, &mut line, b'0');
    }
    Ok(())
}

pub fn write_csv(problem: &Problem, out: &mut Out) -> Result<(), WriteError> {
    check(problem, Format::Csv)?;
    let mut names = problem.items().map(|item| item.name());
    if let Some(name) = names.find(|name| name.trim() != *name || !fits_a_cell(name)) {
        return Format::Csv.cannot_spell(&format!("the item name {name:?}"));
    }
    let names = problem.items().map(|item| cell(item.name()));
    writeln!(out, "{CORNER},{}", names.format(","))?;
    let mut entries = b",0".repeat(problem.item_count());
    entries.push(b'\n');
    for option in problem.options() {
        match option.label().unwrap_or_default().trim() {
            label if fits_a_cell(label) => write!(out, "{}", cell(label))?,
            label => write!(out, "{}", cell(&printable(label)))?,
        }
        mark(option, &mut entries[1..], b'1');
        out.write_all(&entries)?;
        mark(option, &mut entries[1..], b'0');
    }
    Ok(())
}

/// Sets an option's entries in a line that has a separator after each.
fn mark(option: OptionRef, line: &mut [u8], digit: u8) {
    for (item, _) in option.entries() {
        line[item.index() * 2] = digit;
    }
}

/// CSV has no escapes, and its quotation marks make only tabs and line breaks safe.
fn fits_a_cell(text: &str) -> bool {
    !text
        .lines()
        .any(|line| line.contains(|c| c != '\t' && is_unprintable(c)))
}

/// A spreadsheet may split cells at semicolons or tabs too, which the csv crate does not quote.
fn cell(text: &str) -> String {
    match guarded(text) {
        text if text.contains([',', ';', '\t', '\n', '"']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        text => text,
    }
}

fn check(problem: &Problem, format: Format) -> Result<(), WriteError> {
    let mut lost = Vec::new();
    if problem.item_count() == 0 {
        lost.push("a problem with no items".into());
    }
    if let Some(item) = problem.items().find(|item| !item.is_primary()) {
        let has_colours = problem.features().colours;
        let colours = if has_colours { " and colours" } else { "" };
        lost.push(format!("secondary items{colours} (item `{}`)", item.name()));
    }
    let is_bounded = |item: &Item| item.bounds().is_some_and(|bounds| bounds != (1..=1));
    if let Some(item) = problem.items().find(is_bounded) {
        lost.push(format!("bounds (item `{}`)", item.name()));
    }
    let is_weighted = |option: &OptionRef| option.weights().any(|weight| weight > 1);
    if let Some(option) = problem.options().find(is_weighted) {
        lost.push(format!("weights (option {})", option.index() + 1));
    }
    lost.extend(cost_in(problem));
    if lost.is_empty() {
        Ok(())
    } else {
        format.cannot_spell(&lost.join(" or "))
    }
}

fn guarded(text: &str) -> String {
    // Quotation marks at both ends, and NumPy's comment mark, would be taken off in reading.
    let guard = text.starts_with(FORMULA_STARTS) || text.starts_with(['"', '#']);
    format!("{}{text}", if guard { "'" } else { "" })
}

/// Undoes [`guarded`].
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'')
        .filter(|rest| guarded(rest) == text)
        .unwrap_or(text)
}
