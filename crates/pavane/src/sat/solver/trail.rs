//! The values of the variables, in the order in which they were set, each with its reason.

use crate::sat::Literal;

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// Also for a fact of level 0, whose reason is never asked for.
    Decision,
    /// This other literal is true.
    Implied(Literal),
    /// The clause's other literals are false.
    Clause(u32),
    /// The limit is full.
    Limit(u32),
    /// The sum has too little room for its opposite.
    Sum(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub reason: Reason,
    pub level: u32,
    pub position: u32,
}

pub(super) struct Trail {
    /// For each literal: 1 if it is true, −1 if it is false, and 0 if it is open.
    values: Vec<i8>,
    origins: Vec<Origin>,
    pub literals: Vec<Literal>,
    /// Where each level above 0 starts.
    starts: Vec<u32>,
    /// How many of the literals have been propagated.
    pub propagated: usize,
    /// The least length of `literals` since this was last set.
    pub unchanged: usize,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        let origin = Origin {
            reason: Reason::Decision,
            level: 0,
            position: 0,
        };
        Self {
            values: vec![0; 2 * variables],
            origins: vec![origin; variables],
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
            propagated: 0,
            unchanged: 0,
        }
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    #[inline]
    pub fn is_true_before(&self, literal: Literal, position: u32) -> bool {
        self.is_true(literal) && self.origin(literal).position < position
    }

    /// Of a literal that is not open.
    #[inline]
    pub fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    pub fn level(&self) -> usize {
        self.starts.len()
    }

    pub fn is_full(&self) -> bool {
        self.literals.len() == self.origins.len()
    }

    /// Where the levels above this one start, if there are any.
    pub fn start_above(&self, level: usize) -> Option<usize> {
        self.starts.get(level).map(|&start| start as usize)
    }

    pub fn before_last_level(&self) -> &[Literal] {
        &self.literals[..self.starts.last().map_or(0, |&start| start as usize)]
    }

    /// Opens a level with a literal that is not false.
    pub fn decide(&mut self, literal: Literal) {
        self.starts.push(self.literals.len() as u32);
        if !self.is_true(literal) {
            self.assign(literal, Reason::Decision);
        }
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert_eq!(self.values[literal.index()], 0);
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.origins[literal.variable()] = Origin {
            reason,
            level: self.starts.len() as u32,
            position: self.literals.len() as u32,
        };
        self.literals.push(literal);
    }

    /// Goes back to a level, which ends at `length`.
    pub fn truncate(&mut self, level: usize, length: usize) {
        for literal in self.literals.drain(length..) {
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
        }
        self.starts.truncate(level);
        self.propagated = self.propagated.min(length);
        self.unchanged = self.unchanged.min(length);
    }
}
