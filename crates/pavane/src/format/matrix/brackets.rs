//! Cuts up a matrix as programming languages write it: `[[1, 0], [0, 1]]`, `{{1, 0}, {0, 1}}`,
//! `[(1, 0), (0, 1)]`, `A = array([[1 0] [0 1]])` or `[1 0; 0 1]`.

use super::cell::Cell;
use super::separator::is_comment;
use crate::format::error::Fault;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Whether the text starts as such a matrix does.
pub fn is_bracketed(text: &str) -> bool {
    let mut tokens = tokens(text).filter(|&token| token != "\n").peekable();
    let openers: String =
        std::iter::from_fn(|| tokens.next_if(|t| t.starts_with(OPENERS))).collect();
    // A title or a header may start with `(1)`.
    let is_clear = match &openers[..] {
        "" => false,
        "(" | "{" => text
            .trim_end()
            .trim_end_matches([',', ';'])
            .ends_with(CLOSERS),
        _ => true,
    };
    is_clear
        && tokens
            .next()
            .is_some_and(|first| Cell::of(first).entry().is_some())
}

/// Hands each row's entries to `add_row`. Every entry is as deep in brackets as the first.
pub fn split<'a>(text: &'a str, mut add_row: impl FnMut(&[&'a str])) -> Result<(), Fault> {
    let opening = tokens(text).filter(|&token| token != "\n");
    let row_depth = opening
        .take_while(|token| token.starts_with(OPENERS))
        .count();
    let (mut closers, mut row, mut previous) = (Vec::new(), Vec::new(), "");
    // Whether one pair of brackets holds all the rows, and whether the matrix is over.
    let (mut is_flat, mut ended) = (false, false);
    for token in tokens(text) {
        let refuse = |message: &str| Err(Fault::at(text, token, message));
        let in_row = closers.len() == row_depth;
        let ends_row = match token {
            "," if previous == "," => return refuse("nothing stands between these commas"),
            "," => false,
            // NumPy wraps a long row over several lines, so a nested row ends only at its bracket.
            "\n" | ";" => {
                let parts_rows = !row.is_empty() && (token == ";" || row_depth == 1);
                is_flat |= parts_rows;
                parts_rows
            }
            _ if token.starts_with(CLOSERS) => {
                if !closers
                    .pop()
                    .is_some_and(|closer| token.starts_with(closer))
                {
                    return refuse("the brackets do not match");
                } else if in_row && row.is_empty() && !is_flat {
                    return refuse("this row is empty");
                }
                ended |= is_flat || !in_row;
                !row.is_empty()
            }
            _ if ended => return refuse("the matrix has ended, and a file holds only one"),
            _ => {
                match OPENERS.iter().position(|&opener| token.starts_with(opener)) {
                    Some(_) if in_row => return refuse("a bracket opens inside a row"),
                    Some(kind) => closers.push(CLOSERS[kind]),
                    None if in_row => row.push(token),
                    None => return refuse(&format!("`{token}` is outside the rows")),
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
    match closers.is_empty() {
        true => Ok(()),
        false => Err(Fault::new(
            text.trim_end().len(),
            "the brackets do not match",
        )),
    }
}

/// The words, marks and line ends from the matrix's first bracket on, less any comments.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_mark =
        |c: char| OPENERS.contains(&c) || CLOSERS.contains(&c) || matches!(c, ',' | ';' | '\n');
    let mut rest = past_the_name(text);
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

/// Skips the comments at the start, then any `A =`, then any function's name before its `(`.
fn past_the_name(text: &str) -> &str {
    fn past_a_name(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.')
    }
    let mut rest = text.trim_start();
    while is_comment(rest) {
        rest = rest.trim_start_matches(|c| c != '\n').trim_start();
    }
    let assigned = past_a_name(rest).trim_start().strip_prefix('=');
    let rest = assigned.unwrap_or(rest).trim_start();
    Some(past_a_name(rest))
        .filter(|call| call.starts_with('('))
        .unwrap_or(rest)
}
