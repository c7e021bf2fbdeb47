//! A table whose header names the column of puzzles.

use std::sync::Arc;

use super::record;
use crate::sudoku::read::line::{Kind, Line};
use crate::sudoku::read::scanner::{Attempt, Claim, Scanner};
use crate::sudoku::read::vocabulary::{mentions_in_field, puzzle_among};
use crate::sudoku::read::words::{self, excerpt};

/// The delimiter of a header, the names of its columns, and which of them has the puzzles.
fn columns(header: &Line) -> Option<(char, Vec<&str>, usize)> {
    let delimiter = words::delimiter(&header.text)?;
    let mut names = words::fields(&header.text, delimiter);
    names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
    let column = puzzle_among(&names)?;
    (names.len() > 1).then_some((delimiter, names, column))
}

pub fn header(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    if columns(line).is_none() {
        return Ok(None);
    }
    (scanner.context.header, scanner.context.in_list) = (Some(Arc::clone(line)), true);
    Ok(Some(Claim::of(1)))
}

pub fn record(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    let header = scanner.context.header.clone();
    let Some((delimiter, names, column)) = header.as_deref().and_then(columns) else {
        return Ok(None);
    };
    let mut fields = words::fields(&line.text, delimiter);
    if fields.len() < names.len()
        || line.has_fields()
        || columns(line).is_some() && line.kind != Kind::Record
    {
        return Ok(None);
    }
    // A quoted note may go on for some lines. A puzzle never does, so a stray quote cannot hide one.
    let is_odd = |line: &Line| line.text.matches('"').count() % 2 == 1;
    let mut lines = 1;
    if is_odd(line) {
        let open = scanner
            .count_while(|index, next| index == 0 || next.kind != Kind::Record && !is_odd(next))?;
        lines += scanner
            .peek(open)?
            .filter(|last| last.kind != Kind::Record)
            .map_or(0, |_| open);
    }
    let puzzle = std::mem::take(&mut fields[column]);
    let mut claim = record::read(scanner, line.number, puzzle, &fields);
    for (name, field) in names.iter().zip(&fields) {
        claim
            .mentions
            .extend(mentions_in_field(line.number, name, field));
    }
    if let Some(extra) = fields[names.len()..].iter().find(|field| !field.is_empty()) {
        claim.warn(
            line.number,
            format!("skipped {}, which is in no column", excerpt(extra)),
        );
    }
    Ok(Some(Claim { lines, ..claim }))
}
