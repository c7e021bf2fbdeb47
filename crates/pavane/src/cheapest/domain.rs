//! What is still undecided at a node of the tree, and what follows from each decision.
//!
//! A node is loaded afresh and never undone. That costs less than its linear program, and lets any
//! thread take up any node.

use super::model::Model;
use crate::run::{Meter, Stop};

/// The open variables as a bitset, and the chosen ones.
#[derive(Clone, Default)]
pub(super) struct Decisions {
    open: Vec<u64>,
    pub taken: Vec<u32>,
}

impl Decisions {
    pub fn new(model: &Model, taken: Vec<u32>, open: impl Iterator<Item = u32>) -> Self {
        let mut words = vec![0; model.costs.len().div_ceil(64)];
        open.for_each(|variable| words[variable as usize / 64] |= 1 << (variable % 64));
        Self { open: words, taken }
    }

    pub fn is_open(&self, variable: u32) -> bool {
        self.open[variable as usize / 64] >> (variable % 64) & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Constraint {
    /// How many more variables it must have, and how many more it may.
    need: u32,
    pub room: u32,
    /// How many of its variables are open.
    pub count: u32,
}

impl Constraint {
    /// The least and the greatest sum of its open variables.
    pub fn range(self) -> (u32, u32) {
        (self.need, self.room.min(self.count))
    }

    /// Whether any choice among its open variables satisfies it.
    pub fn is_idle(self) -> bool {
        self.need == 0 && self.room >= self.count
    }

    fn decides_something(self) -> bool {
        self.count < self.need || (self.count > 0 && (self.room == 0 || self.count == self.need))
    }
}

#[derive(Default)]
pub(super) struct Domain {
    pub decisions: Decisions,
    /// The open variables in ascending order, as of the last propagation.
    pub open: Vec<u32>,
    pub constraints: Vec<Constraint>,
    /// Constraints to look at.
    pending: Vec<u32>,
    contradicted: bool,
}

impl Domain {
    pub fn load(
        &mut self,
        model: &Model,
        decisions: &Decisions,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.decisions.clone_from(decisions);
        self.constraints.clear();
        self.constraints
            .extend(model.bounds.iter().map(|&(need, room)| Constraint {
                need,
                room,
                count: 0,
            }));
        for &constraint in decisions
            .taken
            .iter()
            .flat_map(|&variable| model.variables.get(variable))
        {
            let constraint = &mut self.constraints[constraint as usize];
            (constraint.need, constraint.room) = (
                constraint.need.saturating_sub(1),
                constraint.room.saturating_sub(1),
            );
        }
        self.open.clear();
        for (first, mut word) in (0..).step_by(64).zip(decisions.open.iter().copied()) {
            while word != 0 {
                let variable = first + word.trailing_zeros();
                word &= word - 1;
                self.open.push(variable);
                let constraints = model.variables.get(variable);
                for &constraint in constraints.iter() {
                    self.constraints[constraint as usize].count += 1;
                }
                meter.charge(constraints.len() + 4)?;
            }
        }
        self.pending.clear();
        self.pending.extend(
            (0..self.constraints.len() as u32)
                .filter(|&constraint| self.constraints[constraint as usize].decides_something()),
        );
        self.contradicted = false;
        meter.charge(4 * self.constraints.len() + decisions.open.len())
    }

    /// Takes or forbids a variable, if it is open.
    pub fn decide(&mut self, model: &Model, variable: u32, take: bool) {
        if !self.decisions.is_open(variable) {
            return;
        }
        self.decisions.open[variable as usize / 64] &= !(1 << (variable % 64));
        self.decisions.taken.extend(take.then_some(variable));
        for &index in model.variables.get(variable) {
            let constraint = &mut self.constraints[index as usize];
            let was_pending = constraint.decides_something();
            constraint.count -= 1;
            if take {
                self.contradicted |= constraint.room == 0;
                (constraint.need, constraint.room) = (
                    constraint.need.saturating_sub(1),
                    constraint.room.saturating_sub(1),
                );
            }
            self.contradicted |= constraint.count < constraint.need;
            if !was_pending && constraint.decides_something() {
                self.pending.push(index);
            }
        }
    }

    /// Forbids the variables of full constraints and takes those of constraints that need them all,
    /// until nothing changes. Returns false on a contradiction.
    pub fn propagate(&mut self, model: &Model, meter: &mut Meter) -> Result<bool, Stop> {
        while !self.contradicted
            && let Some(index) = self.pending.pop()
        {
            let constraint = self.constraints[index as usize];
            self.contradicted |= constraint.count < constraint.need;
            if constraint.count > 0 {
                for &variable in model.constraints.get(index) {
                    meter.charge(if self.decisions.is_open(variable) {
                        20
                    } else {
                        1
                    })?;
                    self.decide(model, variable, constraint.room > 0);
                }
            }
        }
        self.open
            .retain(|&variable| self.decisions.is_open(variable));
        Ok(!self.contradicted)
    }
}
