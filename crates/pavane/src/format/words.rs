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
#[inline]
pub fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let rest = &text[text.bytes().position(|byte| !is_space(byte))?..];
        let word;
        (word, text) = rest.split_at(word_length(rest.as_bytes()));
        Some(word)
    })
}

/// Looks at eight bytes at once, since a loop would mispredict the end of every word.
#[inline]
fn word_length(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    if let Some(&bytes) = text.first_chunk() {
        let bytes = u64::from_le_bytes(bytes);
        // The lowest bit set marks the first byte that is a space or a control character.
        let low = bytes.wrapping_sub(ONES * 0x21) & !bytes & (ONES * 0x80);
        let length = low.trailing_zeros() as usize / 8;
        if low != 0 && is_space(text[length]) {
            return length;
        }
    }
    text.iter()
        .position(|&byte| is_space(byte))
        .unwrap_or(text.len())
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
