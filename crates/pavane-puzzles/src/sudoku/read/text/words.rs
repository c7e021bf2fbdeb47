//! The characters that puzzles are written with, and ways to cut a line into pieces.

use std::ops::Range;

/// Where something is in its line.
pub type Span = Range<usize>;

/// What programs print for a value that is missing.
const MISSING: [&str; 6] = ["None", "null", "nil", "nan", "NaN", "NA"];

/// What stands for an empty cell in every alphabet.
pub fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*' | '?' | '·' | '•' | '□')
}

/// Whether a cell has no given, in any alphabet.
pub fn is_blank(cell: &str) -> bool {
    cell.chars().all(is_blank_mark) || MISSING.contains(&cell)
}

/// Whether a cell has no given, unless the alphabet has `0` or `x` for a symbol.
pub fn may_be_blank(cell: &str) -> bool {
    is_blank(cell) || matches!(cell, "0" | "-1" | "x" | "X")
}

/// What draws a frame.
pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | ':' | '¦' | '‖' | '\u{2500}'..='\u{257f}')
}

pub fn is_bracket(c: char) -> bool {
    "[]{}()".contains(c)
}

/// The pieces of a text between spaces, bars, brackets, quotes and the parts of a link.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_link = text.contains(':') && text.contains("://");
    let is_filler = move |c: char| match c {
        '0'..='9' | 'A'..='Z' | '.' => false,
        '?' | '&' | '#' => is_link,
        _ => " \t,;\"'`/=".contains(c) || is_bar(c) || is_bracket(c),
    };
    text.split(is_filler).filter(|word| !word.is_empty())
}

/// The cells of a word that has nothing between them. HoDoKu's `+5`, a player's entry, is one.
pub fn symbols(word: &str) -> impl Iterator<Item = &str> + Clone {
    let is_one_cell = MISSING.contains(&word);
    word.split_inclusive(move |c| !is_one_cell && c != '+')
}

/// How many cells that is.
pub fn length(word: &str) -> usize {
    match word.len() > 4 && word.is_ascii() && !word.contains('+') {
        true => word.len(),
        false => symbols(word).count(),
    }
}

/// The fields of a record, without their quotes and the space around them.
pub fn fields(text: &str, delimiter: char) -> Vec<&str> {
    let mut quoted = false;
    let pieces = text.split(|c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    let fields = pieces.map(|piece| match piece.trim_matches([' ', '\t', '"', '\'']) {
        // The place of an empty field is inside its quotes.
        "" => &piece[piece.find(['"', '\'']).map_or(0, |quote| quote + 1)..][..0],
        field => field,
    });
    fields.collect()
}

/// The delimiter that a record uses most, if it has any.
pub fn delimiter(text: &str) -> Option<char> {
    let used = ['\t', ';', ','].into_iter().filter(|&c| text.contains(c));
    used.max_by_key(|&c| text.matches(c).count())
}

/// Where `part`, a slice of `text`, is.
pub fn span(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// A whole number as people and numeric libraries write it: `7`, `07`, `-1`, `7.0`, `7.0e+00`.
pub fn whole_number(word: &str) -> Option<i64> {
    word.parse().ok().or_else(|| {
        let is_decimal = !word.starts_with('.') && word.contains(['.', '+']);
        let number: f64 = word.parse().ok().filter(|_| is_decimal)?;
        (number.fract() == 0.0).then_some(number as i64)
    })
}

/// The pencil marks of a 9×9 cell that has a place for each digit, as in `1.3..6...`.
pub fn placed_marks(word: &str) -> Option<u64> {
    let places = symbols(Some(word).filter(|word| word.len() == 9)?).zip(0..);
    let mark = |(place, bit): (&str, u64)| match place.parse() == Ok(bit + 1) {
        true => Some(1 << bit),
        false => may_be_blank(place).then_some(0),
    };
    places.map(mark).sum()
}

/// Whether these are labels that count up: from 0, from 1 or from `A`.
pub fn counts_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let labels = || labels.clone();
    let from = |first: i64| labels().zip(first..).all(|(own, n)| own.parse() == Ok(n));
    from(0) || from(1) || labels().zip('A'..).all(|(own, c)| own.chars().eq([c]))
}

/// The start of a text, in quotes.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 30;
    let text = text.trim();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
