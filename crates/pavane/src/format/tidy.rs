//! Undoes what editors, old systems and the clipboard do to text.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use super::{Format, Loaded, ParseError};

/// Reads a stream to its end, but gives up as soon as it proves to be too long, or not text.
pub fn read_at_most(mut source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    const CHUNK: u64 = 1 << 20;
    let refuse = |cause: String| Err(io::Error::new(ErrorKind::InvalidData, cause));
    let mut bytes = Vec::new();
    loop {
        let (start, room) = (bytes.len(), (limit - bytes.len()) as u64);
        let wanted = room.min(CHUNK);
        let length = source.by_ref().take(wanted).read_to_end(&mut bytes)?;
        if memchr::memchr(0, &bytes[start..]).is_some() {
            return refuse("this is not text: it has zero bytes".into());
        } else if (length as u64) < wanted || (room == 0 && source.read(&mut [0])? == 0) {
            return Ok(bytes);
        } else if room == 0 {
            let mebibytes = limit as f64 / f64::from(1 << 20);
            return refuse(format!("the text is over the limit of {mebibytes} MiB"));
        }
    }
}

/// Drops a byte-order mark and DOS's end-of-file mark, and mends the line ends of the old Mac OS.
pub fn line_ends(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    if text.trim_end().contains('\n') {
        text.into()
    } else {
        text.replace('\r', "\n").into()
    }
}

/// White space that is not ASCII, such as a web page's non-breaking space.
pub fn is_odd_space(character: char) -> bool {
    !character.is_ascii() && (character.is_whitespace() || "\u{200b}\u{feff}".contains(character))
}

/// Reads text that may have odd spaces. Inside a name they are part of it, as they are for Knuth;
/// anywhere else they are stray.
pub fn despite_odd_spaces(
    text: &str,
    read: impl Fn(&str) -> Result<Loaded, ParseError>,
) -> Result<Loaded, ParseError> {
    let literal = read(text);
    if text.is_ascii() || !text.contains(is_odd_space) || literal.as_ref().is_ok_and(has_no_strays)
    {
        return literal;
    }
    let tidied = read(&text.replace(is_odd_space, " "));
    if tidied.is_err() && literal.is_ok() {
        literal
    } else {
        tidied
    }
}

fn has_no_strays(loaded: &Loaded) -> bool {
    let items = loaded.problem.items().map(|item| item.name());
    let entries = loaded.problem.options().flat_map(|option| option.entries());
    let mut names = items.chain(entries.filter_map(|(_, colour)| colour));
    loaded.format == Format::Json || names.all(|name| name.trim_matches(is_odd_space) == name)
}
