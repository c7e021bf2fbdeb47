//! A matrix on which decisions can be played out quickly, to see what they force and to guess how
//! large a search they leave.

use rand::Rng;

use crate::matrix::{Decision, Lists, Matrix, NO_COLOUR, Residual, Role};
use crate::run::{Meter, SLICE};

/// An estimate stops here: no listing of that length ends. It also bounds a dive's branchings.
const ENDLESS: f64 = 1e30;

/// A listing engine spends about this much on a node, and a tick on this many entries that the
/// node's option rules out.
const TICKS_PER_NODE: usize = 15;
const ENTRIES_PER_TICK: usize = 16;

/// The relative chance that a dive takes an option, by how many more items it has than the
/// narrowest. Each one cuts the subtree to about a third.
const CHANCES: [u64; 8] = [2187, 729, 243, 81, 27, 9, 3, 1];

pub(crate) struct Board {
    /// The matrix, as a residual of itself.
    pub residual: Residual,
    pub holders: Lists<u32>,
}

#[derive(Clone, Copy)]
struct Column {
    /// How many live options hold the item.
    size: u32,
    need: u32,
    room: u32,
}

/// The state of a board after some decisions.
#[derive(Clone)]
pub(crate) struct Position<'a> {
    board: &'a Board,
    live: Vec<bool>,
    columns: Vec<Column>,
    pub taken: Vec<u32>,
    /// Items that may have no options to spare.
    tight: Vec<u32>,
    /// How many entries have been ruled out.
    removed: usize,
}

impl Board {
    pub fn new(matrix: Matrix) -> Self {
        Self {
            holders: matrix.holders(),
            residual: Residual::whole(matrix),
        }
    }

    pub fn matrix(&self) -> &Matrix {
        &self.residual.matrix
    }

    /// The position after these decisions and all that they force; `None` if it has no solution.
    pub fn after(&self, decisions: &[Decision]) -> Option<Position<'_>> {
        let column = |(role, holders): (&Role, &[u32])| Column {
            size: holders.len() as u32,
            need: role.bounds().0,
            room: role.bounds().1,
        };
        let columns: Vec<_> = (self
            .matrix()
            .roles()
            .iter()
            .zip(self.holders.iter())
            .map(column))
        .collect();
        let tight = (0..)
            .zip(&columns)
            .filter(|(_, column)| column.size <= column.need);
        let mut position = Position {
            board: self,
            live: vec![true; self.matrix().option_count()],
            tight: tight.map(|(item, _)| item).collect(),
            columns,
            taken: Vec::new(),
            removed: 0,
        };
        for &decision in decisions {
            match decision {
                Decision::Forbid(option) => position.remove(option),
                Decision::Take(option) | Decision::Try(option) => {
                    position.live[option as usize].then(|| position.take(option))?;
                }
            }
        }
        position.settle().then_some(position)
    }
}

impl Position<'_> {
    /// What is left, in the board's numbering.
    pub fn residual(&self) -> Residual {
        let mut open = self.live.clone();
        (self.taken.iter()).for_each(|&option| open[option as usize] = true);
        let forbidden: Vec<u32> = (0..)
            .zip(open)
            .filter(|&(_, open)| !open)
            .map(|(option, _)| option)
            .collect();
        Residual::new(self.board.matrix(), &self.taken, &forbidden)
            .expect("only live options are taken")
    }

    /// The primary item with the fewest branches, and their number; `None` at a solution.
    pub fn fewest_branches(&self) -> Option<(u32, u32)> {
        let columns = self
            .columns
            .iter()
            .zip(self.board.matrix().roles())
            .zip(0..);
        let open = columns.filter(|((column, role), _)| column.size > 0 && role.is_primary());
        let branches = open.map(|((column, _), item)| (column.size + 1 - column.need, item));
        branches.min().map(|(branches, item)| (item, branches))
    }

    /// Knuth's estimate of the ticks that listing takes, from random paths down the search tree.
    /// It takes up to `most_dives`, while they cost little beside the estimate.
    pub fn estimate(&self, most_dives: u32, random: &mut impl Rng, meter: &mut Meter) -> f64 {
        const FEWEST_DIVES: u32 = 2;
        const SHARE_FOR_DIVES: f64 = 1.0 / 64.0;
        let (mut sum, mut dives, start) = (0.0, 0, meter.spent());
        loop {
            sum += self.clone().dive(random, meter);
            dives += 1;
            let (mean, spent) = (sum / f64::from(dives), meter.spent() - start);
            let enough = spent as f64 > mean * SHARE_FOR_DIVES || spent > 4 * SLICE;
            if dives >= most_dives || mean >= ENDLESS || (dives >= FEWEST_DIVES && enough) {
                return mean.min(ENDLESS);
            }
        }
    }

    fn dive(mut self, random: &mut impl Rng, meter: &mut Meter) -> f64 {
        let (mut nodes, mut ticks, mut alive) = (1.0, 0.0, true);
        while alive
            && ticks < ENDLESS
            && let Some((item, branches)) = self.fewest_branches()
        {
            let (taken, removed) = (self.taken.len(), self.removed);
            let odds = self.take_any(item, branches, random);
            alive = self.settle();
            let (taken, removed) = (self.taken.len() - taken, self.removed - removed);
            nodes *= odds;
            ticks += nodes * (TICKS_PER_NODE * taken.max(1) + removed / ENTRIES_PER_TICK) as f64;
            meter.add(20 + self.columns.len() + 3 * removed);
        }
        ticks
    }

    /// Goes down a random branch of an item, and returns the odds against that branch.
    fn take_any(&mut self, item: u32, branches: u32, random: &mut impl Rng) -> f64 {
        let (board, column) = (self.board, self.columns[item as usize]);
        let mut live = board.holders.get(item).to_vec();
        live.retain(|&option| self.live[option as usize]);
        if column.need != 1 || column.room != 1 {
            let (passed, others) = live.split_at(random.random_range(0..branches) as usize);
            passed.iter().for_each(|&option| self.remove(option));
            others.first().inspect(|&&option| self.take(option));
            return branches.into();
        }
        // A narrow option leaves a larger subtree, which is where the estimate has to look.
        let width = |option: &u32| board.matrix().option(*option).len();
        let narrowest = live.iter().map(width).min().unwrap_or(0);
        let chance = |option: &u32| CHANCES[(width(option) - narrowest).min(CHANCES.len() - 1)];
        let total: u64 = live.iter().map(chance).sum();
        let mut ticket = random.random_range(0..total);
        let wins = |option: &&u32| {
            ticket
                .checked_sub(chance(option))
                .map(|left| ticket = left)
                .is_none()
        };
        let option = live
            .iter()
            .find(wins)
            .expect("some option holds the ticket");
        self.take(*option);
        total as f64 / chance(option) as f64
    }

    /// Takes the options that are forced, and returns whether every item can still be covered.
    fn settle(&mut self) -> bool {
        while let Some(item) = self.tight.pop() {
            let Column { size, need, .. } = self.columns[item as usize];
            if size < need {
                return false;
            }
            if size == need && need > 0 {
                for &option in self.board.holders.get(item) {
                    if self.live[option as usize] {
                        self.take(option);
                    }
                }
            }
        }
        true
    }

    fn take(&mut self, option: u32) {
        let matrix = self.board.matrix();
        self.taken.push(option);
        for entry in matrix.option(option) {
            let column = &mut self.columns[entry.item as usize];
            column.need = column.need.saturating_sub(1);
        }
        self.remove(option);
        for &entry in matrix.option(option) {
            // An item that has no room left already has this option's colour.
            let room = &mut self.columns[entry.item as usize].room;
            if std::mem::replace(room, room.saturating_sub(1)) != 1 {
                continue;
            }
            for &other in self.board.holders.get(entry.item) {
                let agrees = || entry.colour != NO_COLOUR && matrix.option(other).contains(&entry);
                if self.live[other as usize] && !agrees() {
                    self.remove(other);
                }
            }
        }
    }

    #[inline]
    fn remove(&mut self, option: u32) {
        if !std::mem::take(&mut self.live[option as usize]) {
            return;
        }
        let entries = self.board.matrix().option(option);
        self.removed += entries.len();
        for entry in entries {
            let column = &mut self.columns[entry.item as usize];
            column.size -= 1;
            if column.size.max(1) <= column.need {
                self.tight.push(entry.item);
            }
        }
    }
}
