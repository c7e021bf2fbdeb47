//! What follows from the values so far: by clauses of two literals, by limits and sums, and by
//! longer clauses.

use super::Solver;
use super::sums::Sums;
use super::trail::{Reason, Trail};
use crate::matrix::Lists;
use crate::sat::formula::occurrences;
use crate::sat::{Formula, Literal};

/// A literal that is false, and a reason why it should be true.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub literal: Literal,
    pub reason: Reason,
}

/// The parts of a formula that need no watches.
pub(super) struct Constraints {
    /// For each literal, those that it implies by a clause of two.
    implied: Lists<Literal>,
    pub limits: Lists<Literal>,
    /// For each literal, its limits of one, and its higher limits.
    exclusions: Lists<u32>,
    counters: Lists<u32>,
    /// How many more true literals each higher limit allows, by those that have been propagated.
    room: Vec<i32>,
    pub sums: Option<Sums>,
}

impl Constraints {
    pub fn new(formula: &Formula) -> Self {
        let pairs = formula.clauses.iter().filter(|clause| clause.len() == 2);
        let both_ways = pairs.flat_map(|pair| [((!pair[0]).0, pair[1]), ((!pair[1]).0, pair[0])]);
        let limits_where = |is_one: bool| {
            let limits = formula.limits.iter().zip(0..);
            let kept =
                limits.filter(move |&(_, limit)| (formula.most[limit as usize] == 1) == is_one);
            occurrences(formula.variables, kept)
        };
        Self {
            implied: Lists::grouped(2 * formula.variables, both_ways),
            limits: formula.limits.clone(),
            exclusions: limits_where(true),
            counters: limits_where(false),
            room: formula.most.iter().map(|&most| most as i32).collect(),
            sums: Sums::new(formula),
        }
    }

    /// Takes back literals that were propagated, and returns the ticks.
    pub fn undo(&mut self, literals: &[Literal]) -> usize {
        let mut ticks = 0;
        if let Some(sums) = &mut self.sums {
            literals.iter().for_each(|&it| ticks += sums.count(it, -1));
        }
        if self.counters.values().is_empty() {
            return ticks;
        }
        for &limit in literals.iter().flat_map(|it| self.counters.get(it.0)) {
            self.room[limit as usize] += 1;
            ticks += 2;
        }
        ticks
    }

    #[inline]
    fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        ticks: &mut usize,
    ) -> Result<(), Conflict> {
        if let Some(sums) = &mut self.sums {
            *ticks += sums.count(literal, 1);
        }
        if !self.room.is_empty() {
            self.propagate_limits(literal, trail, ticks)?;
        }
        let implied = self.implied.get(literal.0);
        *ticks += 10 + 2 * implied.len();
        for &other in implied {
            require(trail, other, Reason::Implied(literal))?;
        }
        match &self.sums {
            Some(sums) => sums.propagate(literal, trail, ticks),
            None => Ok(()),
        }
    }

    #[inline]
    fn propagate_limits(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        ticks: &mut usize,
    ) -> Result<(), Conflict> {
        // The counters come first and all together, since `undo` takes them all back.
        let counters = self.counters.get(literal.0);
        for &limit in counters {
            self.room[limit as usize] -= 1;
        }
        *ticks += 2 * counters.len();
        for &limit in self.exclusions.get(literal.0) {
            let others = self.limits.get(limit);
            *ticks += 2 * others.len();
            for &other in others.iter().filter(|&&other| other != literal) {
                require(trail, !other, Reason::Implied(literal))?;
            }
        }
        for &limit in counters.iter().filter(|&&it| self.room[it as usize] <= 0) {
            let others = self.limits.get(limit);
            *ticks += 2 * others.len();
            for &other in others {
                if !trail.is_true_before(other, trail.propagated as u32) {
                    require(trail, !other, Reason::Limit(limit))?;
                }
            }
        }
        Ok(())
    }
}

#[inline]
pub(super) fn require(trail: &mut Trail, literal: Literal, reason: Reason) -> Result<(), Conflict> {
    if trail.is_false(literal) {
        return Err(Conflict { literal, reason });
    } else if !trail.is_true(literal) {
        trail.assign(literal, reason);
    }
    Ok(())
}

impl Solver {
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        let (trail, mut ticks, mut outcome) = (&mut self.trail, 0, Ok(()));
        while let (Ok(()), Some(&literal)) = (outcome, trail.literals.get(trail.propagated)) {
            trail.propagated += 1;
            outcome = self
                .constraints
                .propagate(literal, trail, &mut ticks)
                .and_then(|()| self.clauses.propagate(literal, trail, &mut ticks));
        }
        self.ticks += ticks;
        outcome
    }
}
