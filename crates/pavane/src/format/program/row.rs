//! A constraint: a sum of terms between two bounds.

use std::fmt;

use super::Variable;
use crate::format::error::{Fault, refuse};
use crate::format::number::INFINITE;
use crate::matrix::HEAVIEST;

#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub variable: usize,
    pub coefficient: i128,
    pub place: &'a str,
    /// The variable that stood for this term and others in a row of colours.
    pub colour: Option<usize>,
}

impl<'a> Term<'a> {
    pub fn new(variable: usize, coefficient: i64, place: &'a str) -> Self {
        Self {
            variable,
            coefficient: coefficient.into(),
            place,
            colour: None,
        }
    }
}

/// It displays as the words that call it in a message.
pub struct Row<'a> {
    pub name: Option<&'a str>,
    pub place: &'a str,
    pub terms: Vec<Term<'a>>,
    pub low: i128,
    pub high: i128,
}

impl<'a> Row<'a> {
    /// A row without terms or bounds.
    pub fn new(name: Option<&'a str>, place: &'a str) -> Self {
        Self {
            name,
            place,
            terms: Vec::new(),
            low: -INFINITE,
            high: INFINITE,
        }
    }

    /// Leaves one term for each variable, in their order, and none that is 0.
    pub(super) fn merge_terms(&mut self) {
        self.terms.sort_by_key(|term| term.variable);
        self.terms.dedup_by(|term, kept| {
            let is_repeat = term.variable == kept.variable;
            kept.coefficient += if is_repeat { term.coefficient } else { 0 };
            is_repeat
        });
        self.terms.retain(|term| term.coefficient != 0);
    }

    /// Makes every coefficient a weight. A row is negated if that does it, unless it could never
    /// hold, which suggests a slip in its signs.
    pub(super) fn make_positive(&mut self, variables: &[Variable]) -> Result<(), Fault> {
        let is_negative = |term: &Term| term.coefficient < 0;
        if !self.terms.is_empty() && self.terms.iter().all(is_negative) && self.low <= 0 {
            (self.low, self.high) = (-self.high, -self.low);
            self.terms
                .iter_mut()
                .for_each(|term| term.coefficient *= -1);
        }
        for term in &self.terms {
            let name = variables[term.variable].name;
            if is_negative(term) {
                refuse!(
                    term.place,
                    "`{name}` has a negative coefficient in {self}, and a weight must be positive"
                );
            } else if term.coefficient > HEAVIEST.into() {
                refuse!(
                    term.place,
                    "the coefficient of `{name}` in {self} is above the largest weight, {HEAVIEST}"
                );
            }
        }
        Ok(())
    }

    /// Whether it says no more than that at most one of its variables is 1.
    pub(super) fn is_at_most_one(&self) -> bool {
        self.low <= 0 && self.high == 1 && self.terms.iter().all(|term| term.coefficient == 1)
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            Some(name) => write!(f, "row `{name}`"),
            None => write!(f, "this row"),
        }
    }
}
