//! The characters that puzzles are written with, and ways to cut a line into pieces.

use std::ops::Range;

/// Where something is in its line.
pub(super) type Span = Range<usize>;

/// What stands for an empty cell in every alphabet.
pub(super) fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*' | '·' | '•' | '□')
}

/// What draws a frame.
pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | ':' | '¦' | '‖' | '\u{2500}'..='\u{257f}')
}

pub(super) fn is_bracket(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')')
}

/// White space, and the invisible characters that come with pasted or joined text.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// What may come between cells.
fn is_filler(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (is_space(c)
            || is_bar(c)
            || is_bracket(c)
            || matches!(c, ',' | ';' | '"' | '\'' | '`' | '/' | '='))
}

/// The runs of characters within `span` that are not filler.
pub(super) fn words(text: &str, span: Span) -> Vec<Span> {
    let mut pieces = split(text, span, is_filler);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The pieces of `span` between separators, empty ones included.
pub(super) fn split(
    text: &str,
    span: Span,
    mut is_separator: impl FnMut(char) -> bool,
) -> Vec<Span> {
    let (mut pieces, mut start) = (Vec::new(), span.start);
    for (offset, c) in text[span.clone()].char_indices() {
        if is_separator(c) {
            pieces.push(start..span.start + offset);
            start = span.start + offset + c.len_utf8();
        }
    }
    pieces.push(start..span.end);
    pieces
}

/// Each character of `span`.
pub(super) fn characters(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let start = span.start;
    text[span]
        .char_indices()
        .map(move |(offset, c)| start + offset..start + offset + c.len_utf8())
}

/// The fields of a record, without their quotes and the space around them.
pub(super) fn fields(text: &str, span: Span, delimiter: char) -> Vec<Span> {
    let mut quoted = false;
    let pieces = split(text, span, |c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    });
    let is_padding = |c| is_space(c) || c == '"' || c == '\'';
    let trim = |piece: Span| {
        let kept = text[piece.clone()].trim_end_matches(is_padding);
        let inside_quotes = || {
            text[piece.clone()]
                .find(['"', '\''])
                .map_or(0, |quote| quote + 1)
        };
        let end = piece.start
            + if kept.is_empty() {
                inside_quotes()
            } else {
                kept.len()
            };
        end - kept.trim_start_matches(is_padding).len()..end
    };
    pieces.into_iter().map(trim).collect()
}

/// The delimiter that a record uses most, if it has any.
pub(super) fn delimiter(text: &str) -> Option<char> {
    let uses = |delimiter: &char| text.matches(*delimiter).count();
    ['\t', ';', ',']
        .into_iter()
        .filter(|delimiter| text.contains(*delimiter))
        .max_by_key(uses)
}

/// A whole number as people and numeric libraries write it: `7`, `07`, `-1`, `7.0`, `7.0e+00`.
pub(super) fn whole_number(word: &str) -> Option<i64> {
    word.parse().ok().or_else(|| {
        let is_decimal = !word.starts_with('.') && word.contains(['.', '+']);
        let number: f64 = word.parse().ok().filter(|_| is_decimal)?;
        (number.fract() == 0.0).then_some(number as i64)
    })
}

/// The pencil marks of a 9×9 cell that has a place for each digit, as in `1.3..6...`.
pub(super) fn placed_marks(word: &str) -> Option<u64> {
    let places: &[u8; 9] = word.as_bytes().try_into().ok()?;
    places.iter().zip(0..).try_fold(0, |marks, (&byte, bit)| {
        let is_blank = byte == b'0' || is_blank_mark(byte.into());
        if byte == b'1' + bit {
            Some(marks | 1 << bit)
        } else {
            is_blank.then_some(marks)
        }
    })
}

/// The start of a line, quoted so that it is safe to print.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 30;
    let text = text.trim_matches(is_space);
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
