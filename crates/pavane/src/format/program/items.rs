//! Makes the items and options of a 0/1 program whose coefficients are positive.

use std::ops::RangeInclusive;

use hashbrown::HashSet;

use super::{Kind, Program, Row, Term};
use crate::format::error::{At, Fault, refuse};
use crate::matrix::OPEN;
use crate::problem::Problem;

pub fn build(
    program: &Program,
    costs: Option<&[i64]>,
    warnings: &mut Vec<Fault>,
) -> Result<Problem, Fault> {
    let Program {
        variables, rows, ..
    } = program;
    let mut builder = Problem::builder();
    let names: HashSet<_> = rows.iter().filter_map(|row| row.name).collect();
    let unused = |mut name: String| {
        while names.contains(&*name) {
            name.push('\'');
        }
        name
    };

    // A row of "at most one" is a secondary item, if its options can be chosen without it.
    let mut is_in_other_row = vec![false; variables.len()];
    for term in rows
        .iter()
        .filter(|row| !row.is_at_most_one())
        .flat_map(|row| &row.terms)
    {
        is_in_other_row[term.variable] = true;
    }
    let mut has_primary = vec![false; variables.len()];
    let mut columns: Vec<Vec<(usize, &Term)>> = vec![Vec::new(); variables.len()];
    for (item, row) in rows.iter().enumerate() {
        let name = row
            .name
            .map_or_else(|| unused(format!("c{}", item + 1)), String::from);
        let is_secondary = row.terms.iter().any(|term| term.colour.is_some())
            || row.is_at_most_one() && row.terms.iter().all(|term| is_in_other_row[term.variable]);
        if is_secondary {
            builder.secondary(name).at(row.place)?;
        } else if let Some(bounds) = bounds(row)? {
            builder.bounded(name, bounds).at(row.place)?;
        } else {
            let message = format_args!("{row} can never hold, so no option is given its item");
            warnings.push(Fault::at(row.place, message));
            builder.primary(name).at(row.place)?;
            continue;
        }
        for term in &row.terms {
            has_primary[term.variable] |= !is_secondary;
            columns[term.variable].push((item, term));
        }
    }

    let options = variables.iter().enumerate();
    for (number, variable) in options.filter(|(_, variable)| variable.kind != Kind::Colour) {
        let name = variable.name;
        // An item of its own fixes a variable, or lets one be chosen that has no other.
        let own = match variable.range() {
            (_, 0) => Some(("=0", 0..=0)),
            (1, _) => Some(("=1", 1..=1)),
            _ => (!has_primary[number]).then_some(("<=1", 0..=1)),
        };
        let own = own.map(|(end, bounds)| builder.bounded(unused(format!("{name}{end}")), bounds));
        let mut option = builder.option(own.transpose().at(name)?).at(name)?;
        for &(item, term) in &columns[number] {
            let added = match (term.colour, term.coefficient) {
                (Some(colour), _) => option.coloured(item, variables[colour].name),
                (None, 1) => option.item(item),
                (None, weight) => option.weighted(item, weight as u32),
            };
            option = added.at(term.place)?;
        }
        if let Some(costs) = costs {
            option = option.cost(costs[number]);
        }
        option.label(name);
    }
    Ok(builder.build())
}

/// The bounds of a row's item, or `None` for those that an item cannot have and no sum meets.
fn bounds(row: &Row) -> Result<Option<RangeInclusive<u32>>, Fault> {
    let total: i128 = row.terms.iter().map(|term| term.coefficient).sum();
    let stated = |bound| u32::try_from(bound).ok().filter(|&bound| bound < OPEN);
    let low = row.low.max(0);
    match (stated(low), stated(row.high)) {
        _ if low > row.high => Ok(None),
        (Some(low), Some(high)) => Ok(Some(low..=high)),
        (Some(low), None) if row.high >= total => Ok(Some(low..=OPEN)),
        _ if low > total => Ok(None),
        _ => refuse!(
            row.place,
            "a bound of {row} is above the largest, {}",
            OPEN - 1
        ),
    }
}
