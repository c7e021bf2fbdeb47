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
    if let Some((delimiter, names, _)) = columns(line) {
        // With no record under it, it is a title that has a comma.
        let is_idle = |own: &Line| matches!(own.kind, Kind::Blank | Kind::Comment | Kind::Vacant);
        let gap = scanner.peek_while(|index, own| index == 0 || is_idle(own))?;
        let is_other = |own: &Line| own.has_fields() || own.text.starts_with(['{', '[', '<']);
        let next = scanner.peek(gap.len())?.filter(|own| !is_other(own));
        if next.is_none_or(|own| words::fields(&own.text, delimiter).len() < names.len()) {
            return Ok(None);
        }
        (scanner.context.header, scanner.context.in_list) = (Some(line.clone()), true);
        return Ok(Some(Claim::of(1)));
    }
    let header = scanner.context.header.clone();
    let Some((delimiter, names, column)) = header.as_ref().and_then(columns) else {
        return Ok(None);
    };
    let mut fields = words::fields(&line.text, delimiter);
    if fields.len() < names.len() || line.kind == Kind::Vacant || !scanner.context.in_list {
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
