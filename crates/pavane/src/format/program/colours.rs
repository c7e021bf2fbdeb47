//! Finds the variables that stand for colours, as the LP writer spells them. Their rows mix signs,
//! and would otherwise be refused.
//!
//! ```text
//! x1 - y <= 0         y is 1 if x1 or x2 is,
//! x2 - y <= 0
//! x1 + x2 - y >= 0    and only then.
//! y + x3 <= 1         So x1 and x2 give this item one colour.
//! ```

use std::collections::BTreeMap;

use super::{Kind, Program, Row, Term};
use crate::format::error::Fault;

/// The rows that a variable is in, by what they say about it.
#[derive(Default)]
struct Rows {
    /// `x - y <= 0`.
    implications: Vec<usize>,
    /// `x1 + x2 - y >= 0`.
    sums: Vec<usize>,
    others: Vec<usize>,
}

/// Puts coloured terms in the place of each such variable, and drops the rows that define it.
pub fn recover(program: &mut Program, warnings: &mut Vec<Fault>) {
    let mut is_definition = vec![false; program.rows.len()];
    let mut additions = Vec::new();
    for (colour, rows) in candidates(&program.rows) {
        let (&[sum], &[item]) = (&rows.sums[..], &rows.others[..]) else {
            continue;
        };
        let implying = rows.implications.iter();
        let implying = implying.flat_map(|&row| positive(&program.rows[row]));
        let mut implying: Vec<_> = implying.map(|term| term.variable).collect();
        implying.sort_unstable();
        let members = || positive(&program.rows[sum]);
        let variable = &mut program.variables[colour];
        if variable.cost == 0
            && variable.range() == (0, 1)
            && members().map(|term| term.variable).eq(implying)
        {
            variable.kind = Kind::Colour;
            let colour = Some(colour);
            additions.extend(members().map(|&term| (item, Term { colour, ..term })));
            for row in rows.implications.into_iter().chain([sum]) {
                is_definition[row] = true;
            }
        }
    }
    let is_colour = |term: &Term| program.variables[term.variable].kind == Kind::Colour;
    let Some(colour) = additions.first().and_then(|(_, term)| term.colour) else {
        return;
    };
    let name = program.variables[colour].name;
    let message =
        format_args!("variables such as `{name}` stand for colours, so they are not options");
    warnings.push(Fault::at(name, message));
    for (item, term) in additions {
        program.rows[item].terms.push(term);
    }
    let mut is_definition = is_definition.into_iter();
    program.rows.retain_mut(|row| {
        row.terms.retain(|term| !is_colour(term));
        is_definition.next() == Some(false)
    });
}

/// The variables that some row subtracts, and whose other rows all say "at most one".
fn candidates(rows: &[Row]) -> BTreeMap<usize, Rows> {
    let defined = rows.iter().filter_map(subtracted);
    let mut found: BTreeMap<_, _> = defined
        .map(|variable| (variable, Rows::default()))
        .collect();
    for (number, row) in rows.iter().enumerate() {
        let (defined, is_item) = (subtracted(row), row.is_at_most_one());
        let positives = row.terms.len() as i128 - 1;
        for term in &row.terms {
            let Some(own) = found.get_mut(&term.variable) else {
                continue;
            };
            let is_defined = defined == Some(term.variable);
            if is_defined && positives == 1 && row.low < 0 && row.high == 0 {
                own.implications.push(number);
            } else if is_defined && positives > 0 && row.low == 0 && row.high >= positives {
                own.sums.push(number);
            } else if is_item {
                own.others.push(number);
            } else {
                found.remove(&term.variable);
            }
        }
    }
    found
}

/// The `y` of a row `x1 + x2 + … - y`.
fn subtracted(row: &Row) -> Option<usize> {
    let mut others = row.terms.iter().filter(|term| term.coefficient != 1);
    let only = others.next().filter(|_| others.next().is_none())?;
    (only.coefficient == -1).then_some(only.variable)
}

fn positive<'r, 'a>(row: &'r Row<'a>) -> impl Iterator<Item = &'r Term<'a>> {
    row.terms.iter().filter(|term| term.coefficient > 0)
}
