//! A whole puzzle on one line, and the other fields of that line.

use std::sync::Arc;

use super::title;
use crate::input;
use crate::sudoku::read::draft::{Draft, is_map};
use crate::sudoku::read::entry::{Found, Remark};
use crate::sudoku::read::layout::Layout;
use crate::sudoku::read::line::{Kind, LONGEST_ROW, Line, is_small_puzzle, record_words};
use crate::sudoku::read::lines::Halt;
use crate::sudoku::read::row::{Style, length};
use crate::sudoku::read::scanner::{Attempt, Claim, Scanner};
use crate::sudoku::read::vocabulary::{Mention, is_label, mentions};
use crate::sudoku::read::words::{excerpt, is_blank, may_be_blank, span, symbols, whole_number};
use crate::sudoku::template::Template;
use crate::sudoku::{Rules, Shape};

/// More fields than this are not an id and some ratings.
const MOST_FIELDS: usize = 16;

/// A puzzle in one word, perhaps after an id or in a link, and before ratings and its solution.
pub fn word(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    if line.kind != Kind::Record {
        return Ok(None);
    }
    let (text, place) = (line.content(), line.row.cells[0].clone());
    let (head, puzzle, tail) = (
        &text[..place.start],
        &text[place.clone()],
        &text[place.end..],
    );
    // HoDoKu's `:technique:digits:puzzle:…` goes on with the player's marks and a step.
    if head.trim().starts_with(':') && head.matches(':').count() == 3 {
        return Ok(Some(read(scanner, line.number, puzzle, &[])));
    }
    let others = Vec::from_iter(record_words(text).filter(|word| span(text, word) != place));
    let mut claim = read(scanner, line.number, puzzle, &others);
    let fields = Vec::from_iter(
        others
            .into_iter()
            .filter(|word| length(word) != length(puzzle)),
    );
    let is_usual = |word: &&str| {
        let is_number = word.contains(|c: char| c.is_ascii_digit()) && word.len() <= LONGEST_ROW;
        is_number || *word == "-" || is_label(word)
    };
    let odd = fields.iter().filter(|word| !is_usual(word));
    let (before, after): (Vec<&str>, _) =
        odd.partition(|word| span(text, word).start < place.start);
    // The id is any one word, or all of a link.
    let stray = before.get(1).filter(|_| !head.contains("://"));
    if let Some(word) = stray.or(after.first()).or(fields.get(MOST_FIELDS)) {
        claim.warn(
            line.number,
            format!("skipped {} beside the puzzle", excerpt(word)),
        );
    }
    for part in [head, tail] {
        claim.mentions.extend(mentions(
            line.number,
            part.trim_matches([' ', '\t', ',', ';']),
        ));
    }
    Ok(Some(claim))
}

/// Reads a word as a puzzle. Each other word that is as long must be its solution or its regions.
pub fn read<'a>(
    scanner: &mut Scanner,
    line: u64,
    mut puzzle: &'a str,
    others: &[&'a str],
) -> Claim {
    let mut grids = Vec::from_iter(
        others
            .iter()
            .copied()
            .filter(|word| length(word) == length(puzzle)),
    );
    let is_layout = |word: &str| is_map(&Vec::from_iter(symbols(word)));
    if let Some(other) = grids
        .iter_mut()
        .find(|word| is_layout(puzzle) && !is_layout(word))
    {
        std::mem::swap(&mut puzzle, other);
    }
    let maps = grids.extract_if(.., |word| is_layout(word));
    let map = |text: &str| input::Line {
        number: line as usize,
        text: text.into(),
    };
    let layout = Layout {
        region_map: maps.map(map).collect(),
        ..Layout::default()
    };
    let draft = Draft {
        cells: symbols(puzzle).collect(),
        lines: vec![line],
        is_jigsaw: !layout.is_empty(),
        ..Draft::default()
    };
    let mut claim = draft.read(scanner, 1);
    scanner.context.in_list = true;
    match claim.found.pop() {
        Some(Found::Entry(entry)) => claim
            .found
            .push(Found::of(layout.apply(&Rules::default(), entry), line)),
        // A number that a spreadsheet has rounded is beyond repair, so say what happened to it.
        _ if puzzle.to_lowercase().contains("e+") && puzzle.parse::<f64>().is_ok() => {
            let cause = format!(
                "a spreadsheet has rounded the puzzle to {puzzle}; keep that column as text"
            );
            return claim.with(Found::Malformed(Remark::new(line, cause)));
        }
        fault => {
            claim.found.extend(fault);
            return claim;
        }
    }
    let is_small = length(puzzle) <= 81;
    for grid in grids {
        let is_given =
            |cell: &str| !is_blank(cell) && (!is_small || matches!(cell.as_bytes(), [b'1'..=b'9']));
        let agrees =
            |(own, cell): (&str, &str)| is_given(cell) && (own == cell || may_be_blank(own));
        if is_small && !symbols(grid).all(|cell| is_given(cell) || may_be_blank(cell)) {
            let cause = "is as long as the puzzle, and is neither its solution nor its regions";
            claim.mentions.push(Mention::new(line, grid, None, cause));
        } else if !symbols(grid).all(is_given) {
            claim.warn(line, "only the first puzzle of a line is read");
        } else if !symbols(puzzle).zip(symbols(grid)).all(agrees) {
            claim.warn(
                line,
                format!(
                    "skipped {}, which is not the puzzle's solution",
                    excerpt(grid)
                ),
            );
        }
    }
    claim
}

/// A puzzle that is all the cells of a line, with anything or nothing between them.
pub fn cells(scanner: &mut Scanner, line: &Arc<Line>) -> Attempt {
    if !matches!(line.kind, Kind::Row | Kind::Vacant) || !is_whole(scanner, line)? {
        return Ok(None);
    }
    let holes = line.row.cells.clone();
    let between = Vec::from_iter(
        holes
            .windows(2)
            .map(|pair| &line.text[pair[0].end..pair[1].start]),
    );
    // In an array of rows, a cell too many in one would make up for a cell too few in another.
    let is_end = |text: &&str| text.contains([']', '}', ')']) && text.contains(['[', '{', '(']);
    let widths = Vec::from_iter(between.split(is_end).map(|row| row.len() + 1));
    if let Some(row) = widths.iter().position(|&width| width != widths[0]) {
        let cause = format!(
            "row {} has {} cells, but the first has {}",
            row + 1,
            widths[row],
            widths[0]
        );
        return Ok(Some(Claim::refusal(1, line.number, cause)));
    }
    let template = between
        .iter()
        .any(|text| !text.is_empty())
        .then(|| Template {
            text: format!("{}\n", line.text),
            holes: line.row.cells.clone(),
            ..Template::default()
        });
    let draft = Draft {
        cells: line.cells().collect(),
        lines: vec![line.number],
        separated: line.row.style != Style::Runs,
        template,
        ..Draft::default()
    };
    let mut claim = draft.read(scanner, 1);
    claim.absorb(title::name(line));
    scanner.context.in_list = true;
    Ok(Some(claim))
}

/// Whether cells are a whole puzzle, or the stump of one in a list, rather than a row of a grid.
fn is_whole(scanner: &mut Scanner, line: &Line) -> Result<bool, Halt> {
    let (width, context) = (line.width(), &scanner.context);
    let small = Shape::of_cells(width).map(Shape::size);
    let last_size = context.last_shape.map(Shape::size);
    let is_like_last = context.in_list && small.is_some() && small == last_size;
    let may_be_frame = line.has_fields() || !context.preamble.is_empty() || context.in_list;
    let is_listed =
        context.in_list && !context.gap && line.row.style == Style::Runs && !line.row.framed;
    Ok(match (small, scanner.hints.size) {
        _ if line.kind == Kind::Vacant && may_be_frame && !is_like_last => false,
        _ if width > Shape::LARGEST => true,
        (None, _) => is_listed && last_size != Some(width),
        (Some(_), Some(named)) => named.size() != width,
        _ if is_like_last && (is_listed || is_small_puzzle(line.cells())) => true,
        _ => starts_small_puzzles(scanner, width)?,
    })
}

/// Whether the next line, of 16, 36 or 64 cells, is a whole small puzzle, by the lines after it.
fn starts_small_puzzles(scanner: &mut Scanner, width: usize) -> Result<bool, Halt> {
    let (mut rows, mut large, mut repeats) = (0, 0, false);
    scanner.count_while(|index, line| match line.kind {
        Kind::Row | Kind::Vacant if line.width() == width => {
            // No row has a value twice, and nearly every whole puzzle does.
            let mut values = Vec::from_iter(
                line.cells()
                    .filter_map(whole_number)
                    .filter(|&value| value > 0),
            );
            values.sort_unstable();
            let is_small = is_small_puzzle(line.cells());
            (rows, large) = (rows + 1, large + usize::from(!is_small));
            repeats = is_small && large <= 1 && !values.is_sorted_by(|a, b| a < b);
            !repeats && rows < width
        }
        kind => matches!(kind, Kind::Blank | Kind::Frame | Kind::Comment) && index < 4 * width,
    })?;
    Ok(repeats || large == 0 || rows < width && 2 * large <= rows)
}
