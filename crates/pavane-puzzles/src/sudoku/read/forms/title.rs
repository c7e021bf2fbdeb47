//! What stands between puzzles: space, frames, comments, titles, a count of cases, and `end`.

use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::scanner::{Announced, Attempt, Context, Scanner};
use crate::sudoku::read::text::{Kind, Line, words::counts_up};

/// A line of only digits may be a count of puzzles if it is less than this.
const MOST_CASES: u64 = 10_000_000;

pub fn space(scanner: &mut Scanner, line: &Line) -> Attempt {
    let context = &mut scanner.context;
    match line.kind {
        Kind::Comment => {}
        Kind::Blank => (context.gap, context.preamble) = (true, Vec::new()),
        Kind::Frame => {
            context.preamble.retain(|above| above.kind != Kind::Frame);
            context.preamble.push(line.clone());
        }
        _ if line.is_end() => context.closed = true,
        _ => return Ok(None),
    }
    Ok(Some(Claim::of(1)))
}

/// A number above the first puzzle: how many there are, the size of a grid or a box, or a label.
pub fn number(scanner: &mut Scanner, line: &Line) -> Attempt {
    let (digits, context) = (line.content().trim(), &scanner.context);
    let may_be = context.puzzles == 0 && context.announced.len() < 2 && !digits.starts_with('0');
    let (Ok(cases @ ..MOST_CASES), true) = (digits.parse(), may_be) else {
        return Ok(None);
    };
    // A count such as 1000 looks like a row of a small grid, until the next line is seen.
    if line.kind == Kind::Row {
        let next = scanner.peek_while(|index, line| index == 0 || line.kind == Kind::Blank)?;
        let is_wide = |own: Line| matches!(own.kind, Kind::Record | Kind::Text) || own.width() >= 9;
        if !scanner.peek(next.len())?.is_some_and(is_wide) {
            return Ok(None);
        }
    }
    let line = line.number;
    scanner.context.announced.push(Announced { line, cases });
    scanner.context.preamble.clear();
    Ok(Some(Claim::of(1)))
}

/// Any other text. Among puzzles on lines it is more likely a damaged one, unless it is the next in
/// a series of titles.
pub fn text(scanner: &mut Scanner, line: &Line) -> Attempt {
    let context = &mut scanner.context;
    Ok((!context.in_list || is_next_title(context, line)).then(|| skip(context, line)))
}

/// Takes a line for a title.
pub fn skip(context: &mut Context, line: &Line) -> Claim {
    let (series, mut claim) = (series(line), Claim::of(1));
    match is_next_title(context, line) || line.width() > 1 && counts_up(line.cells()) {
        true => claim.ignore(line.number, line.content()),
        false => claim.skip(line.number, line.content()),
    }
    context.preamble = Vec::from_iter((!series.is_empty()).then(|| line.clone()));
    (context.title, context.header) = (Some(series), None);
    claim
}

/// Whether a line is to the last title as `Grid 02` is to `Grid 01`, or numbers the next puzzle.
fn is_next_title(context: &Context, line: &Line) -> bool {
    if line.text.contains(char::is_alphabetic) {
        return context.title == Some(series(line));
    }
    let number = line.text.trim_matches(|c: char| !c.is_ascii_digit());
    let is_numbered = context.title.is_some() || !context.announced.is_empty() || !context.in_list;
    is_numbered && number.parse() == Ok(context.puzzles + 1)
}

fn series(line: &Line) -> String {
    let text = line.content().to_lowercase();
    text.replace(|c: char| c.is_ascii_digit() || c.is_whitespace(), "")
}
