//! What the formats share that give their sizes first and call their items `1`, `2` and so on.

use super::error::Fault;
use super::words::{lines, words};
use crate::problem::Builder;

/// A file may declare this many more items than it has bytes. Beyond that its size line is a slip,
/// and obeying it could exhaust the memory.
const SPARE_ITEMS: usize = 1 << 20;

/// Starts a problem with numbered items, the primary ones first, as `text` asks.
pub fn items(primary: usize, secondary: usize, text: &str) -> Result<Builder, String> {
    let count = primary.saturating_add(secondary);
    if count > text.len() + SPARE_ITEMS {
        return Err(format!(
            "{count} items are far more than this file could cover"
        ));
    }
    let mut builder = Builder::default();
    for number in 1..=count {
        let declared = match number <= primary {
            true => builder.primary(number.to_string()),
            false => builder.secondary(number.to_string()),
        };
        declared.map_err(|error| error.to_string())?;
    }
    Ok(builder)
}

/// The index of the item that `word`, a slice of `text`, numbers from 1 to `count`.
pub fn item(text: &str, word: &str, count: usize) -> Result<usize, Fault> {
    match word.parse() {
        Ok(number @ 1..) if number <= count => Ok(number - 1),
        _ => {
            let message = format_args!("unknown item `{word}`; the items are 1 to {count}");
            Err(Fault::at(text, word, message))
        }
    }
}

/// The numbers that these words are, if they are `N` numbers and nothing else.
pub fn sizes<'a, const N: usize>(words: impl Iterator<Item = &'a str>) -> Option<[usize; N]> {
    let numbers: Option<Vec<_>> = words.take(N + 1).map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}

/// Holds a file to its own line of sizes, which is what shows that it was cut short.
pub fn check_count(what: &str, promised: usize, found: usize) -> Result<(), String> {
    if promised == found {
        return Ok(());
    }
    Err(format!(
        "this line gives the number of {what} as {promised}, but the file has {found}"
    ))
}

/// The lines of a file in the manner of DIMACS, less the comments, whose first word is `c`.
pub fn statements(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| words(line).next() != Some("c"))
}

/// The word after the `p` that opens such a file, which names its format.
pub fn dialect(text: &str) -> Option<&str> {
    let mut words = words(statements(text).next()?);
    words.next().filter(|&first| first == "p").and(words.next())
}
