//! A variable, and the checks that it takes no value but 0 and 1.

use super::Row;
use crate::format::error::{Fault, refuse};
use crate::format::number::INFINITE;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Continuous,
    Integer,
    Binary,
    /// It stood for a colour, and is no option.
    Colour,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub kind: Kind,
    pub cost: i128,
    pub low: i128,
    pub high: i128,
    /// The last text that gave it a bound.
    pub bounded_at: Option<&'a str>,
    /// Whether an MPS marker made it an integer. Most solvers then take it for binary, unless it is
    /// given a bound.
    pub is_marked: bool,
}

impl<'a> Variable<'a> {
    pub fn new(name: &'a str) -> Self {
        Self {
            name,
            kind: Kind::Continuous,
            cost: 0,
            low: 0,
            high: INFINITE,
            bounded_at: None,
            is_marked: false,
        }
    }

    /// Declares its kind. Of several, the narrowest holds.
    pub fn declare(&mut self, kind: Kind) {
        self.kind = self.kind.max(kind);
    }

    /// Its least and greatest values, by its bounds and its kind.
    pub(super) fn range(&self) -> (i128, i128) {
        match self.kind {
            Kind::Binary | Kind::Colour => (self.low.max(0), self.high.min(1)),
            Kind::Continuous | Kind::Integer => (self.low, self.high),
        }
    }
}

/// Refuses a variable that can be a fraction or negative, or can never be 0 or 1.
pub(super) fn check_kinds(variables: &[Variable]) -> Result<(), Fault> {
    for variable in variables {
        let (name, (low, high)) = (variable.name, variable.range());
        let bound = variable.bounded_at.unwrap_or(name);
        if variable.kind == Kind::Continuous && low != high {
            refuse!(
                name,
                "variable `{name}` is continuous, and only 0/1 variables can be read"
            );
        } else if low < 0 {
            refuse!(
                bound,
                "variable `{name}` can be negative, and only 0/1 variables can be read"
            );
        } else if low > high.min(1) {
            refuse!(
                bound,
                "the bounds of variable `{name}` allow neither 0 nor 1"
            );
        }
    }
    Ok(())
}

/// Refuses an integer that neither its bounds nor one of the rows, all positive, keep below 2.
pub(super) fn check_ranges(
    variables: &[Variable],
    rows: &[Row],
    warnings: &mut Vec<Fault>,
) -> Result<(), Fault> {
    let mut can_pass_one: Vec<_> = variables.iter().map(|each| each.range().1 > 1).collect();
    for row in rows {
        for term in &row.terms {
            can_pass_one[term.variable] &= 2 * term.coefficient <= row.high;
        }
    }
    let mut assumed = None;
    for (variable, _) in variables.iter().zip(can_pass_one).filter(|&(_, can)| can) {
        let name = variable.name;
        if !variable.is_marked || variable.bounded_at.is_some() {
            refuse!(
                variable.bounded_at.unwrap_or(name),
                "variable `{name}` is an integer that can be above 1, and only 0/1 variables can \
                 be read"
            );
        }
        assumed.get_or_insert(name);
    }
    warnings.extend(assumed.map(|name| {
        Fault::at(
            name,
            format_args!("integers without bounds, such as `{name}`, are read as 0 or 1"),
        )
    }));
    Ok(())
}
