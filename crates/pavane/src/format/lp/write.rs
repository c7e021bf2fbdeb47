//! Writes an LP file, so that an integer programming solver can check a verdict or an optimum.
//!
//! `xN` says that option `N` is chosen, and `yN_K` that item `N` takes the `K`th of its colours.
//! Items' own names appear only in comments, as the format allows few characters.

use std::fmt::Display;
use std::io::{self, Write};

use crate::format::Out;
use crate::format::terms::{Use, uses};
use crate::matrix::{OPEN, Role};
use crate::problem::Problem;
use crate::text::printable;

/// Some readers refuse a line of more than 255 bytes. A term has at most 34, a character four.
const TERMS_PER_LINE: usize = 6;
const LONGEST_COMMENT: usize = 60;

pub fn write(problem: &Problem, out: &mut Out) -> io::Result<()> {
    // The format has no empty sum, so there is always a first variable, if only one that is 0.
    let variables = 1..=problem.option_count().max(1);
    let option = |variable: usize| problem.option(variable - 1);

    writeln!(
        out,
        "\\ An exact cover problem. xN = 1 means that option N is chosen.\nMinimize"
    )?;
    let term = |variable| {
        let cost = option(variable).map_or(0, |option| option.cost());
        let sign = if cost < 0 { '-' } else { '+' };
        format!("{sign} {} x{variable}", cost.unsigned_abs())
    };
    write_row(out, "cost", variables.clone().map(term), "")?;

    writeln!(out, "Subject To")?;
    let can_be_chosen = |variable| option(variable).is_some_and(|option| option.has_primary());
    for variable in variables.clone().filter(|&n| !can_be_chosen(n)) {
        writeln!(out, " never{variable}: x{variable} = 0")?;
    }
    let mut colours = Vec::new();
    for (item, uses) in problem.items().zip(uses(problem)) {
        writeln!(out, "\\ {:.LONGEST_COMMENT$}", printable(item.name()))?;
        let number = item.index() + 1;
        let mut terms = Vec::new();
        for (Use { options, weight }, position) in uses.iter().zip(1..) {
            if let [only] = options[..] {
                terms.push(match weight {
                    1 => format!("+ x{only}"),
                    _ => format!("+ {weight} x{only}"),
                });
            } else {
                let colour = format!("y{number}_{position}");
                write_colour(out, &colour, options)?;
                terms.push(format!("+ {colour}"));
                colours.push(colour);
            }
        }
        let role = problem.matrix().role(item.index() as u32);
        write_bounds(out, &format!("item{number}"), terms, role)?;
    }

    writeln!(out, "Binary")?;
    let options = variables.map(|variable| format!("x{variable}"));
    for variable in options.chain(colours) {
        writeln!(out, " {variable}")?;
    }
    writeln!(out, "End")
}

/// Makes `colour` 1 exactly when one of the options is chosen.
fn write_colour(out: &mut Out, colour: &str, options: &[u32]) -> io::Result<()> {
    for option in options {
        writeln!(out, " {colour}_if{option}: x{option} - {colour} <= 0")?;
    }
    let terms = options.iter().map(|option| format!("+ x{option}"));
    let terms = terms.chain([format!("- {colour}")]);
    write_row(out, format!("{colour}_only"), terms, " >= 0")
}

fn write_bounds(out: &mut Out, name: &str, mut terms: Vec<String>, role: Role) -> io::Result<()> {
    let (low, high) = role.bounds();
    if terms.is_empty() {
        terms.push("0 x1".into());
    }
    if low == high {
        return write_row(out, name, &terms, format!(" = {low}"));
    }
    if high == OPEN {
        return write_row(out, name, &terms, format!(" >= {low}"));
    }
    if low > 0 {
        write_row(out, format!("{name}_low"), &terms, format!(" >= {low}"))?;
    }
    write_row(out, format!("{name}_high"), &terms, format!(" <= {high}"))
}

fn write_row(
    out: &mut Out,
    name: impl Display,
    terms: impl IntoIterator<Item: Display>,
    ending: impl Display,
) -> io::Result<()> {
    write!(out, " {name}:")?;
    for (position, term) in terms.into_iter().enumerate() {
        let wrap = position > 0 && position % TERMS_PER_LINE == 0;
        write!(out, "{} {term}", if wrap { "\n  " } else { "" })?;
    }
    writeln!(out, "{ending}")
}
