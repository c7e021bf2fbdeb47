//! Writes DLX text. Primary items move before secondary ones, and labels become comments.

use std::io::Write;

use crate::format::tidy::is_odd_space;
use crate::format::{Format, Out, WriteError};
use crate::problem::Problem;
use crate::text::{is_unprintable, printable};

pub fn write(problem: &Problem, out: &mut Out) -> Result<(), WriteError> {
    if let Some(what) = unspellable(problem) {
        return Err(WriteError::unspellable(Format::Dlx, what));
    }
    let mut gap = "";
    for (name, bounds) in problem
        .items()
        .filter_map(|item| Some((item.name(), item.bounds()?)))
    {
        match bounds.into_inner() {
            (1, 1) => write!(out, "{gap}{name}")?,
            (low, high) if low == high => write!(out, "{gap}{high}|{name}")?,
            (low, high) => write!(out, "{gap}{low}:{high}|{name}")?,
        }
        gap = " ";
    }
    gap = " | ";
    for item in problem.items().filter(|item| !item.is_primary()) {
        write!(out, "{gap}{}", item.name())?;
        gap = " ";
    }
    writeln!(out)?;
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
