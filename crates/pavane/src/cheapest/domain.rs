//! What is still undecided at a node of the tree, and what follows from each decision.
//!
//! A node is loaded afresh and never undone. That costs less than its linear program, and lets any
//! thread take up any node.

use super::meter::Meter;
use super::model::Model;
use crate::solve::Stop;

/// The open columns as a bitset, and the chosen ones.
#[derive(Clone, Default)]
pub(super) struct Decisions {
    open: Vec<u64>,
    pub taken: Vec<u32>,
}

impl Decisions {
    pub fn new(model: &Model, taken: Vec<u32>, open: impl Iterator<Item = u32>) -> Self {
        let mut words = vec![0; model.costs.len().div_ceil(64)];
        open.for_each(|column| words[column as usize / 64] |= 1 << (column % 64));
        Self { open: words, taken }
    }

    pub fn is_open(&self, column: u32) -> bool {
        self.open[column as usize / 64] >> (column % 64) & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// How many more columns it must have, and how many more it may.
    need: u32,
    room: u32,
    /// How many of its columns are open.
    pub count: u32,
}

impl Row {
    /// The least and the greatest sum of its open columns.
    pub fn range(self) -> (u32, u32) {
        (self.need, self.room.min(self.count))
    }

    fn decides_something(self) -> bool {
        self.count < self.need || (self.count > 0 && (self.room == 0 || self.count == self.need))
    }
}

#[derive(Default)]
pub(super) struct Domain {
    pub decisions: Decisions,
    /// The open columns in ascending order, as of the last propagation.
    pub open: Vec<u32>,
    pub rows: Vec<Row>,
    /// Rows to look at.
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
        self.rows.clear();
        self.rows
            .extend(model.bounds.iter().map(|&(need, room)| Row {
                need,
                room,
                count: 0,
            }));
        for &row in decisions
            .taken
            .iter()
            .flat_map(|&column| model.columns.get(column))
        {
            let row = &mut self.rows[row as usize];
            (row.need, row.room) = (row.need.saturating_sub(1), row.room.saturating_sub(1));
        }
        self.open.clear();
        for (first, mut word) in (0..).step_by(64).zip(decisions.open.iter().copied()) {
            while word != 0 {
                let column = first + word.trailing_zeros();
                word &= word - 1;
                self.open.push(column);
                let rows = model.columns.get(column);
                rows.iter()
                    .for_each(|&row| self.rows[row as usize].count += 1);
                meter.charge(rows.len() + 4)?;
            }
        }
        self.pending.clear();
        self.pending.extend(
            (0..self.rows.len() as u32).filter(|&row| self.rows[row as usize].decides_something()),
        );
        self.contradicted = false;
        meter.charge(4 * self.rows.len() + decisions.open.len())
    }

    /// Takes or forbids a column, if it is open.
    pub fn decide(&mut self, model: &Model, column: u32, take: bool) {
        if !self.decisions.is_open(column) {
            return;
        }
        self.decisions.open[column as usize / 64] &= !(1 << (column % 64));
        self.decisions.taken.extend(take.then_some(column));
        for &index in model.columns.get(column) {
            let row = &mut self.rows[index as usize];
            let was_pending = row.decides_something();
            row.count -= 1;
            if take {
                self.contradicted |= row.room == 0;
                (row.need, row.room) = (row.need.saturating_sub(1), row.room.saturating_sub(1));
            }
            self.contradicted |= row.count < row.need;
            if !was_pending && row.decides_something() {
                self.pending.push(index);
            }
        }
    }

    /// Forbids the columns of full rows and takes those of rows that need them all, until nothing
    /// changes. Returns false on a contradiction.
    pub fn propagate(&mut self, model: &Model, meter: &mut Meter) -> Result<bool, Stop> {
        while !self.contradicted
            && let Some(index) = self.pending.pop()
        {
            let row = self.rows[index as usize];
            self.contradicted |= row.count < row.need;
            if row.count > 0 {
                for &column in model.rows.get(index) {
                    meter.charge(if self.decisions.is_open(column) {
                        20
                    } else {
                        1
                    })?;
                    self.decide(model, column, row.room > 0);
                }
            }
        }
        self.open.retain(|&column| self.decisions.is_open(column));
        Ok(!self.contradicted)
    }
}
