//! Lines and words, as the formats that name their items see them.
//!
//! White space is what C calls white space, since that is what Knuth's programs split at: a name
//! may hold any other character.

/// Whether a byte separates words.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The lines that are not blank, each without its indentation.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.filter_map(move |end| {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        Some(&line[line.bytes().position(|byte| !is_space(byte))?..])
    })
}

/// The words of some text.
pub fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let rest = &text[text.bytes().position(|byte| !is_space(byte))?..];
        let word;
        (word, text) = rest.split_at(rest.bytes().position(is_space).unwrap_or(rest.len()));
        Some(word)
    })
}

/// Splits `name:colour` at its first colon. The colour may be anything, even another colon.
#[inline]
pub fn coloured(word: &str) -> (&str, Option<&str>) {
    // Words are too short for a vectorised search to pay for its start.
    match word.bytes().position(|byte| byte == b':') {
        Some(colon) => (&word[..colon], Some(&word[colon + 1..])),
        None => (word, None),
    }
}

/// A name or a label made safe for a comment, which a line break would end.
pub fn one_line(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() || character.is_whitespace(),
        " ",
    )
}
