//! Where the lines of one set of rules begin and end.

use super::heading::{CONSTRAINT, has_cells, heading, heading_of};
use crate::sudoku::read::scanner::Scanner;
use crate::sudoku::read::text::{Halt, Kind, Line};
use crate::sudoku::read::vocabulary::constraints;

/// Whether another heading comes before any grid. Above a bare grid, a size is only a title.
pub fn leads_to_heading(scanner: &mut Scanner) -> Result<bool, Halt> {
    let is_passed = |at, line: &Line| at == 0 || heading(line).is_none() && !has_cells(line);
    let passed = scanner.peek_while(is_passed)?.len();
    let next = scanner.peek(passed)?;
    Ok(next.is_some_and(|line| heading(&line).is_some()))
}

/// The lines up to `end`, or up to the next rules and any title, such as `Killer 2`, above those.
/// If they start with a size and have constraints, the next size starts the next rules.
pub fn extent(scanner: &mut Scanner, opening: &str) -> Result<Vec<Line>, Halt> {
    let (mut has_begun, mut has_constraints) = (false, false);
    let mut lines = scanner.peek_while(|_, line| match heading_of(line) {
        "" => !line.is_end(),
        "version" => !has_begun,
        "size" => !(opening == "size" && has_constraints),
        heading => {
            has_constraints |= heading == CONSTRAINT;
            !std::mem::replace(&mut has_begun, true) || heading != "rules"
        }
    })?;
    let next = scanner.peek(lines.len())?;
    // A size that stands apart from these lines, right above the next rules, is theirs.
    if let [_, .., gap, last] = &lines[..]
        && (gap.kind, heading_of(last)) == (Kind::Blank, "size")
        && next.as_ref().is_some_and(|next| heading(next).is_some())
    {
        lines.pop();
    }
    let is_prose = |line: &Line| matches!(line.kind, Kind::Text | Kind::Blank | Kind::Comment);
    let is_title = |line: &Line| {
        line.text.starts_with(char::is_uppercase) && !constraints(&line.text).is_empty()
    };
    let is_content = |line: &Line| !is_prose(line) || heading(line).is_some();
    let last = lines.iter().rposition(is_content);
    let title = (last.unwrap_or(0) + 1..lines.len()).find(|&at| is_title(&lines[at]));
    lines.truncate(title.filter(|_| next.is_some()).unwrap_or(lines.len()));
    Ok(lines)
}

/// Whether some constraints have no `rules` above them, and might be meant for those that follow.
pub fn run_into_rules(scanner: &mut Scanner, lines: &[Line]) -> Result<bool, Halt> {
    let has = |heading| lines.iter().any(|line| heading_of(line) == heading);
    let is_apart = has("size") && lines.last().is_some_and(|last| last.kind == Kind::Blank);
    let next = scanner.peek(lines.len())?;
    let is_rules = next.is_some_and(|next| ["rules", "version"].contains(&heading_of(&next)));
    Ok(is_rules && has(CONSTRAINT) && !has("rules") && !is_apart)
}
