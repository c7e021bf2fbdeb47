//! The two unrelated layouts that share the extension `.ec`.
//!
//! ```text
//! c numbered, after DIMACS        3 2
//! p ec 3                          a b c
//! s 1 3                           a c
//! s 2                             b
//! ```

use super::dlx;
use super::error::Fault;
use super::matrix::{check_count, numbered_items};
use super::words::{lines, words};
use crate::problem::Problem;

pub fn resembles(text: &str) -> bool {
    let opening: Vec<_> = lines(text).take(3).collect();
    let [head, names, option] = opening[..] else {
        return is_numbered(text);
    };
    let is_named = sizes(head).is_some_and(|[items, _]| words(names).count() == items)
        && words(names).any(|name| name != "0" && name != "1")
        && words(names).any(|name| Some(name) == words(option).next());
    is_named || is_numbered(text)
}

pub fn read(text: &str) -> Result<Problem, Fault> {
    if is_numbered(text) {
        read_numbered(text)
    } else {
        read_named(text)
    }
}

fn statements(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| words(line).next() != Some("c"))
}

fn is_numbered(text: &str) -> bool {
    statements(text)
        .next()
        .is_some_and(|line| words(line).take(2).eq(["p", "ec"]))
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
    let mut builder = numbered_items(items, text).map_err(|error| Fault::at(text, head, error))?;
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
            let Some(item) = word.parse().ok().filter(|item| (1..=items).contains(item)) else {
                let message = format_args!("unknown item `{word}`; the items are 1 to {items}");
                return Err(Fault::at(text, word, message));
            };
            option = option
                .item(item - 1)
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
    let Some([items, options]) = sizes(head) else {
        let message =
            "expected `p ec` and the number of items, or the numbers of items and options";
        return Err(Fault::at(text, head, message));
    };
    let names = lines.next().unwrap_or(&text[text.len()..]);
    let problem = dlx::read_lines(text, names, lines)?;
    check_count("items", items, problem.item_count())
        .and_then(|()| check_count("options", options, problem.option_count()))
        .map_err(|message| Fault::at(text, head, message))?;
    Ok(problem)
}

fn sizes(line: &str) -> Option<[usize; 2]> {
    let numbers: Option<Vec<_>> = words(line).take(3).map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}
