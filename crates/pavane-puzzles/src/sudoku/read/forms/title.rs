//! What stands between puzzles: space, frames, comments, titles, a count of cases, and `end`.

use std::sync::Arc;

use crate::sudoku::read::line::{Kind, Line};
use crate::sudoku::read::scanner::{Attempt, Claim, Context, Scanner};
use crate::sudoku::read::vocabulary::{is_label, mentions};
use crate::sudoku::read::words::{counts_up, excerpt, words};

/// A line of only digits may be a count of puzzles if it is less than this.
const MOST_CASES: u64 = 10_000_000;

pub fn space(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    let Context { gap, preamble, .. } = &mut scanner.context;
    match line.kind {
        Kind::Comment => {}
        Kind::Blank => (*gap, *preamble) = (true, Vec::new()),
        Kind::Frame => {
            preamble.retain(|above| above.kind != Kind::Frame);
            preamble.push(Arc::clone(line));
        }
        _ => return Ok(None),
    }
    Ok(Some(Claim::of(1)))
}

/// The word that closes a judge's input.
pub fn end(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    let is_end = line.content().trim().eq_ignore_ascii_case("end");
    scanner.context.closed |= is_end;
    Ok(is_end.then(|| Claim::of(1)))
}

/// A number above the first puzzle: how many there are, the size of their boxes, or a label. The
/// reader checks it at the end.
pub fn number(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    let digits = line.content().trim();
    let is_first = scanner.context.puzzles == 0 && scanner.context.announced.len() < 2;
    let number = digits
        .parse()
        .ok()
        .filter(|_| is_first && !digits.starts_with('0'));
    let Some(number @ ..MOST_CASES) = number else {
        return Ok(None);
    };
    // A count such as 1000 looks like a row of a small grid, until the next line is seen.
    if line.kind == Kind::Row {
        let next = scanner.count_while(|index, line| index == 0 || line.kind == Kind::Blank)?;
        let is_wider =
            |next: Arc<Line>| matches!(next.kind, Kind::Record | Kind::Text) || next.width() >= 9;
        if !scanner.peek(next)?.is_some_and(is_wider) {
            return Ok(None);
        }
    }
    scanner.context.announced.push((line.number, number));
    scanner.context.preamble.clear();
    Ok(Some(Claim::of(1)))
}

/// Any other text. Among puzzles on lines it is more likely a damaged one, unless it is the next in
/// a series of titles.
pub fn text(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    let context = &mut scanner.context;
    Ok((!context.in_list || is_next_title(context, line)).then(|| skip(context, line)))
}

/// Takes a line for a title. It gets a warning unless it plainly is one.
pub fn skip(context: &mut Context, line: &Arc<Line>) -> Claim {
    let (text, mut claim) = (line.content(), Claim::of(1));
    claim.mentions = mentions(line.number, text);
    let labels_columns = line.width() > 1 && counts_up(line.cells());
    let is_plain = is_label(text) || labels_columns || is_next_title(context, line);
    if !is_plain && claim.mentions.iter().all(|own| own.rule.is_some()) {
        claim.warn(
            line.number,
            format!("skipped {}, which is not a puzzle", excerpt(text)),
        );
    }
    let series = series(line);
    context.preamble = Vec::from_iter((!series.is_empty()).then(|| Arc::clone(line)));
    (context.title, context.header) = (Some(series), None);
    claim
}

/// Skips the name of the variable that a row is assigned to.
pub fn name(line: &Line) -> Claim {
    let (name, mut claim) = (&line.text[line.row.name.clone()], Claim::default());
    claim.mentions = mentions(line.number, name);
    if words(name).filter(|word| !is_label(word)).count() > 1 {
        claim.warn(
            line.number,
            format!("skipped {} before the puzzle", excerpt(name)),
        );
    }
    claim
}

/// Whether a line is to the last title as `Grid 02` is to `Grid 01`, or is the number of the next
/// puzzle.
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
