//! What a line is, as far as that line alone can tell.

use super::row::{FEWEST_CELLS, Row};
use super::words::{self, Span, is_blank_mark, is_space, whole_number};
use crate::sudoku::{Alphabet, Shape};

/// The longest word that can be a row: one of 36×36, with a character too many.
const LONGEST_ROW: usize = 37;

/// An id of up to this many digits is not mistaken for a puzzle that was cut short.
const LONGEST_ID: usize = 20;

pub(super) struct Line {
    /// From 1.
    pub number: u64,
    pub text: String,
    pub kind: Kind,
    pub row: Row,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Comment,
    /// Part of a frame.
    Rule,
    /// The word that closes a judge's input.
    End,
    /// XML.
    Markup,
    /// A title, a header, a number or anything else.
    Text,
    /// A row of a grid, or perhaps a whole small puzzle.
    Row,
    /// Only dashes, stars, underscores or empty space: a rule, or a row without a given.
    Vacant,
    /// A whole puzzle, or an attempt at one, in a word: its `row` has that word as its only cell.
    Word,
    /// A whole puzzle, or an attempt at one, with something between its cells.
    Spread,
}

impl Line {
    pub fn new(number: u64, text: String, alphabet: Option<&Alphabet>) -> Self {
        let (kind, row) = classify(&text, alphabet);
        Self {
            number,
            text,
            kind,
            row,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.row.texts(&self.text)
    }

    pub fn blank_mark(&self) -> Option<char> {
        self.row.blank_mark(&self.text)
    }

    /// The number, if the line is one and nothing else.
    pub fn as_number(&self) -> Option<u64> {
        let digits = self.text.trim_matches(is_space);
        digits.parse().ok().filter(|_| !digits.starts_with('0'))
    }
}

fn classify(text: &str, alphabet: Option<&Alphabet>) -> (Kind, Row) {
    let trimmed = text.trim_matches(is_space);
    let bare = |kind| (kind, Row::default());
    if trimmed.trim_start_matches('"').starts_with('#') || trimmed.starts_with("//") {
        return bare(Kind::Comment);
    } else if trimmed.eq_ignore_ascii_case("end") {
        return bare(Kind::End);
    } else if trimmed
        .strip_prefix('<')
        .is_some_and(|tag| tag.starts_with(|c: char| c.is_alphabetic() || "?!".contains(c)))
    {
        return bare(Kind::Markup);
    }
    let span = 0..text
        .find(" #")
        .or_else(|| text.find("\t#"))
        .unwrap_or(text.len());
    let words = words::words(text, span.clone());
    let marks = || words.iter().flat_map(|word| text[word.clone()].chars());
    let is_stroke = |c| is_blank_mark(c) || "+~–—".contains(c);
    let mark = marks().next();
    let unwritten = marks().all(is_stroke);
    let crossed = || text.contains(|c| "+=~–—─━═┄┈╌".contains(c));
    if unwritten && (marks().any(|c| Some(c) != mark) || crossed() && !text.contains('[')) {
        return bare(Kind::Rule);
    }
    let vacant = unwritten && mark.is_none_or(|mark| "-_*".contains(mark));
    if !vacant && let Some(word) = puzzle_word(text, &words) {
        return (
            Kind::Word,
            Row {
                cells: vec![word],
                ..Row::default()
            },
        );
    }
    let row = Row::new(text, span);
    let kind = match row.width() {
        // A line of dashes is a puzzle only at the length of the commonest ones.
        81 | 256 | 625 if vacant && words.len() == 1 => Kind::Spread,
        width if vacant && (Shape::of_size(width).is_some() || row.delimited) => Kind::Vacant,
        _ if trimmed.is_empty()
            || mark.is_none() && words::delimiter(trimmed).is_some() && !row.framed =>
        {
            Kind::Blank
        }
        _ if vacant => Kind::Rule,
        width if width < FEWEST_CELLS || is_prose(text, &row, &words, alphabet) => Kind::Text,
        width if width > Shape::LARGEST => Kind::Spread,
        _ => Kind::Row,
    };
    (kind, row)
}

/// The word that is the puzzle, among ids, ratings, counts and solutions.
fn puzzle_word(text: &str, words: &[Span]) -> Option<Span> {
    let word = |span: &Span| &text[span.clone()];
    let length = |span: &Span| word(span).chars().count();
    let longest = words.iter().map(length).max()?;
    let is_blank = |c| is_blank_mark(c) || matches!(c, '0' | 'x' | 'X');
    let is_numeric = |span: &Span| {
        word(span)
            .chars()
            .all(|c| c.is_ascii_digit() || is_blank(c))
    };
    if longest <= LONGEST_ROW {
        // Alone, a word of this length may be a row; and so may each of many.
        let is_small = |span: &&Span| is_small_puzzle(word(span).split_inclusive(|_| true));
        return words
            .iter()
            .find(is_small)
            .filter(|_| words.len() > 1 && words.len() != longest)
            .cloned();
    }
    let mut longest_words = words.iter().filter(|span| length(span) == longest);
    let first = longest_words.clone().next()?;
    // A solution has no empty cell, and a hash is rarely all digits.
    let damaged = words.iter().find(|span| {
        let is_like = is_numeric(span) || word(span).contains('.') && length(span) > longest / 2;
        span.start < first.start && length(span) > LONGEST_ID && is_like
    });
    if word(first).contains(is_blank) {
        return Some(first.clone());
    }
    let unsolved = longest_words.find(|span| word(span).contains(is_blank));
    Some(unsolved.or(damaged).unwrap_or(first).clone())
}

/// Whether these cells, which could be one row of a large grid, can be all of a small one.
pub(super) fn is_small_puzzle<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let Some(shape) = Shape::of_cells(cells.clone().count()) else {
        return false;
    };
    let is_blank = |cell: &str| {
        cell.chars()
            .all(|c| is_blank_mark(c) || matches!(c, 'x' | 'X'))
    };
    cells.all(|cell| {
        is_blank(cell) || whole_number(cell).is_some_and(|value| value <= shape.size() as i64)
    })
}

/// Whether a line is words, rather than cells with perhaps a slip among them.
fn is_prose(text: &str, row: &Row, words: &[Span], alphabet: Option<&Alphabet>) -> bool {
    let is_known = |c: char| {
        c.is_ascii_digit()
            || is_blank_mark(c)
            || matches!(c, 'x' | 'X')
            || alphabet.is_some_and(|alphabet| alphabet.value(c).is_some())
    };
    let is_foreign = |cell: &&str| {
        !cell
            .strip_prefix('u')
            .filter(|rest| !rest.is_empty())
            .unwrap_or(cell)
            .chars()
            .all(is_known)
            && whole_number(cell).is_none()
    };
    if 3 * row.texts(text).filter(is_foreign).count() <= row.width() {
        return false;
    }
    // Only a large grid has letters. They are in one case, and in groups of one length.
    let letters = || {
        row.texts(text)
            .flat_map(str::chars)
            .filter(|&c| !is_known(c))
    };
    let small = letters().filter(char::is_ascii_lowercase).count();
    let capital = letters().filter(char::is_ascii_uppercase).count();
    let one_case = letters().count() - small.max(capital) <= 1;
    let even = words.iter().all(|word| word.len() == words[0].len());
    let distinct = || {
        letters()
            .enumerate()
            .all(|(index, letter)| !letters().take(index).any(|other| other == letter))
    };
    let is_large_row = if row.separated && !even {
        // Pencil marks are in order, as the letters of words seldom are.
        row.texts(text)
            .all(|cell| cell.chars().is_sorted_by(|a, b| a < b))
    } else {
        (even || small == 0)
            && (row.blank_mark(text).is_some() || row.width() > Shape::LARGEST || distinct())
    };
    !(row.width() > 9 && one_case && is_large_row)
}
