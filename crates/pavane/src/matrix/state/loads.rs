//! The part of a [`State`] that follows the weighted items. A problem without weights
//! has none, and pays nothing for it.

use std::sync::Arc;

use super::{State, Status};
use crate::matrix::{Decision, Entry, Holder, Lists, Load, Matrix, Sum};

/// Each list has a place for every item.
#[derive(Clone)]
pub(super) struct Loads {
    sums: Arc<[Option<Sum>]>,
    loads: Vec<Option<Load>>,
    /// What is left of the margin from the item's last [`Sum::deduce`]. Winding back only widens
    /// the true margin, so this stays safe.
    margins: Vec<i64>,
    /// The items whose margins have run out, and whether each is among them.
    due: Vec<u32>,
    is_due: Vec<bool>,
    /// How much of the trail has been taken from the margins.
    seen: usize,
}

impl Loads {
    /// Before any decision; `None` if the matrix has no weights.
    pub fn new(matrix: &Matrix, holders: &Lists<Holder>) -> Option<Box<Self>> {
        let loads = Some(matrix.loads()).filter(|loads| !loads.is_empty())?;
        let is_due = Vec::from_iter(loads.iter().map(Option::is_some));
        let items = 0..loads.len() as u32;
        Some(Box::new(Self {
            sums: Sum::of_items(matrix, holders).into(),
            margins: vec![-1; loads.len()],
            loads,
            due: items.filter(|&item| is_due[item as usize]).collect(),
            is_due,
            seen: 0,
        }))
    }

    pub fn get(&self, item: u32) -> Option<Load> {
        self.loads[item as usize]
    }

    /// Counts an entry of a taken option, or with a `sign` of −1 takes it back. Returns the new load
    /// of its item.
    #[inline]
    pub fn add(&mut self, entry: Entry, sign: i64) -> Option<Load> {
        let load = self.loads[entry.item as usize].as_mut()?;
        load.add(sign * i64::from(entry.weight()));
        Some(*load)
    }

    /// Takes the new part of the trail from the margins, and returns the entries that it read.
    fn catch_up(&mut self, matrix: &Matrix, trail: &[u32]) -> usize {
        let mut work = 0;
        for &option in &trail[std::mem::replace(&mut self.seen, trail.len())..] {
            work += matrix.option(option).len();
            for entry in matrix.option(option) {
                let item = entry.item as usize;
                let Some(sum) = &self.sums[item] else {
                    continue;
                };
                let margin = &mut self.margins[item];
                *margin = margin.saturating_sub(sum.loss(entry.weight()));
                if *margin < 0 && !std::mem::replace(&mut self.is_due[item], true) {
                    self.due.push(entry.item);
                }
            }
        }
        work
    }

    /// Looks at items that are due until one forces something, and adds that to `forced`. The error
    /// is an item whose bounds cannot be met.
    fn deduce(
        &mut self,
        status: &[Status],
        forced: &mut Vec<Decision>,
        work: &mut usize,
    ) -> Result<(), u32> {
        while forced.is_empty()
            && let Some(item) = self.due.pop()
        {
            let at = item as usize;
            let weighted = self.sums[at].as_ref().zip(self.loads[at]);
            let (sum, load) = weighted.expect("only weighted items are due");
            *work += sum.len() + 4;
            self.is_due[at] = false;
            self.margins[at] = sum.deduce(load, status, forced).ok_or(item)?;
        }
        Ok(())
    }

    /// Hears that the trail has been cut to this length.
    pub fn wind_back(&mut self, mark: usize) {
        self.seen = self.seen.min(mark);
        for item in self.due.drain(..) {
            self.is_due[item as usize] = false;
        }
    }
}

impl State {
    /// Counts the weights of an option that has just been taken, and drops those that no longer fit.
    pub(super) fn take_weights(&mut self, taken: u32) {
        let (Some(loads), matrix) = (&mut self.loads, self.indexed.matrix()) else {
            return;
        };
        let changes = &mut self.changes;
        for &entry in matrix.option(taken) {
            let Some(load) = loads.add(entry, 1) else {
                continue;
            };
            changes.counts[entry.item as usize].need = options_needed(load);
            changes.check(entry.item);
            if load.room < load.heaviest {
                let holders = self.indexed.holders.get(entry.item);
                changes.work += holders.len();
                for &Holder { option, tag } in holders {
                    if i64::from(tag.weight()) > load.room
                        && changes.status[option as usize] == Status::Live
                    {
                        changes.retire(option, matrix.option(option), Status::Dropped);
                    }
                }
            }
        }
    }

    pub(super) fn propagate_sums(&mut self) -> Result<(), u32> {
        let mut forced = Vec::new();
        while let Some(loads) = &mut self.loads {
            let changes = &mut self.changes;
            changes.work += loads.catch_up(self.indexed.matrix(), &changes.trail);
            loads.deduce(&changes.status, &mut forced, &mut changes.work)?;
            if forced.is_empty() {
                break;
            }
            // One that can no longer be made leaves its item short, which the next round finds.
            for decision in forced.drain(..) {
                self.decide(decision.option(), decision.takes());
            }
            self.take_tight()?;
        }
        Ok(())
    }
}

/// No item has as many options as the largest number that this returns.
pub(super) fn options_needed(load: Load) -> i32 {
    load.options_needed().min(i32::MAX as u32) as i32
}
