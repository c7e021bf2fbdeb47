//! Options that would leave an item uncoverable, because they clash with all of its options. The
//! rule is that of Knuth's Algorithm P. Here the item's options are judged 64 at a time, a bit
//! each.

use crate::matrix::{Entry, NO_COLOUR, State};
use crate::run::{Meter, OutOfTicks};

/// Scratch space for [`Blocking::blockers`].
pub(super) struct Blocking {
    /// For each item with room for only one more option, which of the 64 hold it.
    held: Vec<u64>,
    /// For each item, which of the 64 give it each colour.
    coloured: Vec<Vec<(u32, u64)>>,
    /// For each option, whether it has been seen in this call.
    seen: Vec<bool>,
}

impl Blocking {
    pub fn new(state: &State) -> Self {
        let matrix = state.matrix();
        Self {
            held: vec![0; matrix.item_count()],
            coloured: vec![Vec::new(); matrix.item_count()],
            seen: vec![false; matrix.option_count()],
        }
    }

    /// The live options without `item` that clash with each of its live options, of which there
    /// must be some.
    pub fn blockers(
        &mut self,
        state: &State,
        item: u32,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, OutOfTicks> {
        let own: Vec<u32> = state.live_options(item).collect();
        let mut work = state.holders(item).len();
        let mut candidates = self.clashing(state, &own, &mut work);
        for batch in own.chunks(64) {
            if candidates.is_empty() {
                break;
            }
            self.mark(state, batch, &mut work);
            let all = u64::MAX >> (64 - batch.len());
            candidates.retain(|&candidate| {
                let entries = state.matrix().option(candidate);
                work += entries.len() + 4;
                self.clashes_with(entries, all, &mut work)
            });
            for entry in batch.iter().flat_map(|&own| state.matrix().option(own)) {
                self.held[entry.item as usize] = 0;
                self.coloured[entry.item as usize].clear();
            }
            meter.spend(std::mem::take(&mut work))?;
        }
        meter.spend(work)?;
        Ok(candidates)
    }

    /// The other live options that clash with one of `own`. A blocker clashes with any of them, so
    /// this takes the one that meets the fewest, among the first few.
    fn clashing(&mut self, state: &State, own: &[u32], work: &mut usize) -> Vec<u32> {
        const SAMPLE: usize = 8;
        let contested = |option: u32| {
            let entries = state.matrix().option(option).iter();
            entries.filter(|entry| state.counts(entry.item).room == 1)
        };
        let options_met = |&&option: &&u32| -> u64 {
            *work += state.matrix().option(option).len();
            let sizes = contested(option).map(|entry| state.counts(entry.item).size as u64);
            sizes.sum()
        };
        let least_contested = own.iter().take(SAMPLE).min_by_key(options_met);
        let mut clashing = Vec::new();
        own.iter().for_each(|&own| self.seen[own as usize] = true);
        for &entry in contested(*least_contested.expect("the item has a live option")) {
            *work += 2 * state.holders(entry.item).len();
            for holder in state.holders(entry.item) {
                let option = holder.option;
                if state.is_live(option)
                    && !entry.tag.agrees_with(holder.tag)
                    && !std::mem::replace(&mut self.seen[option as usize], true)
                {
                    clashing.push(option);
                }
            }
        }
        for &option in own.iter().chain(&clashing) {
            self.seen[option as usize] = false;
        }
        clashing
    }

    fn mark(&mut self, state: &State, batch: &[u32], work: &mut usize) {
        for (position, &option) in batch.iter().enumerate() {
            let (entries, bit) = (state.matrix().option(option), 1 << position);
            *work += 3 * entries.len();
            for entry in entries {
                let (item, colour) = (entry.item, entry.colour());
                if state.counts(item).room != 1 {
                    continue;
                }
                self.held[item as usize] |= bit;
                if colour != NO_COLOUR {
                    let classes = &mut self.coloured[item as usize];
                    match classes.iter_mut().find(|class| class.0 == colour) {
                        Some(class) => class.1 |= bit,
                        None => classes.push((colour, bit)),
                    }
                }
            }
        }
    }

    /// Whether an option clashes with `all` of the marked ones.
    fn clashes_with(&self, entries: &[Entry], all: u64, work: &mut usize) -> bool {
        let held = |entry: &Entry| self.held[entry.item as usize];
        if entries.iter().fold(0, |met, entry| met | held(entry)) != all {
            return false;
        }
        let mut clashing = 0;
        for entry in entries.iter().filter(|entry| held(entry) != 0) {
            let classes = &self.coloured[entry.item as usize];
            *work += classes.len() + 2;
            let agreeing = classes.iter().find(|class| class.0 == entry.colour());
            clashing |= held(entry) & !agreeing.map_or(0, |class| class.1);
            if clashing == all {
                return true;
            }
        }
        false
    }
}
