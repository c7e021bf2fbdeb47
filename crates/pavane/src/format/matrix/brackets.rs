//! Cuts up a matrix as programming languages write it: `[[1, 0], [0, 1]]`, `{{1, 0}, {0, 1}}`,
//! `[(1, 0), (0, 1)]`, `A = array([[1 0] [0 1]])` or `[1 0; 0 1]`.

use itertools::Itertools;

use super::cell::{Cell, is_comment};
use crate::format::error::{Fault, refuse};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Functions that make a matrix of their argument. Any other, such as `transpose`, may change it.
const MAKERS: [&str; 6] = ["array", "asarray", "csr_matrix", "mat", "matrix", "tensor"];

/// NumPy wraps a row at 75 columns, so a line that it has wrapped is at least this long.
const WRAPPED_LINE: usize = 70;

/// Whether the text starts as such a matrix does.
pub fn is_bracketed(text: &str) -> bool {
    let mut tokens = tokens(text).filter(|&token| token != "\n").peekable();
    let openers = tokens.peeking_take_while(|token| token.starts_with(OPENERS));
    let openers: String = openers.collect();
    // A title or a header may start with `(1)`.
    let end = text.trim_end().trim_end_matches([',', ';']);
    let is_clear = match &openers[..] {
        "" => false,
        "(" | "{" => end.ends_with(CLOSERS),
        _ => true,
    };
    is_clear && tokens.next().map(Cell::of).and_then(Cell::entry).is_some()
}

/// Hands each row's entries to `add_row`. Every entry is as deep in brackets as the first.
pub fn split<'a>(text: &'a str, mut add_row: impl FnMut(&[&'a str])) -> Result<(), Fault> {
    let (function, _) = function_and_matrix(text);
    let name = function.rsplit('.').next().unwrap_or_default();
    if !name.is_empty() && !MAKERS.iter().any(|own| own.eq_ignore_ascii_case(name)) {
        refuse!(
            function,
            "pavane cannot apply `{function}`; write out its result"
        );
    }
    let opening = tokens(text).filter(|&token| token != "\n");
    let row_depth = opening
        .take_while(|token| token.starts_with(OPENERS))
        .count();
    let (mut closers, mut row, mut previous) = (Vec::new(), Vec::new(), "");
    // Whether one pair of brackets holds all the rows, and whether the matrix is over.
    let (mut is_flat, mut ended) = (false, false);
    let has_row_lines = row_depth == 1 && !has_wrapped_rows(text);
    for token in tokens(text).filter(|token| !token.starts_with("dtype=")) {
        let in_row = closers.len() == row_depth;
        let ends_row = match token {
            "," if previous == "," => refuse!(token, "nothing stands between these commas"),
            "," => false,
            // NumPy wraps a long row over several lines, so a nested row ends only at its bracket.
            "\n" | ";" => {
                let parts_rows = !row.is_empty() && (token == ";" || has_row_lines);
                is_flat |= parts_rows;
                parts_rows
            }
            _ if token.starts_with(CLOSERS) => {
                if !closers.pop().is_some_and(|own| token.starts_with(own)) {
                    refuse!(token, "the brackets do not match");
                } else if in_row && row.is_empty() && !is_flat {
                    refuse!(token, "this row is empty");
                }
                ended |= is_flat || !in_row;
                !row.is_empty()
            }
            _ if ended => refuse!(token, "the matrix has ended, and a file holds only one"),
            _ => {
                match OPENERS.iter().position(|&opener| token.starts_with(opener)) {
                    Some(_) if in_row => refuse!(token, "a bracket opens inside a row"),
                    Some(kind) => closers.push(CLOSERS[kind]),
                    None if in_row => row.push(token),
                    None => refuse!(token, "`{token}` is outside the rows"),
                }
                false
            }
        };
        if ends_row {
            add_row(&row);
            row.clear();
        }
        previous = token;
    }
    if !closers.is_empty() {
        refuse!(&text[text.trim_end().len()..], "the brackets do not match");
    }
    Ok(())
}

/// Whether rows in brackets follow each other, and the first is wrapped rather than a matrix itself.
fn has_wrapped_rows(text: &str) -> bool {
    let mut lines = function_and_matrix(text).1.lines();
    let [first, second] = [(); 2].map(|()| lines.next().unwrap_or_default());
    let entries = |line: &str| line.split_whitespace().count();
    text.matches('[').nth(1).is_some()
        && (first.len() >= WRAPPED_LINE || entries(first) > entries(second))
}

/// The words, marks and line ends from the matrix's first bracket on, less any comments.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_mark =
        |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c) || matches!(c, ',' | ';' | '\n');
    let mut rest = function_and_matrix(text).1;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
        if is_comment(rest) {
            rest = &rest[rest.find('\n')?..];
        }
        let end = rest.find(|c: char| is_mark(c) || c.is_whitespace());
        let token;
        (token, rest) = rest.split_at_checked(end.unwrap_or(rest.len()).max(1))?;
        Some(token)
    })
}

/// Past any comments and `A =`: the name of any function that is called, and the text after it.
fn function_and_matrix(text: &str) -> (&str, &str) {
    fn past_a_name(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.')
    }
    let mut rest = text.trim_start();
    while is_comment(rest) {
        rest = rest.trim_start_matches(|c| c != '\n').trim_start();
    }
    let assigned = past_a_name(rest).trim_start().strip_prefix('=');
    let rest = assigned.unwrap_or(rest).trim_start();
    let call = Some(past_a_name(rest)).filter(|call| call.starts_with('('));
    rest.split_at(rest.len() - call.unwrap_or(rest).len())
}
