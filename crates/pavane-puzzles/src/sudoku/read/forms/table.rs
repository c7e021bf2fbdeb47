//! A table whose header names the column of puzzles.

use super::record;
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::scanner::{Attempt, Scanner};
use crate::sudoku::read::text::{Kind, Line, words};
use crate::sudoku::read::vocabulary::puzzle_among;

/// The delimiter of a header, the names of its columns, and which of them has the puzzles.
fn columns(header: &Line) -> Option<(char, Vec<&str>, usize)> {
    let delimiter = words::delimiter(&header.text).filter(|_| header.kind != Kind::Record)?;
    let mut names = words::fields(&header.text, delimiter);
    names.truncate(names.iter().rposition(|name| !name.is_empty())? + 1);
    let column = puzzle_among(&names)?;
    (names.len() > 1).then_some((delimiter, names, column))
}

/// The header, or a record under it. The other columns that it names are ignored.
pub fn line(scanner: &mut Scanner, line: &Line) -> Attempt {
    if columns(line).is_some() {
        scanner.context.header = Some(line.clone());
        return Ok(Some(Claim::of(1)));
    }
    let header = scanner.context.header.clone();
    let Some((delimiter, names, column)) = header.as_ref().and_then(columns) else {
        return Ok(None);
    };
    let mut fields = words::fields(&line.text, delimiter);
    let may_be_damaged = scanner.context.in_list && line.kind != Kind::Vacant;
    if fields.len() < names.len() || line.kind != Kind::Record && !may_be_damaged {
        return Ok(None);
    }
    // A quoted note may go on for some lines. A puzzle never does, so a stray quote hides none.
    let mut quotes = 0;
    let open = scanner.peek_while(|index, next| {
        let is_note = index == 0 || next.kind != Kind::Record;
        quotes += next.text.matches('"').filter(|_| is_note).count();
        is_note && quotes % 2 == 1
    })?;
    let puzzle = std::mem::take(&mut fields[column]);
    let mut claim = record::read(scanner, line.number, puzzle, &fields);
    claim.lines += if quotes % 2 == 0 { open.len() } else { 0 };
    for (index, field) in fields.iter().enumerate() {
        match names.get(index) {
            Some(name) => _ = claim.ignore_field(line.number, name, field),
            None if field.is_empty() => {}
            None => claim.skip(line.number, field),
        }
    }
    Ok(Some(claim))
}
