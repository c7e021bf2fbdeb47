//! A search tree that can be entered along any path, for cutting parts and for random probes.
//!
//! It branches on the item with the fewest branches, the first of them on a tie. Parts must be the
//! same in every version, so this rule is fixed, whatever the engines come to do.

use crate::matrix::{Entry, Lists, Matrix, NO_COLOUR};

/// The number of branches of an item that needs no more decisions.
const CLOSED: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Change {
    Removed { option: u32 },
    Used { item: u32 },
    Skipped { item: u32, from: u32 },
}

pub(super) struct Cursor<'a> {
    matrix: &'a Matrix,
    /// For each item, the options that hold it, with the colour that each gives it.
    holders: Lists<(u32, u32)>,
    live: Vec<bool>,
    live_count: usize,
    items: Vec<Item>,
    /// A knock-out tournament between the items' `(branches, item)`: slot `n` is the lesser of
    /// slots `2n` and `2n + 1`, and the second half holds the items themselves.
    tournament: Vec<(u32, u32)>,
    /// The items whose place in the tournament is out of date.
    stale: Vec<u32>,
    trail: Vec<Change>,
    /// How many entries have been removed, ever.
    work: u64,
}

#[derive(Clone, Copy)]
struct Item {
    size: u32,
    uses: u32,
    /// How many of its first holders are known not to be live.
    skip: u32,
    stale: bool,
}

impl<'a> Cursor<'a> {
    /// Every option of the matrix has a primary item and can be chosen alone, as in a residual.
    pub fn new(matrix: &'a Matrix) -> Self {
        let count = matrix.item_count();
        let pairs = matrix.options().zip(0..).flat_map(|(entries, option)| {
            (entries.iter()).map(move |entry| (entry.item, (option, entry.colour)))
        });
        let holders = Lists::grouped(count, pairs);
        let item = |holders: &[_]| Item {
            size: holders.len() as u32,
            uses: 0,
            skip: 0,
            stale: true,
        };
        Self {
            matrix,
            items: holders.iter().map(item).collect(),
            holders,
            live: vec![true; matrix.option_count()],
            live_count: matrix.option_count(),
            tournament: vec![(CLOSED, 0); 2 * count.max(1)],
            stale: (0..count as u32).collect(),
            trail: Vec::new(),
            work: 0,
        }
    }

    /// The item to branch on; `None` at a solution.
    ///
    /// Its branches take one of its live options and forbid those before it, so long as enough are
    /// left to meet its need. If it needs none, a last branch forbids them all.
    pub fn choose(&mut self) -> Option<u32> {
        while let Some(item) = self.stale.pop() {
            self.items[item as usize].stale = false;
            let mut slot = self.tournament.len() / 2 + item as usize;
            let mut winner = (self.branches(item), item);
            while slot > 0 && std::mem::replace(&mut self.tournament[slot], winner) != winner {
                winner = winner.min(self.tournament[slot ^ 1]);
                slot /= 2;
            }
        }
        let (branches, item) = self.tournament[1];
        (branches != CLOSED).then_some(item)
    }

    pub fn branches(&self, item: u32) -> u32 {
        match (self.size(item), self.need(item)) {
            _ if !self.matrix.role(item).is_primary() => CLOSED,
            (0, 0) => CLOSED,
            (size, need) => (size + 1).saturating_sub(need),
        }
    }

    /// How many live options hold an item.
    pub fn size(&self, item: u32) -> u32 {
        self.items[item as usize].size
    }

    /// How many more options an item must have.
    pub fn need(&self, item: u32) -> u32 {
        let (low, _) = self.matrix.role(item).bounds();
        low.saturating_sub(self.items[item as usize].uses)
    }

    /// How many more options an item can have.
    pub fn room(&self, item: u32) -> u32 {
        self.matrix.role(item).bounds().1 - self.items[item as usize].uses
    }

    /// The first live option that holds an item.
    pub fn first_option(&mut self, item: u32) -> Option<u32> {
        let from = self.items[item as usize].skip;
        let holders = &self.holders.get(item)[from as usize..];
        let skipped = holders
            .iter()
            .position(|&(option, _)| self.is_live(option))?;
        if skipped > 0 {
            self.items[item as usize].skip += skipped as u32;
            self.trail.push(Change::Skipped { item, from });
        }
        Some(holders[skipped].0)
    }

    pub fn is_live(&self, option: u32) -> bool {
        self.live[option as usize]
    }

    pub fn live_count(&self) -> usize {
        self.live_count
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Chooses a live option, and removes those that can no longer be chosen.
    pub fn take(&mut self, option: u32) {
        debug_assert!(self.is_live(option));
        self.forbid(option);
        for &Entry { item, colour } in self.matrix.option(option) {
            // An item without room is one that already has this colour.
            if self.room(item) == 0 {
                continue;
            }
            self.touch(item).uses += 1;
            self.trail.push(Change::Used { item });
            if self.room(item) == 0 {
                for index in 0..self.holders.get(item).len() {
                    let (other, its_colour) = self.holders.get(item)[index];
                    if colour == NO_COLOUR || its_colour != colour {
                        self.forbid(other);
                    }
                }
            }
        }
    }

    #[inline]
    pub fn forbid(&mut self, option: u32) {
        if std::mem::take(&mut self.live[option as usize]) {
            let entries = self.matrix.option(option);
            (entries.iter()).for_each(|entry| self.touch(entry.item).size -= 1);
            self.live_count -= 1;
            self.work += entries.len() as u64;
            self.trail.push(Change::Removed { option });
        }
    }

    /// The present node, to rewind to. The root is 0.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        while self.trail.len() > mark {
            match self.trail.pop().expect("it is longer than the mark") {
                Change::Removed { option } => {
                    let entries = self.matrix.option(option);
                    (entries.iter()).for_each(|entry| self.touch(entry.item).size += 1);
                    self.live[option as usize] = true;
                    self.live_count += 1;
                }
                Change::Used { item } => self.touch(item).uses -= 1,
                Change::Skipped { item, from } => self.items[item as usize].skip = from,
            }
        }
    }

    fn touch(&mut self, item: u32) -> &mut Item {
        let state = &mut self.items[item as usize];
        if !std::mem::replace(&mut state.stale, true) {
            self.stale.push(item);
        }
        state
    }
}
