//! The making of one level from the one above: sift, bound, sift again, and choose an item.

use std::cmp::Reverse;

use super::{Backtrack, Candidate, Item, Level, SHARE_BITS, VALUE_BITS, bit};
use crate::matrix::{Entry, NO_COLOUR};

/// The work of a level apart from its lists.
const TICKS_PER_LEVEL: usize = 60;
/// The work of sifting a candidate when its signature may not be enough.
const TICKS_PER_DOUBTFUL_CANDIDATE: usize = 5;

impl Item {
    fn need(&self) -> u32 {
        self.low.saturating_sub(self.uses)
    }

    fn admits(&self, entry: Entry) -> bool {
        self.uses < self.high || (entry.colour() != NO_COLOUR && entry.colour() == self.colour)
    }

    /// How far a rise in its price goes on raising the bound. This is negative for an item that
    /// has what it needs but still carries a price, which is better moved to its options.
    pub(super) fn most_rise(&self) -> i64 {
        if self.uses < self.low {
            i64::MAX
        } else {
            -self.price
        }
    }
}

impl Backtrack<'_> {
    /// Goes down to the next child of the last level, unless that is pruned or has no options
    /// left. Returns the work, and whether the options now taken are a new solution of interest.
    pub(super) fn next_child(&mut self) -> (usize, bool) {
        let parent = self.levels.last_mut().expect("the search is not over");
        parent.children -= 1;
        let (mut paid, mut filled) = (parent.paid, 0);
        let is_new = parent.untried > 0 || parent.has_need;
        if parent.untried > 0 {
            parent.untried -= 1;
            parent.candidates.end -= 1;
            let Candidate {
                reduced, option, ..
            } = self.candidate_stack[parent.candidates.end];
            if parent.total + reduced.max(0) > self.limit {
                return (1, false);
            }
            parent.taken = Some(option);
            paid += reduced;
            for entry in self.residual.matrix.option(option) {
                let item = &mut self.items[entry.item as usize];
                (item.uses, item.colour) = (item.uses + 1, entry.colour());
                paid += item.price;
                filled |= if item.uses >= item.high {
                    bit(entry.item)
                } else {
                    0
                };
            }
        }
        let (candidates, items) = (parent.candidates.clone(), parent.items.clone());
        let (taken, child_share) = (parent.taken, parent.child_share);
        if let Some(option) = taken.filter(|_| !self.loads.is_empty()) {
            filled |= self.add_weights(option, 1);
        }
        let mut level = Level {
            candidates: candidates.end..candidates.end,
            items: items.end..items.end,
            child_share,
            trail: self.trail.len(),
            paid,
            ..Level::default()
        };
        let sifting = if self.signatures_decide {
            1
        } else {
            TICKS_PER_DOUBTFUL_CANDIDATE
        };
        let mut work = TICKS_PER_LEVEL + sifting * candidates.len() + 4 * items.len();
        self.inherit_candidates(&mut level, candidates, filled);
        let entries = self.measure_items(&mut level, items.clone());
        work += entries;
        let is_open = self.raise_prices(&mut level, items) && level.total <= self.limit;
        if is_open && !level.candidates.is_empty() {
            work += 2 * entries;
            self.reprice_candidates(&mut level);
        }
        let is_open = is_open && self.choose_item(&mut level);
        let is_solution = is_open && is_new && !level.has_need && level.paid <= self.limit;
        if is_open && !level.candidates.is_empty() {
            self.levels.push(level);
        } else {
            self.lower_prices(level.trail);
        }
        (work, is_solution)
    }

    /// Copies those of the parent's candidates that still fit, now that some items are `filled`.
    fn inherit_candidates(
        &mut self,
        level: &mut Level,
        parents: std::ops::Range<usize>,
        filled: u128,
    ) {
        let room = parents.end + parents.len();
        if self.candidate_stack.len() < room {
            self.candidate_stack.resize(room, Candidate::default());
        }
        let (above, own) = self.candidate_stack.split_at_mut(parents.end);
        let fits = |candidate: &Candidate| {
            let entries = self.residual.matrix.option(candidate.option);
            entries.iter().all(|&entry| {
                self.items[entry.item as usize].admits(entry)
                    && Self::is_light_enough(&self.loads, entry)
            })
        };
        let mut count = 0;
        for candidate in &above[parents] {
            own[count] = *candidate;
            let is_apart = candidate.signature & filled == 0;
            count += usize::from(if self.signatures_decide {
                is_apart
            } else {
                is_apart || fits(candidate)
            });
        }
        level.candidates.end += count;
    }

    /// Counts each item's candidates, finds their least share of a reduced cost, and starts the
    /// total with the negative reduced costs. Returns the entries seen.
    fn measure_items(&mut self, level: &mut Level, parents: std::ops::Range<usize>) -> usize {
        for &item in &self.item_stack[parents] {
            let item = &mut self.items[item as usize];
            (item.count, item.rise) = (0, item.most_rise());
        }
        let mut seen = 0;
        for candidate in &self.candidate_stack[level.candidates.clone()] {
            level.total += candidate.reduced.min(0);
            let share = (candidate.reduced.clamp(0, 1 << VALUE_BITS) * i64::from(candidate.share))
                >> SHARE_BITS;
            let entries = self.residual.matrix.option(candidate.option);
            for entry in entries {
                let item = &mut self.items[entry.item as usize];
                (item.count, item.rise) = (item.count + 1, item.rise.min(share));
            }
            seen += entries.len() + 2;
        }
        seen
    }

    /// Lists the items that have candidates, raises their prices and completes the total. Returns
    /// false if one has too few.
    fn raise_prices(&mut self, level: &mut Level, parents: std::ops::Range<usize>) -> bool {
        self.item_stack.truncate(parents.end);
        for at in parents {
            let index = self.item_stack[at];
            let item = &mut self.items[index as usize];
            let need = item.need();
            if item.count < need {
                return false;
            }
            if item.count == 0 {
                continue;
            }
            self.item_stack.push(index);
            if item.low == item.high {
                level.paid += item.rise * i64::from(need);
            } else {
                if item.rise != 0 {
                    self.trail.push((index, item.price));
                    item.price += item.rise;
                }
                let most = item.high.saturating_sub(item.uses).min(item.count);
                level.total += item.price * i64::from(if item.price > 0 { need } else { most });
            }
            item.count = 0;
        }
        level.items.end = self.item_stack.len();
        level.total += level.paid;
        true
    }

    /// Charges the candidates for the rises, drops those that are too dear, and counts again.
    fn reprice_candidates(&mut self, level: &mut Level) {
        let leeway = self.limit - level.total;
        let candidates = &mut self.candidate_stack[level.candidates.clone()];
        let mut kept = 0;
        for at in 0..candidates.len() {
            let mut candidate = candidates[at];
            let entries = self.residual.matrix.option(candidate.option);
            candidate.reduced -= entries
                .iter()
                .map(|entry| self.items[entry.item as usize].rise)
                .sum::<i64>();
            let keep = candidate.reduced <= leeway;
            for entry in entries.iter() {
                self.items[entry.item as usize].count += u32::from(keep);
            }
            candidates[kept] = candidate;
            kept += usize::from(keep);
        }
        level.candidates.end = level.candidates.start + kept;
    }

    /// Picks the item with the fewest ways to go on, one that needs an option if there is any, and
    /// puts its candidates in order. Returns false if an item has too few.
    fn choose_item(&mut self, level: &mut Level) -> bool {
        let (mut chosen, mut fewest) = (None, u64::MAX);
        for &index in &self.item_stack[level.items.clone()] {
            let item = &self.items[index as usize];
            let Some(spare) = item.count.checked_sub(item.need()) else {
                return false;
            };
            let rank = u64::from(item.need() == 0) << u32::BITS | u64::from(spare);
            if rank < fewest && item.is_primary && item.count > 0 {
                (chosen, fewest) = (Some(index), rank);
            }
        }
        let Some(index) = chosen else {
            return true;
        };
        let item = &self.items[index as usize];
        (level.untried, level.children) = (item.count, item.count - item.need() + 1);
        level.has_need = item.need() > 0;
        level.child_share /= f64::from(level.children);

        let holds = |candidate: &Candidate| {
            let entries = || self.residual.matrix.option(candidate.option).iter();
            candidate.signature & bit(index) != 0
                && (self.signatures_decide || entries().any(|entry| entry.item == index))
        };
        let candidates = &mut self.candidate_stack[level.candidates.clone()];
        let mut others = candidates.len();
        for at in (0..candidates.len()).rev() {
            if holds(&candidates[at]) {
                others -= 1;
                candidates.swap(at, others);
            }
        }
        candidates[others..]
            .sort_unstable_by_key(|candidate| Reverse((candidate.reduced, candidate.option)));
        true
    }
}
