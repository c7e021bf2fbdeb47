//! The sections of a SadMan Sudoku file that hold the player's work, and not the puzzle.

use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::scanner::{Attempt, Scanner};
use crate::sudoku::read::text::{Kind, Line};
use crate::sudoku::read::vocabulary::{is_among, names};

pub fn section(scanner: &mut Scanner, first: &Line) -> Attempt {
    let (heading, context) = (first.text.trim(), &scanner.context);
    if heading.eq_ignore_ascii_case("[properties]") {
        let lines = scanner.peek_while(|index, line| index == 0 || line.text.contains('='))?;
        return Ok(Some(Claim::of(lines.len())));
    }
    let is_section = |name: &String| is_among(name, "state pencilmarks colours colors");
    // After `[Puzzle]`, a heading with a slip in it still opens its section.
    let is_sure = !heading.contains(' ') || context.title.as_deref() == Some("[puzzle]");
    let is_heading = is_sure && heading.contains('[') && names(heading).iter().any(is_section);
    let Some(shape) = context.last_shape.filter(|_| is_heading) else {
        return Ok(None);
    };
    let mut rows = if context.in_list { 1 } else { shape.size() };
    let is_next = |name: &String| is_section(name) || name == "puzzle";
    let mut claim = Claim::default();
    let lines = scanner.peek_while(|index, line| {
        let is_within = index == 0
            || rows > 0 && !line.text.contains('#') && !names(&line.text).iter().any(is_next);
        match line.kind {
            _ if !is_within || index == 0 && !heading.contains(' ') => {}
            Kind::Text if line.text.contains(char::is_alphabetic) => {
                claim.skip(line.number, &line.text)
            }
            _ => rows -= usize::from(index > 0 && !line.text.trim().is_empty()),
        }
        is_within
    })?;
    claim.lines = lines.len();
    Ok(Some(claim))
}
