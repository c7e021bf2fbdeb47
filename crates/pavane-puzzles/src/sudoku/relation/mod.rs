//! The few general relations over cells of which every constraint is made.
//!
//! Each can *narrow* the candidates of its cells: strike out values that it leaves no room for. It
//! need not strike out all of those, but it fails when every cell has one value and they break it.

mod automaton;
mod marks;
mod sets;
mod sum;
mod table;

pub(super) use automaton::Automaton;
pub(super) use marks::{Broken, Marks, Narrowed, bits, is_fixed};
pub(super) use sets::{CommonPeers, MOST_SETS, Sets};
pub(super) use sum::Sum;
pub(super) use table::Table;

#[derive(Clone, Debug)]
pub enum Relation {
    Table(Table),
    Sets(Sets),
    Sum(Sum),
    Automaton(Automaton),
}

impl Relation {
    /// For each pair of cells, that their values are ones which `allows` takes.
    pub fn tables(
        pairs: &[(usize, usize)],
        size: usize,
        allows: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<Self> {
        // A line may come back to a cell, which is then its own partner.
        let alone = |_, _, value| allows(value, value).then_some(0);
        let relation = |table: Table| match table.cells {
            [one, other] if one == other => Self::automaton(&[one], size, &alone, &|_| true),
            _ => Self::Table(table),
        };
        Table::for_each(pairs, size, allows).map(relation).collect()
    }

    /// That the cells hold different values, which make up one of these sets.
    pub fn sets(cells: Vec<usize>, sets: Vec<u64>) -> Self {
        Self::Sets(Sets::new(cells, sets))
    }

    /// That the values of the cells, each times its weight, add up to `total`.
    pub fn sum(terms: impl IntoIterator<Item = (usize, i64)>, total: i64) -> Self {
        Self::Sum(Sum::new(&Vec::from_iter(terms), total))
    }

    /// That an automaton which reads the cells in order accepts their values. It starts in the
    /// state 0. From the place of a cell, a state and a value, `step` gives the next state, if any.
    pub fn automaton(
        cells: &[usize],
        size: usize,
        step: &dyn Fn(usize, usize, usize) -> Option<usize>,
        accepts: &dyn Fn(usize) -> bool,
    ) -> Self {
        Self::Automaton(Automaton::new(cells, size, step, accepts))
    }

    pub fn cells(&self) -> &[usize] {
        match self {
            Self::Table(table) => &table.cells,
            Self::Sets(sets) => &sets.cells,
            Self::Sum(sum) => &sum.cells,
            Self::Automaton(automaton) => &automaton.cells,
        }
    }

    /// About how long it takes to narrow, in ticks.
    pub fn cost(&self) -> u64 {
        let steps = match self {
            Self::Table(_) => 4,
            Self::Sets(sets) => sets.steps(),
            Self::Sum(sum) => 8 * sum.cells.len(),
            Self::Automaton(automaton) => automaton.layers.iter().map(Vec::len).sum(),
        };
        10 + 2 * steps as u64
    }

    #[inline]
    pub fn narrow(&self, marks: &mut Marks) -> Narrowed {
        match self {
            Self::Table(table) => table.narrow(marks),
            Self::Sets(sets) => sets.narrow(marks),
            Self::Sum(sum) => sum.narrow(marks),
            Self::Automaton(automaton) => automaton.narrow(marks),
        }
    }
}
