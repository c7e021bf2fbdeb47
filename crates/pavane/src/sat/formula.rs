//! Literals, clauses, limits and sums.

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

/// A literal in a sum.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Term {
    pub literal: Literal,
    pub weight: u32,
}

/// No clause, limit or sum has a variable twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formula {
    pub variables: usize,
    /// Some literal of each is true.
    pub clauses: Lists<Literal>,
    /// No more than `most` of the literals of each are true, and that is at least one.
    pub limits: Lists<Literal>,
    pub most: Vec<u32>,
    /// The true literals of each weigh no more than its capacity, which any one of them fits. The
    /// heaviest comes first.
    pub sums: Lists<Term>,
    pub capacities: Vec<i64>,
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

    /// Makes the weights of the true literals add up to `low..=high`.
    pub fn weigh(&mut self, mut terms: Vec<Term>, (low, high): (i64, i64)) {
        terms.sort_by_key(|term| std::cmp::Reverse(term.weight));
        let total: i64 = terms.iter().map(|term| i64::from(term.weight)).sum();
        if high < total {
            self.add_sum(&terms, high);
        }
        if low > 0 {
            terms
                .iter_mut()
                .for_each(|term| term.literal = !term.literal);
            self.add_sum(&terms, total - low);
        }
    }

    fn add_sum(&mut self, terms: &[Term], capacity: i64) {
        if capacity < 0 {
            return self.add_clause([]);
        }
        let too_heavy = terms.partition_point(|term| i64::from(term.weight) > capacity);
        for term in &terms[..too_heavy] {
            self.add_clause([!term.literal]);
        }
        if too_heavy < terms.len() {
            self.sums.push(terms[too_heavy..].iter().copied());
            self.capacities.push(capacity);
        }
    }

    /// For each literal, the sums that have it, numbered from `first`, and its weight in each.
    pub fn places_in_sums(&self, first: u32) -> Lists<(u32, u32)> {
        let places = self.sums.iter().zip(first..).flat_map(|(terms, sum)| {
            let place = move |term: &Term| (term.literal.0, (sum, term.weight));
            terms.iter().map(place)
        });
        Lists::grouped(2 * self.variables, places)
    }

    /// The measure that the cost of handling it is in proportion to.
    pub fn size(&self) -> usize {
        let literals = self.clauses.values().len() + self.limits.values().len();
        self.variables + literals + self.sums.values().len()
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
