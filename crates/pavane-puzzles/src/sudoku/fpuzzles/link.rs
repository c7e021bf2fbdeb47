//! The links that hold a puzzle, and those that only look as if they did.

use super::lz;
use crate::input::{InputError, refuse};

/// What a line has a link to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// The JSON of f-puzzles, which is packed from this byte on.
    Packed(usize),
    /// A puzzle in SudokuPad's own format.
    Drawing,
    /// A puzzle that is kept on a server.
    Short,
}

/// How any JSON object begins when it is packed.
const OPENING: &str = "N4";

/// The sites whose short links stand for a puzzle.
const HOSTS: &str = "f-puzzles.com/ sudokupad.app/ crackingthecryptic.com/ tinyurl.com/";

/// No short link is longer, even with its settings.
const LONGEST_SHORT_LINK: usize = 160;

/// Undoes `%2B` and the like: twice, as a mail filter wraps a link in another.
pub fn unescape(text: &str) -> String {
    let once = |text: &str| {
        let mut pieces = text.split('%');
        let mut plain = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let byte = piece.get(..2).map(|own| u8::from_str_radix(own, 16));
            match byte {
                Some(Ok(byte @ b' '..=b'~')) => {
                    plain.push(byte.into());
                    plain += &piece[2..];
                }
                _ => plain.extend(["%", piece]),
            }
        }
        plain
    };
    once(&once(text))
}

/// The link in a text without escapes. A short one counts only if it is all of the text.
pub fn find(text: &str) -> Option<Link> {
    let small = text.to_ascii_lowercase();
    let after = |mark: &str, from: usize| Some(from + small[from..].find(mark)? + mark.len());
    let code = |prefix: &str| Some(text.find(&[prefix, OPENING].concat())? + prefix.len());
    let loaded = after("f-puzzles.com", 0).and_then(|host| after("load=", host));
    let is_word = text.len() <= LONGEST_SHORT_LINK && text.split_whitespace().count() == 1;
    let has_id = |host| after(host, 0).is_some_and(|at| !text[at..].trim().is_empty());
    if let Some(start) = loaded.or_else(|| code("fpuzzles")).or_else(|| code("fpuz")) {
        Some(Link::Packed(start))
    } else if text.contains("sclN4I") || text.contains("ctcN4I") {
        Some(Link::Drawing)
    } else {
        (is_word && HOSTS.split(' ').any(has_id)).then_some(Link::Short)
    }
}

impl Link {
    /// The JSON in this link, and the text before and after the link.
    pub fn open(self, text: &str) -> Result<(String, [&str; 2]), InputError> {
        let start = match self {
            Self::Packed(start) => start,
            Self::Drawing => refuse!(
                "this is SudokuPad's own format, which has only drawings and no rules; \
                 use the puzzle's f-puzzles link"
            ),
            Self::Short => refuse!(
                "a short link holds no puzzle, and pavane fetches nothing; \
                 use the long link, from f-puzzles or SudokuPad"
            ),
        };
        let (json, length) = lz::unpack(&text[start..])?;
        let in_link = |c: char| !c.is_whitespace() && !",;\"".contains(c);
        let before = text[..start].trim_end_matches(in_link);
        let after = text[start + length..].trim_start_matches(in_link);
        Ok((json, [before, after]))
    }
}

fn packed(json: &str) -> Result<String, InputError> {
    if json.chars().count() > lz::MOST_UNITS {
        let most = lz::MOST_UNITS;
        refuse!("this puzzle is over the limit of {most} characters in a link");
    }
    Ok(lz::pack(json))
}

/// f-puzzles writes its own links without escapes.
pub fn to_f_puzzles(json: &str) -> Result<String, InputError> {
    Ok(format!("https://www.f-puzzles.com/?load={}", packed(json)?))
}

/// The code is part of a path here, in which two slashes would be taken for one.
pub fn to_sudokupad(json: &str) -> Result<String, InputError> {
    let code = packed(json)?.replace('/', "%2F").replace('+', "%2B");
    let code = code.replace('=', "%3D");
    Ok(format!("https://sudokupad.app/fpuzzles{code}"))
}
