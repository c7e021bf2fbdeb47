//! Literals, clauses and limits.

use std::ops::Not;

use crate::matrix::Lists;

/// A limit of one on up to this many literals is written as a clause for each pair.
pub(super) const PAIRWISE: usize = 4;

/// A variable, or its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    /// The literal that holds when the variable has this value.
    #[inline]
    pub fn new(variable: u32, value: bool) -> Self {
        Self(2 * variable + u32::from(!value))
    }

    #[inline]
    pub fn variable(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table with a row for each literal.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn holds_in(self, model: &[bool]) -> bool {
        model[self.variable()] == self.is_positive()
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// No clause or limit has a variable twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formula {
    pub variables: usize,
    /// Some literal of each is true.
    pub clauses: Lists<Literal>,
    /// No more than `most` of the literals of each are true, and that is at least one.
    pub limits: Lists<Literal>,
    pub most: Vec<u32>,
}

impl Formula {
    pub fn add_variable(&mut self) -> Literal {
        self.variables += 1;
        Literal::new(self.variables as u32 - 1, true)
    }

    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clauses.push(literals);
    }

    pub fn at_most(&mut self, most: usize, literals: &[Literal]) {
        match most {
            _ if most >= literals.len() => {}
            _ if most + 1 == literals.len() => self.add_clause(literals.iter().map(|&one| !one)),
            0 => literals.iter().for_each(|&one| self.add_clause([!one])),
            1 if literals.len() <= PAIRWISE => {
                for (position, &one) in literals.iter().enumerate() {
                    for &other in &literals[..position] {
                        self.add_clause([!other, !one]);
                    }
                }
            }
            _ => {
                self.limits.push(literals.iter().copied());
                self.most.push(most as u32);
            }
        }
    }

    pub fn at_least(&mut self, least: usize, literals: &[Literal]) {
        match literals.len().checked_sub(least) {
            Some(most) => self.at_most(most, &Vec::from_iter(literals.iter().map(|&one| !one))),
            None => self.add_clause([]),
        }
    }

    /// The measure that the cost of handling it is in proportion to.
    pub fn size(&self) -> usize {
        self.variables + self.clauses.values().len() + self.limits.values().len()
    }
}

/// For each literal, the numbers of the lists that have it.
pub(super) fn occurrences<'a>(
    variables: usize,
    lists: impl Iterator<Item = (&'a [Literal], u32)> + Clone,
) -> Lists<u32> {
    let pairs = lists.flat_map(|(list, number)| list.iter().map(move |one| (one.0, number)));
    Lists::grouped(2 * variables, pairs)
}
