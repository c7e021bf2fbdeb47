//! The two unrelated layouts that share the extension `.ec`.
//!
//! ```text
//! c numbered, after DIMACS        3 2
//! p ec 3                          a b|x
//! s 1 3                           a x
//! s 2                             b
//! ```

use itertools::Itertools;

use super::dlx;
use super::error::{At, Fault, refuse};
use super::numbered::{self, check_count, dialect, sizes, statements};
use super::words::{lines, words};
use crate::problem::Problem;

pub fn resembles(text: &str) -> bool {
    let Some([head, names, option]) = lines(text).next_array() else {
        return is_numbered(text);
    };
    let is_named = sizes(words(head)).is_some_and(|[items, _]| split_names(names).count() == items)
        && words(names).any(|name| name != "0" && name != "1")
        && split_names(names).any(|name| Some(name) == words(option).next());
    is_named || is_numbered(text)
}

pub fn read(text: &str) -> Result<Problem, Fault> {
    if is_numbered(text) {
        read_numbered(text)
    } else {
        read_named(text)
    }
}

fn is_numbered(text: &str) -> bool {
    dialect(text) == Some("ec")
}

fn read_numbered(text: &str) -> Result<Problem, Fault> {
    let mut lines = statements(text);
    let head = lines.next().unwrap_or(text);
    let sizes: Result<Vec<usize>, _> = words(head).skip(2).map(str::parse).collect();
    let (items, options) = match sizes.as_deref() {
        Ok(&[items]) => (items, None),
        Ok(&[items, options]) => (items, Some(options)),
        _ => refuse!(head, "expected `p ec` and the number of items"),
    };
    let mut builder = numbered::items(items, 0, text).at(head)?;
    for line in lines {
        let mut words = words(line);
        if words.next() != Some("s") {
            refuse!(line, "expected `s` and an option's item numbers");
        }
        numbered::add_option(&mut builder, line, words, items)?;
    }
    let problem = builder.build();
    let found = problem.option_count();
    check_count("options", options.unwrap_or(found), found).at(head)?;
    Ok(problem)
}

fn read_named(text: &str) -> Result<Problem, Fault> {
    let mut lines = lines(text);
    let head = lines.next().unwrap_or(text);
    let Some([items, options]) = sizes(words(head)) else {
        let message =
            "expected `p ec` and the number of items, or the numbers of items and options";
        return Err(Fault::at(head, message));
    };
    let names = lines.next().unwrap_or(&text[text.len()..]);
    // The bar needs no spaces here. Where the count says otherwise, it gives bounds as in DLX text.
    let bar = names.find('|');
    let bar = bar.filter(|_| split_names(names).count() == items);
    let (primary, secondary) = names.split_at(bar.unwrap_or(names.len()));
    let problem = dlx::read_lines(text, words(primary).chain(words(secondary)), lines)?;
    check_count("items", items, problem.item_count()).at(head)?;
    check_count("options", options, problem.option_count()).at(head)?;
    Ok(problem)
}

/// The names in a line of items, where the bar needs no spaces.
fn split_names(line: &str) -> impl Iterator<Item = &str> {
    line.split('|').flat_map(words)
}
