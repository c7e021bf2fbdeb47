//! miniexact's two forms, one with names and one with numbers. Line breaks mean nothing among the
//! options of either.

mod named;
mod numbered;

use super::error::Fault;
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

/// Takes `amount`, the slice of `text` after a `$`, as the one `cost` that an option has.
fn set_cost(cost: &mut Option<i64>, text: &str, amount: &str) -> Result<i64, Fault> {
    let fault = |cause| Fault::at(text, amount, format_args!("the cost `{amount}` {cause}"));
    let number = amount
        .parse()
        .map_err(|_| fault("is not a whole number, or is out of range"))?;
    match cost.replace(number) {
        None => Ok(number),
        Some(_) => Err(fault("is this option's second")),
    }
}
