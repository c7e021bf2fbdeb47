//! Writes DLX text. Primary items move before secondary ones, and labels become comments.

use std::io::Write;

use itertools::Itertools;

use crate::format::tidy::is_odd_space;
use crate::format::{Format, Out, WriteError};
use crate::problem::Problem;
use crate::text::{is_unprintable, printable};

pub fn write(problem: &Problem, out: &mut Out) -> Result<(), WriteError> {
    if let Some(what) = unspellable(problem) {
        return Format::Dlx.cannot_spell(&what);
    }
    let primary = problem.items().filter_map(|item| {
        let name = item.name();
        Some(match item.bounds()?.into_inner() {
            (1, 1) => name.into(),
            (low, high) if low == high => format!("{high}|{name}"),
            (low, _) if item.is_open() => format!("{low}:|{name}"),
            (low, high) => format!("{low}:{high}|{name}"),
        })
    });
    let bar = problem.features().secondary_items.then(|| "|".into());
    let secondary = problem.items().filter(|item| !item.is_primary());
    let secondary = secondary.map(|item| item.name().into());
    writeln!(out, "{}", primary.chain(bar).chain(secondary).format(" "))?;
    let has_costs = problem.features().costs;
    for option in problem.options() {
        if let Some(label) = option.label() {
            writeln!(out, "| {}", printable(label))?;
        }
        if has_costs {
            writeln!(out, "{option} |{}", option.cost())?;
        } else {
            writeln!(out, "{option}")?;
        }
    }
    Ok(())
}

fn unspellable(problem: &Problem) -> Option<String> {
    let breaks_a_word = |c: char| c.is_whitespace() || is_unprintable(c) || is_odd_space(c);
    if !problem.items().any(|item| item.is_primary()) {
        return Some("a problem with no primary item".into());
    }
    for name in problem.items().map(|item| item.name()) {
        if name.contains(breaks_a_word) || name.contains([':', '|']) || name == "//" {
            return Some(format!(
                "the item name {name:?}, as a name is one word without `:`, `|` or control characters"
            ));
        }
    }
    problem.options().find_map(|option| {
        let number = option.index() + 1;
        if option.entries().len() == 0 {
            return Some(format!("an empty option (option {number})"));
        }
        let mut colours = option.entries().filter_map(|(_, colour)| colour);
        let colour = colours.find(|colour| colour.contains(breaks_a_word))?;
        Some(format!(
            "the colour {colour:?} (option {number}), as a colour is one word"
        ))
    })
}
