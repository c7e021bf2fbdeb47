//! miniexact's two forms, one with names and one with numbers. Line breaks mean nothing among the
//! options of either.

mod named;
mod numbered;

use super::error::{Fault, refuse};
use super::numbered::dialect;
use crate::problem::Problem;

pub(super) fn resembles(text: &str) -> bool {
    is_numbered(text) || text.trim_start().starts_with('<') && text.contains('>')
}

pub(super) fn read(text: &str, warnings: &mut Vec<Fault>) -> Result<Problem, Fault> {
    if is_numbered(text) {
        numbered::read(text)
    } else {
        named::read(text, warnings)
    }
}

fn is_numbered(text: &str) -> bool {
    matches!(dialect(text), Some("xc" | "xcc"))
}

/// Takes `amount`, which follows a `$`, as the one `cost` that an option has.
fn set_cost(cost: &mut Option<i64>, amount: &str) -> Result<i64, Fault> {
    let Ok(number) = amount.parse() else {
        refuse!(
            amount,
            "the cost `{amount}` is not a whole number, or is out of range"
        );
    };
    if cost.replace(number).is_some() {
        refuse!(amount, "the cost `{amount}` is this option's second");
    }
    Ok(number)
}
