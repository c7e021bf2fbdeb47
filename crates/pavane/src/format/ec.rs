//! The two unrelated layouts that share the extension `.ec`.
//!
//! ```text
//! c numbered, after DIMACS        3 2
//! p ec 3                          a b|x
//! s 1 3                           a x
//! s 2                             b
//! ```

use super::dlx;
use super::error::Fault;
use super::numbered::{self, check_count, dialect, sizes, statements};
use super::words::{lines, words};
use crate::problem::Problem;

pub fn resembles(text: &str) -> bool {
    let opening: Vec<_> = lines(text).take(3).collect();
    let [head, names, option] = opening[..] else {
        return is_numbered(text);
    };
    let is_named = sizes(words(head)).is_some_and(|[items, _]| name_count(names) == items)
        && words(names).any(|name| name != "0" && name != "1")
        && words(names)
            .flat_map(|word| word.split('|'))
            .any(|name| Some(name) == words(option).next());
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
        _ => {
            return Err(Fault::at(
                text,
                head,
                "expected `p ec` and the number of items",
            ));
        }
    };
    let mut builder =
        numbered::items(items, 0, text).map_err(|error| Fault::at(text, head, error))?;
    for line in lines {
        let mut words = words(line);
        if words.next() != Some("s") {
            return Err(Fault::at(
                text,
                line,
                "expected `s` and an option's item numbers",
            ));
        }
        let mut option = builder
            .option::<usize>([])
            .map_err(|e| Fault::at(text, line, e))?;
        for word in words {
            option = option
                .item(numbered::item(text, word, items)?)
                .map_err(|error| Fault::at(text, word, error))?;
        }
    }
    let problem = builder.build();
    let found = problem.option_count();
    check_count("options", options.unwrap_or(found), found)
        .map_err(|e| Fault::at(text, head, e))?;
    Ok(problem)
}

fn read_named(text: &str) -> Result<Problem, Fault> {
    let mut lines = lines(text);
    let head = lines.next().unwrap_or(text);
    let Some([items, options]) = sizes(words(head)) else {
        let message =
            "expected `p ec` and the number of items, or the numbers of items and options";
        return Err(Fault::at(text, head, message));
    };
    let names = lines.next().unwrap_or(&text[text.len()..]);
    // The bar needs no spaces here. Where the count says otherwise, it gives bounds as in DLX text.
    let bar = names.find('|').filter(|_| name_count(names) == items);
    let (primary, secondary) = names.split_at(bar.unwrap_or(names.len()));
    let problem = dlx::read_lines(text, words(primary).chain(words(secondary)), lines)?;
    check_count("items", items, problem.item_count())
        .and_then(|()| check_count("options", options, problem.option_count()))
        .map_err(|message| Fault::at(text, head, message))?;
    Ok(problem)
}

fn name_count(line: &str) -> usize {
    line.split('|').flat_map(words).count()
}
