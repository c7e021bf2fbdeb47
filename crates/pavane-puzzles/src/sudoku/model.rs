//! Sudoku as exact cover.
//!
//! An option puts one value in one cell. It holds an item that says the cell is filled, and one
//! for each of its houses that says the house has that value. In a grid of size n, the option for
//! the value v in the cell c has the number `c·n + v − 1`.
//!
//! Each variant only adds items. Two cells that must differ share a secondary item for each value.
//! A cage is like a house, with more options: one for each set of values that gives its sum, which
//! covers the values that are *not* in the set.

use std::collections::HashMap;
use std::mem::discriminant;

use itertools::chain;
use pavane::{BuildError, Builder, Problem};

use super::geometry::Geometry;
use super::{Grid, House, Puzzle, Rules, Shape, killer};

/// The secondary item that stands in an option that would otherwise be empty.
const FILLER: &str = "never";

impl Puzzle {
    /// The puzzle as an exact cover problem: for a classic 9×9, 324 items and 729 options.
    ///
    /// The items say that a cell is filled (`r1c2`), and that a row, a column or a box has a value
    /// (`r1#5`, `c2#5`, `b1#5`), in that order. The option that puts the value v in the cell c has
    /// the number `c·size + v − 1`. If the puzzle rules that out, the option is empty. Extra rules
    /// add items and options after these.
    pub fn model(&self) -> Problem {
        build(self.shape(), self.rules(), self.candidates(), None)
    }

    /// As [`model`](Self::model), for formats that cannot spell an empty option: such an option
    /// holds the secondary item `never` instead, and is never chosen either.
    pub fn padded_model(&self) -> Problem {
        let is_open = |&marks: &u64| marks == self.shape().every_value();
        let filler = (!self.candidates().iter().all(is_open)).then_some(FILLER);
        build(self.shape(), self.rules(), self.candidates(), filler)
    }

    /// The options that the givens take, and those that the other pencil marks rule out.
    pub(super) fn decisions(&self) -> (Vec<usize>, Vec<usize>) {
        let size = self.shape().size();
        let (mut forced, mut forbidden) = (Vec::new(), Vec::new());
        for (cell, &marks) in self.candidates().iter().enumerate() {
            if marks.is_power_of_two() {
                forced.push(cell * size + marks.ilog2() as usize);
            } else {
                let unmarked = (0..size).filter(|bit| marks >> bit & 1 == 0);
                forbidden.extend(unmarked.map(|bit| cell * size + bit));
            }
        }
        (forced, forbidden)
    }
}

impl Grid {
    /// The grid that these options of the model fill.
    pub(super) fn from_options(shape: Shape, options: &[usize]) -> Self {
        let mut values = vec![0; shape.cell_count()];
        for option in options {
            if let Some(value) = values.get_mut(option / shape.size()) {
                *value = (option % shape.size()) as u8 + 1;
            }
        }
        Self { shape, values }
    }
}

/// The model of the empty grid, which serves every puzzle of its shape and rules.
pub(super) fn of_empty_grid(shape: Shape, rules: &Rules) -> Problem {
    build(shape, rules, Puzzle::empty(shape).candidates(), None)
}

fn build(shape: Shape, rules: &Rules, candidates: &[u64], filler: Option<&str>) -> Problem {
    try_build(shape, rules, candidates, filler)
        .expect("the items have distinct names, and each option has distinct items")
}

fn try_build(
    shape: Shape,
    rules: &Rules,
    candidates: &[u64],
    filler: Option<&str>,
) -> Result<Problem, BuildError> {
    let (size, geometry) = (shape.size(), Geometry::new(shape, rules));
    let mut items = Items::new(shape)?;
    for group in &geometry.houses {
        items.add(group.house, &group.cells, true)?;
    }
    for group in &geometry.pairs {
        items.add(group.house, &group.cells, false)?;
    }
    let mut cage_options = Vec::new();
    let implied = killer::implied(&geometry, &rules.cages);
    for (index, cage) in rules.cages.iter().chain(&implied).enumerate() {
        let first = items.add(House::Cage(index), &cage.cells, cage.sum.is_some())?;
        let Some(sum) = cage.sum else { continue };
        let own = items.builder.primary(format!("k{}={sum}", index + 1))?;
        for set in killer::sets(cage.cells.len(), size, sum) {
            let absent = (0..size).filter(|bit| set >> bit & 1 == 0);
            cage_options.push(Vec::from_iter(absent.map(|bit| first + bit).chain([own])));
        }
    }

    let mut builder = items.builder;
    let filler = filler.map(|name| builder.secondary(name)).transpose()?;
    for (cell, (marks, firsts)) in candidates.iter().zip(&items.of_cells).enumerate() {
        for bit in 0..size {
            if marks >> bit & 1 == 1 {
                builder.option(chain([cell], firsts.iter().map(|first| first + bit)))?;
            } else {
                builder.option(filler)?;
            }
        }
    }
    for option in cage_options {
        builder.option(option)?;
    }
    Ok(builder.build())
}

struct Items {
    builder: Builder,
    size: usize,
    /// For each cell, the item for the first value of each of its groups.
    of_cells: Vec<Vec<usize>>,
    /// How many groups of each kind there have been.
    serials: HashMap<std::mem::Discriminant<House>, usize>,
}

impl Items {
    fn new(shape: Shape) -> Result<Self, BuildError> {
        let mut builder = Problem::builder();
        for cell in 0..shape.cell_count() {
            builder.primary(shape.cell_name(cell))?;
        }
        Ok(Self {
            builder,
            size: shape.size(),
            of_cells: vec![Vec::new(); shape.cell_count()],
            serials: HashMap::new(),
        })
    }

    /// Adds an item for each value of a group of cells, and returns the first.
    fn add(
        &mut self,
        house: House,
        cells: &[usize],
        are_primary: bool,
    ) -> Result<usize, BuildError> {
        let serial = self.serials.entry(discriminant(&house)).or_default();
        *serial += 1;
        let mut last = 0;
        for value in 1..=self.size {
            let name = format!("{}{serial}#{value}", house.prefix());
            last = match are_primary {
                true => self.builder.primary(name)?,
                false => self.builder.secondary(name)?,
            };
        }
        let first = last + 1 - self.size;
        cells
            .iter()
            .for_each(|&cell| self.of_cells[cell].push(first));
        Ok(first)
    }
}
