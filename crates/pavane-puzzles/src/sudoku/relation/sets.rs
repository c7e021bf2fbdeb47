//! Cells with different values that make up one of some sets: a house, a cage or a renban line.
//!
//! Most of its strength is in the values that every remaining set has. They tie it to the cells
//! around it in both directions, through `remainders` and `common_peers`.

use super::marks::is_fixed;
use super::{Broken, Marks, Narrowed, bits};

/// The sets that remain are the bits of a word.
pub const MOST_SETS: usize = 64;

/// With up to this many open cells, each set is tried against them. With more, nearly all fit.
const MOST_TRIED: usize = 5;

/// A table for this many values has an entry for each set of them.
const VALUES_PER_TABLE: usize = 5;

#[derive(Clone, Debug)]
pub struct Sets {
    pub cells: Vec<usize>,
    /// Each has as many values as there are cells.
    pub sets: Vec<u64>,
    /// For each house that has several of the cells, its other cells. A value that none of those
    /// can have must be in the set.
    pub remainders: Vec<Vec<usize>>,
    pub common_peers: Vec<CommonPeers>,
    /// For some values, the sets that have any of them.
    tables: Vec<[u64; 1 << VALUES_PER_TABLE]>,
}

/// Cells outside that see the same several cells inside. They cannot have a value that must be in
/// one of those.
#[derive(Clone, Debug)]
pub struct CommonPeers {
    /// The places of the cells inside that they do not see, as bits.
    pub unseen: u64,
    pub cells: Vec<usize>,
}

/// What the candidates of the cells come to.
#[derive(Clone, Copy, Default)]
struct Survey {
    /// The values that some cell may have, and those that several may.
    held: u64,
    shared: u64,
    /// The values of the cells that have only one.
    fixed: u64,
    /// The places of the other cells.
    open: u64,
    open_count: usize,
}

/// The values that are in some of the sets that remain, and those that are in all.
#[derive(Clone, Copy)]
struct Remaining {
    possible: u64,
    required: u64,
}

impl Remaining {
    const NONE: Self = Self {
        possible: 0,
        required: u64::MAX,
    };

    fn with(self, set: u64) -> Self {
        Self {
            possible: self.possible | set,
            required: self.required & set,
        }
    }
}

impl Sets {
    pub fn new(cells: Vec<usize>, sets: Vec<u64>) -> Self {
        assert!(sets.len() <= MOST_SETS);
        let values = sets.iter().fold(1, |all, set| all | set).ilog2() as usize + 1;
        let table = |first: usize| {
            let mut table = [0; 1 << VALUES_PER_TABLE];
            for (index, set) in sets.iter().enumerate() {
                for (some, meeting) in (0..).zip(&mut table) {
                    *meeting |= u64::from(set >> first & some != 0) << index;
                }
            }
            table
        };
        Self {
            tables: (0..values).step_by(VALUES_PER_TABLE).map(table).collect(),
            cells,
            sets,
            remainders: Vec::new(),
            common_peers: Vec::new(),
        }
    }

    pub(super) fn steps(&self) -> usize {
        2 * (self.cells.len() + self.sets.len())
            + 4 * (self.remainders.len() + self.common_peers.len())
    }

    pub fn narrow(&self, marks: &mut Marks) -> Narrowed {
        let survey = self.survey(marks);
        let Remaining { possible, required } = match self.sets[..] {
            [only] if only & !survey.held | survey.fixed & !only != 0 => return Err(Broken),
            [only] => Remaining::NONE.with(only),
            _ => self.remaining(&survey, marks)?,
        };
        let required = required & !survey.fixed;
        let lone = required & !survey.shared;
        if lone | survey.held & !possible != 0 {
            for cell in bits(survey.open).map(|place| self.cells[place]) {
                match marks.of[cell] & lone {
                    0 => marks.keep(cell, possible & !survey.fixed)?,
                    own if is_fixed(own) => marks.keep(cell, own)?,
                    _ => return Err(Broken),
                }
            }
        }
        let spread = required & survey.shared;
        for CommonPeers { unseen, cells } in self.common_peers.iter().take_while(|_| spread != 0) {
            let hidden = bits(unseen & survey.open).map(|place| marks.of[self.cells[place]]);
            let confined = spread & !hidden.fold(0, |all, own| all | own);
            if confined != 0 && confined & marks.in_any(cells) != 0 {
                cells
                    .iter()
                    .try_for_each(|&cell| marks.keep(cell, !confined))?;
            }
        }
        Ok(())
    }

    fn survey(&self, marks: &Marks) -> Survey {
        let mut survey = Survey::default();
        for (place, &cell) in self.cells.iter().enumerate() {
            let own = marks.of[cell];
            survey.shared |= survey.held & own;
            survey.held |= own;
            survey.fixed |= if is_fixed(own) { own } else { 0 };
            survey.open |= u64::from(!is_fixed(own)) << place;
            survey.open_count += usize::from(!is_fixed(own));
        }
        survey
    }

    /// The sets that have any of these values.
    #[inline]
    fn meeting(&self, values: u64) -> u64 {
        let entry = |index: usize| {
            let some = (values >> (index * VALUES_PER_TABLE)) as usize % (1 << VALUES_PER_TABLE);
            self.tables[index][some]
        };
        match self.tables.len() {
            2 => entry(0) | entry(1),
            count => (0..count).fold(0, |all, index| all | entry(index)),
        }
    }

    fn remaining(&self, survey: &Survey, marks: &mut Marks) -> Result<Remaining, Broken> {
        let mut live = !self.meeting(!survey.held);
        for &cell in &self.cells {
            live &= self.meeting(marks.of[cell]);
        }
        let excluded_elsewhere = self
            .remainders
            .iter()
            .fold(0, |all, rest| all | !marks.in_any(rest));
        for bit in bits(excluded_elsewhere & survey.held & !survey.fixed) {
            live &= self.meeting(1 << bit);
        }
        match survey.open_count {
            _ if live == 0 => Err(Broken),
            2 => self.try_each::<2>(live, survey, marks),
            3 => self.try_each::<3>(live, survey, marks),
            4 => self.try_each::<4>(live, survey, marks),
            MOST_TRIED => self.try_each::<MOST_TRIED>(live, survey, marks),
            _ => Ok(bits(live).fold(Remaining::NONE, |all, own| all.with(self.sets[own]))),
        }
    }

    /// Places the naked and hidden singles that each set would leave in the `N` open cells, and
    /// keeps what any of the sets allows.
    fn try_each<const N: usize>(
        &self,
        live: u64,
        survey: &Survey,
        marks: &mut Marks,
    ) -> Result<Remaining, Broken> {
        let mut cells = [0; N];
        for (cell, place) in cells.iter_mut().zip(bits(survey.open)) {
            *cell = self.cells[place];
        }
        let candidates = cells.map(|cell| marks.of[cell] & !survey.fixed);
        let (mut remaining, mut allowed) = (Remaining::NONE, [0; N]);
        for set in bits(live).map(|index| self.sets[index]) {
            let mut within = candidates.map(|own| own & set);
            let (mut held, mut shared, mut naked, mut clashes) = (0, 0, 0, 0);
            for own in within {
                let single = if is_fixed(own) { own } else { 0 };
                shared |= held & own;
                held |= own;
                clashes |= naked & single;
                naked |= single;
            }
            for own in &mut within {
                let hidden = *own & !shared;
                clashes |= hidden & hidden.wrapping_sub(1);
                let unhidden = if is_fixed(*own) { *own } else { *own & !naked };
                *own = if hidden == 0 { unhidden } else { hidden };
            }
            // Without a branch, which would be mispredicted too often.
            let fits = u64::from(clashes == 0).wrapping_neg();
            allowed
                .iter_mut()
                .zip(within)
                .for_each(|(all, own)| *all |= own & fits);
            remaining.possible |= set & fits;
            remaining.required &= set | !fits;
        }
        cells
            .into_iter()
            .zip(allowed)
            .try_for_each(|(cell, own)| marks.keep(cell, own))?;
        Ok(remaining)
    }
}
