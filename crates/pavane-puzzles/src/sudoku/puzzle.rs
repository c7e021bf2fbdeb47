//! A puzzle and a solved grid, as values without a spelling.

use std::fmt;

use itertools::Itertools;

use super::geometry::{Geometry, Group};
use super::rules::{Cage, Rule};
use super::{Alphabet, Constraint, ConstraintKind, House, Rules, Shape, killer};
use crate::input::InputError;

/// The values that each cell may take. A cell with only one is a *given*.
///
/// It parses from text in any form that a [`Reader`](super::Reader) knows, and displays as one
/// line of givens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    shape: Shape,
    candidates: Vec<u64>,
    rules: Rules,
}

/// Why some cells do not make a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There are too few cells or too many.
    #[error("a {shape} grid has {} cells, not {found}", shape.cell_count())]
    CellCount {
        /// The grid.
        shape: Shape,
        /// How many cells there were.
        found: usize,
    },
    /// A value is greater than the size of the grid.
    #[error("{} holds a value too large for a {shape} grid", shape.cell_name(*cell))]
    TooLarge {
        /// The grid.
        shape: Shape,
        /// The cell that holds the value.
        cell: usize,
    },
}

impl Puzzle {
    /// A puzzle from its cells in reading order: 0 for an empty one, otherwise a value from 1.
    pub fn new(shape: Shape, givens: &[u8]) -> Result<Self, PuzzleError> {
        let is_too_large = |&value: &u8| usize::from(value) > shape.size();
        if let Some(cell) = givens.iter().position(is_too_large) {
            return Err(PuzzleError::TooLarge { shape, cell });
        }
        let candidates = givens.iter().map(|&value| shape.marks_of(value));
        Self::with_candidates(shape, candidates.collect())
    }

    /// A puzzle without a given.
    pub(super) fn empty(shape: Shape) -> Self {
        Self::new(shape, &vec![0; shape.cell_count()]).expect("each cell is there, and is empty")
    }

    /// A pencil-mark puzzle, in which bit `v - 1` of a cell allows the value `v`.
    pub fn with_candidates(shape: Shape, candidates: Vec<u64>) -> Result<Self, PuzzleError> {
        let (found, most) = (candidates.len(), shape.every_value());
        if found != shape.cell_count() {
            return Err(PuzzleError::CellCount { shape, found });
        } else if let Some(cell) = candidates.iter().position(|&marks| marks > most) {
            return Err(PuzzleError::TooLarge { shape, cell });
        }
        let mut rules = Rules::default();
        if shape == Shape::SAMURAI {
            rules.add(Rule::Samurai);
        }
        Ok(Self {
            shape,
            candidates,
            rules,
        })
    }

    /// The same cells under these rules, if they suit its shape.
    pub fn with_rules(self, rules: Rules) -> Result<Self, InputError> {
        rules.check(self.shape)?;
        Ok(Self { rules, ..self })
    }

    /// The same cells and rules with these cages and other constraints, in place of any that it has.
    pub fn with_constraints(
        self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, InputError> {
        let mut rules = self.rules.clone();
        rules.clear_constraints();
        for constraint in constraints {
            if constraint.kind() != ConstraintKind::Cage {
                rules.add_constraint(constraint);
                continue;
            }
            constraint.check(self.shape, &rules)?;
            let cells = constraint
                .cells(0, self.shape)
                .into_iter()
                .sorted()
                .collect();
            let sum = constraint.numbers().first().copied();
            rules
                .cages
                .push(killer::check_cage(Cage { cells, sum }, self.shape)?);
            rules.add(Rule::Killer);
        }
        if !rules.cages.iter().flat_map(|cage| &cage.cells).all_unique() {
            rules.add(Rule::Overlapping);
        }
        self.with_rules(rules)
    }

    /// Its cages, and then its other constraints.
    pub fn constraints(&self) -> Vec<Constraint> {
        let cages = self.rules.cages.iter();
        let cages = cages.map(|cage| Constraint::of_cage(cage, self.shape));
        cages
            .chain(self.rules.constraints.iter().cloned())
            .collect()
    }

    /// The same shape and rules, with candidates that fit them.
    pub(super) fn with_other_candidates(&self, candidates: Vec<u64>) -> Self {
        Self {
            shape: self.shape,
            candidates,
            rules: self.rules.clone(),
        }
    }

    /// Its rules beyond the classic ones.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The proportions of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// For each cell, the values that it may take: bit `v - 1` allows the value `v`.
    pub fn candidates(&self) -> &[u64] {
        &self.candidates
    }

    /// For each cell, its given, or 0.
    pub fn givens(&self) -> impl ExactSizeIterator<Item = u8> + '_ {
        let given = |marks: &u64| match marks.is_power_of_two() {
            true => marks.ilog2() as u8 + 1,
            false => 0,
        };
        self.candidates.iter().map(given)
    }

    /// Whether the puzzle rules out more than its givens do.
    pub fn has_pencil_marks(&self) -> bool {
        let is_plain = |&marks: &u64| marks.is_power_of_two() || marks == self.shape.every_value();
        !self.candidates.iter().all(is_plain)
    }

    /// Each set of cells whose values must differ, with its cells ascending. The cages come last.
    pub fn houses(&self) -> Vec<(House, Vec<usize>)> {
        let Geometry {
            houses, partial, ..
        } = Geometry::new(self.shape, &self.rules);
        let groups = houses.into_iter().chain(partial);
        let groups = groups.map(|Group { house, cells }| (house, cells));
        let cages = self.rules.cages.iter().enumerate();
        let cages = cages.map(|(index, cage)| (House::Cage(index), cage.cells.clone()));
        groups.chain(cages).collect()
    }

    /// Each given that repeats an earlier one of some house.
    pub fn clashes(&self) -> Vec<Clash> {
        let (givens, mut clashes) = (Vec::from_iter(self.givens()), Vec::new());
        for (house, cells) in self.houses() {
            let mut holders = [None; Shape::LARGEST + 1];
            for &cell in cells.iter().filter(|&&cell| givens[cell] > 0) {
                let value = givens[cell];
                let cells = [*holders[usize::from(value)].get_or_insert(cell), cell];
                clashes.extend((cells[0] != cell).then_some(Clash {
                    value,
                    house,
                    cells,
                }));
            }
        }
        // Two cells of one line may share a box as well.
        clashes.sort_by_key(|clash| [clash.cells[1], clash.cells[0]]);
        clashes.dedup_by_key(|clash| clash.cells);
        clashes
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Alphabet::usual(self.shape).line(self.givens()))
    }
}

/// A value that is given twice in one house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The value, from 1.
    pub value: u8,
    /// The house.
    pub house: House,
    /// The two cells that hold the value.
    pub cells: [usize; 2],
}

/// A solution: a value in every cell. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) shape: Shape,
    pub(super) values: Vec<u8>,
}

impl Grid {
    /// The grid whose cells have one candidate each.
    pub(super) fn from_marks(shape: Shape, marks: &[u64]) -> Self {
        let values = marks.iter().map(|own| own.ilog2() as u8 + 1).collect();
        Self { shape, values }
    }

    /// The proportions of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The value of each cell, from 1, in reading order.
    pub fn values(&self) -> &[u8] {
        &self.values
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Alphabet::usual(self.shape).line(self.values.iter().copied()))
    }
}
