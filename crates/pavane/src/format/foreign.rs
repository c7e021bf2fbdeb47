//! Names the files that people pass by mistake, which would otherwise be misread or get a
//! puzzling error.

use super::dlx;
use super::numbered::{dialect, sizes, statements};
use super::words::{lines, words};

/// How many lines may show what some text is: enough for a framed Sudoku under a title.
const OPENING: usize = 24;

/// With fewer digits above 1, what looks like a Sudoku may be a matrix with a slip in it.
const FEWEST_GIVENS: usize = 4;

/// The first bytes of files that people pass by mistake, and what to tell them.
const NOT_TEXT: [(&[u8], &str); 7] = [
    (
        b"PK\x03\x04",
        "this is a workbook or a zip archive; save it as CSV, or unpack it",
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "this is an Excel workbook; save it as CSV",
    ),
    (
        b"\xfd7zXZ\0",
        "this is compressed with xz; unpack it, or use gzip",
    ),
    (
        b"\x28\xb5\x2f\xfd",
        "this is compressed with zstd; unpack it, or use gzip",
    ),
    (
        b"\x93NUMPY",
        "this is a binary NumPy array; write it with numpy.savetxt",
    ),
    (b"\xff\xfe\0\0", "this is UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "this is UTF-32 text; save it as UTF-8"),
];

/// What to tell someone whose file starts with `head`, if that shows it not to be text.
pub fn binary(head: &[u8]) -> Option<&'static str> {
    let known = NOT_TEXT.iter().find(|(mark, _)| head.starts_with(mark));
    known.map(|&(_, advice)| advice)
}

/// What the text looks like, if that is a format which is not read as a problem.
pub fn text(text: &str) -> Option<&'static str> {
    // Knuth's generators show their puzzle in comments, and MPS and LP files have theirs.
    let is_comment = |line: &&str| line.starts_with(['*', '\\']) || dlx::is_comment(line);
    let opening = lines(text).skip_while(is_comment).take(OPENING);
    let opening: Vec<_> = opening.map(str::trim_end).collect();
    Some(if is_dimacs(text) {
        "this looks like DIMACS CNF, or a DIMACS graph, which pavane does not read"
    } else if is_markup(text) {
        "this looks like XML or HTML; save a table as CSV, or give a Sudoku to `pavane sudoku`"
    } else if is_packing(&opening) {
        "this looks like a packing puzzle, which is for `pavane pack`"
    } else if has_sudoku_line(&opening) || has_sudoku_grid(&opening) || has_sudoku_rules(&opening) {
        "this looks like a Sudoku, which is for `pavane sudoku`"
    } else {
        return None;
    })
}

fn has_prefix(line: &str, prefix: &str) -> bool {
    let start = line.get(..prefix.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

fn starts_with_any(line: &str, keywords: &[&str]) -> bool {
    let first = words(line).next().unwrap_or_default().trim_end_matches(':');
    keywords
        .iter()
        .any(|keyword| keyword.eq_ignore_ascii_case(first))
}

/// Weighted CNF has no `p` line, but marks its hard clauses with `h`.
fn is_dimacs(text: &str) -> bool {
    let head = statements(text).next().unwrap_or_default();
    let has_sizes = sizes::<2>(words(head).skip(2).take(2)).is_some();
    let is_clause = |line: &str| {
        line.starts_with("h ")
            && line.trim_end().ends_with(" 0")
            && words(line).skip(1).all(|word| word.parse::<i64>().is_ok())
    };
    let has_negation = || {
        statements(text)
            .take(OPENING)
            .any(|line| line.contains(" -"))
    };
    matches!(dialect(text), Some("cnf" | "wcnf" | "edge")) && has_sizes
        || is_clause(head) && has_negation()
}

/// miniexact's files start with `<` too, but end with an option.
fn is_markup(text: &str) -> bool {
    let text = text.trim();
    let closes = || text.ends_with("/>") || text.ends_with('>') && text.contains("</");
    has_prefix(text, "<?xml") || has_prefix(text, "<!doctype") || text.starts_with('<') && closes()
}

fn is_packing(opening: &[&str]) -> bool {
    let is_drawing = |line: &str| line.contains('#') && line.chars().all(|c| "#.? ".contains(c));
    let is_pieces = |line: &str| starts_with_any(line, &["piece", "pieces"]);
    let is_preamble = |line: &str| line.starts_with("# ") || line.starts_with("version ");
    let mut sections = opening.iter().skip_while(|line| is_preamble(line));
    match (sections.next(), sections.clone().next()) {
        (Some(&"board"), Some(next)) => {
            is_drawing(next) || *next != "board" && sections.any(|line| is_pieces(line))
        }
        (Some(first), Some(next)) => is_pieces(first) && is_drawing(next),
        _ => false,
    }
}

fn is_cell(character: char) -> bool {
    character.is_ascii_digit() || ".-_*?".contains(character)
}

/// Whether a cell holds a digit that a matrix does not.
fn is_given(cell: char) -> bool {
    matches!(cell, '2'..='9')
}

/// A puzzle on one line: 81 cells among other fields, or another size alone and with dots.
fn has_sudoku_line(opening: &[&str]) -> bool {
    let is_classic =
        |word: &str| word.len() == 81 && word.matches(is_given).count() >= FEWEST_GIVENS;
    let is_dotted = |line: &str| {
        [16, 36, 256, 625].contains(&line.len())
            && line.contains("..")
            && line.chars().all(|c| c == '.' || c.is_ascii_alphanumeric())
    };
    let is_puzzle = |line: &&str| is_dotted(line) || line.split(|c| !is_cell(c)).any(is_classic);
    opening.iter().take(3).any(is_puzzle)
}

/// Nine rows of nine cells, under any titles and between any rules.
fn has_sudoku_grid(opening: &[&str]) -> bool {
    let is_rule = |line: &str| line.contains("---") && !line.contains(|c: char| c.is_ascii_digit());
    let is_row = |line: &str| {
        let runs = || line.split(|c| !is_cell(c)).filter(|run| !run.is_empty());
        let has_runs = |size| runs().map(str::len).eq(std::iter::repeat_n(size, 9 / size));
        let has_commas =
            line.split(',').map(str::len).all(|size| size <= 1) && line.split(',').count() == 9;
        ([1, 3, 9].into_iter().any(has_runs) || has_commas) && !line.contains(char::is_alphabetic)
    };
    let is_title = |line: &str| {
        let is_short = words(line).nth(2).is_none() && sizes::<2>(words(line)).is_none();
        line.starts_with('#') || is_short && !is_row(line)
    };
    let unruled = opening.iter().filter(|line| !is_rule(line));
    let rows = unruled.skip_while(|line| is_title(line));
    let grid: Vec<_> = rows.take(9).take_while(|line| is_row(line)).collect();
    // A matrix may number its rows and its columns.
    let unnumbered = grid.iter().filter_map(|row| row.get(1..));
    let rows_with_givens = unnumbered.filter(|row| row.contains(is_given));
    grid.len() == 9 && rows_with_givens.count() >= FEWEST_GIVENS
}

/// A variant's file, with its `rules` and a section.
fn has_sudoku_rules(opening: &[&str]) -> bool {
    let is_section = |line: &&str| ["givens", "cages", "regions"].contains(line);
    let is_rules = |line: &&str| line.starts_with("rules ");
    opening.iter().take(3).any(is_rules) && opening.iter().any(is_section)
}
