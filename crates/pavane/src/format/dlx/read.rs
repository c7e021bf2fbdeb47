//! Reads every file that DLX1, DLX2, DLX3 or DLX5 accepts, with the meaning that it has there.

use std::num::{IntErrorKind, ParseIntError};

use super::short::ShortNames;
use crate::format::ceiling::Ceilings;
use crate::format::error::{At, Fault, bounds_on_secondary, offset_in, refuse, weight_and_colour};
use crate::format::words::{coloured, lines, words};
use crate::matrix::{HEAVIEST, OPEN};
use crate::problem::{Builder, Problem};

pub fn read(text: &str) -> Result<Problem, Fault> {
    let mut lines = lines(text).filter(|line| !is_comment(line));
    let Some(items) = lines.next() else {
        refuse!(
            text,
            "there is no line of items, only blank lines and comments"
        );
    };
    read_lines(text, words(items), lines)
}

/// Reads the words that declare the items and the lines of options, which are slices of `text`.
pub fn read_lines<'a>(
    text: &str,
    items: impl Iterator<Item = &'a str> + Clone,
    options: impl Iterator<Item = &'a str>,
) -> Result<Problem, Fault> {
    let mut builder = Problem::builder();
    let mut short = ShortNames::new(items.clone().count());
    let ceilings = declare_items(&mut builder, &mut short, text, items)?;
    for line in options {
        add_option(&mut builder, &short, text, line)?;
    }
    ceilings.check(builder.build())
}

/// Whether the text gets as far as a line of items and one option.
pub fn opens(text: &str) -> bool {
    let Some(option) = lines(text).filter(|line| !is_comment(line)).nth(1) else {
        return false;
    };
    read(&text[..offset_in(text, option) + option.len()]).is_ok()
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with('|') || line.starts_with("//") && words(line).next() == Some("//")
}

fn declare_items<'a>(
    builder: &mut Builder,
    short: &mut ShortNames,
    text: &str,
    words: impl Iterator<Item = &'a str>,
) -> Result<Ceilings<'a>, Fault> {
    let (mut secondary, mut ceilings) = (false, Ceilings::default());
    for mut word in words {
        if let Some(name) = word.strip_prefix('|') {
            if std::mem::replace(&mut secondary, true) {
                refuse!(
                    word,
                    "a second bar; one bar parts the primary items from the secondary"
                );
            }
            if name.is_empty() {
                continue;
            }
            word = name;
        }
        let (item, high) = declare_item(builder, word, secondary).at(word)?;
        ceilings.note(item, high, word);
        let name = word.rsplit('|').next().unwrap_or(word);
        short.insert(onward(text, name), name.len(), item);
    }
    Ok(ceilings)
}

/// Gives the item's number, and any upper bound that the word states.
fn declare_item(
    builder: &mut Builder,
    word: &str,
    secondary: bool,
) -> Result<(usize, Option<u32>), String> {
    let (bounds, name) = match word.split_once('|') {
        Some((bounds, name)) => (Some(bounds), name),
        None => (None, word),
    };
    if name.contains([':', '|']) {
        return Err(format!(
            "`{word}` is not an item: a name holds no `:` or `|`, and bounds are written `1:3|name`"
        ));
    }
    let (declared, high) = match bounds {
        None if secondary => (builder.secondary(name), None),
        None => (builder.primary(name), None),
        Some(_) if secondary => return Err(bounds_on_secondary(name)),
        Some(bounds) => {
            let (low, high) = parse_bounds(bounds, name)?;
            (builder.bounded(name, low..=high.unwrap_or(OPEN)), high)
        }
    };
    Ok((declared.map_err(|error| error.to_string())?, high))
}

/// Reads the `2`, the `1:3` or the `1:` that stands before the item `name`.
fn parse_bounds(bounds: &str, name: &str) -> Result<(u32, Option<u32>), String> {
    let (low, high) = match bounds.split_once(':') {
        // DLX3 reads no digits as zero.
        Some(("", high)) => ("0", Some(high)),
        Some((low, "")) => (low, None),
        Some((low, high)) => (low, Some(high)),
        None => (bounds, Some(bounds)),
    };
    let explain = |error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => format!(
            "a bound of item `{name}` is above the largest, {}",
            u32::MAX
        ),
        _ => format!(
            "`{bounds}` is not a bound such as `2`, `1:3` or `1:`; the bar before the secondary \
             items needs a space before it"
        ),
    };
    let high = high.map(str::parse).transpose().map_err(explain)?;
    Ok((low.parse().map_err(explain)?, high))
}

fn add_option(
    builder: &mut Builder,
    short: &ShortNames,
    text: &str,
    line: &str,
) -> Result<(), Fault> {
    let mut option = builder.option::<usize>([]).at(line)?;
    let mut total = 0;
    for word in words(line) {
        let known = |name: &str| short.get(onward(text, name), name.len());
        let added = if let Some(item) = known(word) {
            option.item(item)
        } else if let Some(amount) = word.strip_prefix('|') {
            total = add_cost(total, amount).at(word)?;
            Ok(option.cost(total))
        } else {
            match coloured(word) {
                ("", _) => refuse!(word, "a colour must touch its item: `x:red`"),
                (name, None) => match weighted(name)? {
                    Some((weight, name)) => match known(name) {
                        Some(item) => option.weighted(item, weight),
                        None => option.weighted(name, weight),
                    },
                    None => option.item(name),
                },
                (name, Some(colour)) => match known(name) {
                    Some(item) => option.coloured(item, colour),
                    None if name.contains('|') => return Err(weight_and_colour(word)).at(word),
                    None => option.coloured(name, colour),
                },
            }
        };
        option = added.at(word)?;
    }
    Ok(())
}

/// The weight and the name in a word such as `3|name`, if it has a bar.
#[inline]
fn weighted(word: &str) -> Result<Option<(u32, &str)>, Fault> {
    let Some(bar) = word.bytes().position(|byte| byte == b'|') else {
        return Ok(None);
    };
    match (word[..bar].parse(), &word[bar + 1..]) {
        (Ok(_), "") => refuse!(word, "a weight must touch its item: `3|name`"),
        (Ok(weight), name) => Ok(Some((weight, name))),
        (Err(_), _) => refuse!(
            word,
            "`{word}` is not an item with a weight from 1 to {HEAVIEST}, such as `3|name`; the bar \
             of a cost needs a space before it"
        ),
    }
}

/// The text from the start of `part` to its own end.
#[inline]
fn onward<'a>(text: &'a str, part: &str) -> &'a [u8] {
    &text.as_bytes()[offset_in(text, part)..]
}

/// An option may state several costs, which add up.
fn add_cost(total: i64, amount: &str) -> Result<i64, String> {
    let too_large = || format!("a cost must lie between {} and {}", i64::MIN, i64::MAX);
    let cost = amount.parse::<i64>().map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => too_large(),
        IntErrorKind::Empty => {
            "a cost touches its bar, as in `|40`, and a comment needs a line to itself".into()
        }
        _ => format!("the cost `{amount}` is not a whole number"),
    })?;
    total.checked_add(cost).ok_or_else(too_large)
}
