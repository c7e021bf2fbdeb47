//! A table whose header names the column of puzzles.

use super::record;
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::scanner::{Attempt, Scanner};
use crate::sudoku::read::text::{Kind, Line, words};
use crate::sudoku::read::vocabulary::puzzle_among;

struct Columns<'a> {
    delimiter: char,
    names: Vec<&'a str>,
    /// Which of them has the puzzles.
    puzzles: usize,
}

fn columns(header: &Line) -> Option<Columns<'_>> {
    let delimiter = words::delimiter(&header.text).filter(|_| header.kind != Kind::Record)?;
    let mut names = words::fields(&header.text, delimiter);
    names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
    let puzzles = puzzle_among(&names).filter(|_| names.len() > 1)?;
    Some(Columns {
        delimiter,
        names,
        puzzles,
    })
}

/// The header, or a record under it. The other columns that it names are ignored.
pub fn line(scanner: &mut Scanner, line: &Line) -> Attempt {
    if let Some(columns) = columns(line) {
        // With no record under it, it is a title that has a comma.
        let is_idle = |own: &Line| matches!(own.kind, Kind::Blank | Kind::Comment | Kind::Vacant);
        let gap = scanner.peek_while(|index, own| index == 0 || is_idle(own))?;
        let is_other = |own: &Line| own.has_fields() || own.text.starts_with(['{', '[', '<']);
        let next = scanner.peek(gap.len())?.filter(|own| !is_other(own));
        let width = |own: Line| words::fields(&own.text, columns.delimiter).len();
        if next.map_or(0, width) < columns.names.len() {
            return Ok(None);
        }
        (scanner.context.header, scanner.context.in_list) = (Some(line.clone()), true);
        return Ok(Some(Claim::of(1)));
    }
    let header = scanner.context.header.clone();
    let Some(columns) = header.as_ref().and_then(columns) else {
        return Ok(None);
    };
    let mut fields = words::fields(&line.text, columns.delimiter);
    if fields.len() < columns.names.len() || line.kind == Kind::Vacant || !scanner.context.in_list {
        return Ok(None);
    }
    // A quoted note may go on for some lines. A puzzle never does, so a stray quote hides none.
    let mut quotes = 0;
    let open = scanner.peek_while(|index, next| {
        let is_note = index == 0 || next.kind != Kind::Record;
        quotes += next.text.matches('"').filter(|_| is_note).count();
        is_note && quotes % 2 == 1
    })?;
    let puzzle = std::mem::take(&mut fields[columns.puzzles]);
    let mut claim = record::read(scanner, line.number, puzzle, &fields);
    claim.lines += if quotes % 2 == 0 { open.len() } else { 0 };
    for (index, field) in fields.iter().enumerate() {
        match columns.names.get(index) {
            Some(name) => _ = claim.ignore_field(line.number, name, field),
            None if field.is_empty() => {}
            None => claim.skip(line.number, field),
        }
    }
    Ok(Some(claim))
}
