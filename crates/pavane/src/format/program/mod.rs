//! A linear program as an MPS or LP file states it, and the problem that a 0/1 program is.
//!
//! A variable becomes an option with its name as the label. A row becomes an item, with its
//! coefficients as weights. The readers take any program; what is not a 0/1 program is refused here.

mod colours;
mod items;
mod row;
mod variable;

use hashbrown::HashMap;

use super::error::{Fault, refuse};
use crate::problem::Problem;
pub use row::{Row, Term};
pub use variable::{Kind, Variable};

/// Its names and places are slices of the file's text.
#[derive(Default)]
pub struct Program<'a> {
    pub variables: Vec<Variable<'a>>,
    numbers: HashMap<&'a str, usize>,
    pub rows: Vec<Row<'a>>,
    /// The text that asks for the greatest value of the objective, if any does.
    pub maximise: Option<&'a str>,
    /// The constant in the objective, with its text.
    pub constant: Option<(i128, &'a str)>,
}

impl<'a> Program<'a> {
    /// The number of a variable, if there is one of this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    /// The number of a variable, which is added if it is new.
    pub fn variable(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.variables.push(Variable::new(name));
            self.variables.len() - 1
        })
    }

    pub fn into_problem(mut self, warnings: &mut Vec<Fault>) -> Result<Problem, Fault> {
        self.rows.iter_mut().for_each(Row::merge_terms);
        variable::check_kinds(&self.variables)?;
        colours::recover(&mut self, warnings);
        for row in &mut self.rows {
            row.make_positive(&self.variables)?;
        }
        variable::check_ranges(&self.variables, &self.rows, warnings)?;
        let costs = self.costs(warnings)?;
        items::build(&self, costs.as_deref(), warnings)
    }

    /// Each variable's cost, unless all are 0. The cheapest solution is the program's optimum.
    fn costs(&self, warnings: &mut Vec<Fault>) -> Result<Option<Vec<i64>>, Fault> {
        let sign = if self.maximise.is_some() { -1 } else { 1 };
        let cost = |variable: &Variable| match i64::try_from(sign * variable.cost) {
            Ok(cost) => Ok(cost),
            Err(_) => refuse!(
                variable.name,
                "the cost of `{}` is out of range",
                variable.name
            ),
        };
        let costs: Vec<_> = self.variables.iter().map(cost).collect::<Result<_, _>>()?;
        let has_costs = costs.iter().any(|&cost| cost != 0);
        let constant = self.constant.filter(|&(constant, _)| constant != 0);
        if let Some(place) = self.maximise.filter(|_| has_costs) {
            let constant = constant.map_or(String::new(), |(constant, _)| format!("{constant} "));
            let message = format_args!(
                "the file maximises, so its costs are negated: the cheapest solution is its \
                 optimum without further maximising, and its objective is {constant}minus the cost"
            );
            warnings.push(Fault::at(place, message));
        } else if let Some((constant, place)) = constant {
            let message =
                format_args!("the objective has a constant of {constant}, which costs leave out");
            warnings.push(Fault::at(place, message));
        }
        Ok(has_costs.then_some(costs))
    }
}

/// The message for a part of a file that a 0/1 program does not have.
pub fn unsupported(what: &str) -> String {
    format!("{what} cannot be read: pavane takes linear programs in 0/1 variables")
}
