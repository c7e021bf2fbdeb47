//! Sudoku as exact cover.
//!
//! An option puts one value in one cell. It holds an item that says the cell is filled, and one
//! for each of its houses that says the house has that value. In a grid of size n, the option for
//! the value v in the cell c has the number `c·n + v − 1`.
//!
//! Each variant only adds items. Two cells that must differ share a secondary item for each value.
//! A cage is like a house, with more options: one for each set of values that gives its sum, which
//! covers the values that are *not* in the set.
//!
//! Other relations read the value of a cell from the colour of a secondary item. A table has an
//! option for each pair of values. An automaton has one for each arc and value, and the colours of
//! more items join the arcs into a path. A sum is the automaton of its partial sums.

use std::collections::HashMap;

use itertools::chain;
use pavane::{BuildError, Builder, Problem};

use super::constraint::clues;
use super::geometry::Geometry;
use super::relation::{Automaton, Relation, Table, bits};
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
    let mut model = Model::new(shape)?;
    for group in &geometry.houses {
        model.add_group(group.house.prefix(), &group.cells, true)?;
    }
    for group in &geometry.partial {
        model.add_group(group.house.prefix(), &group.cells, false)?;
    }
    let implied = killer::implied(&geometry, &rules.cages);
    for (index, cage) in rules.cages.iter().chain(&implied).enumerate() {
        let first =
            model.add_group(House::Cage(index).prefix(), &cage.cells, cage.sum.is_some())?;
        if let Some(sum) = cage.sum {
            let sets = killer::sets(cage.cells.len(), size, sum);
            model.add_sets(format!("k{}={sum}", index + 1), first, &sets)?;
        }
    }
    for clue in clues(&geometry, rules) {
        clue.relations
            .iter()
            .try_for_each(|own| model.add_relation(own))?;
    }
    model.finish(candidates, filler)
}

/// An option that fills no cell.
struct Extra {
    items: Vec<usize>,
    /// Items with their colours.
    coloured: Vec<(usize, usize)>,
}

struct Model {
    builder: Builder,
    shape: Shape,
    /// For each cell, the item for the first value of each of its groups.
    of_cells: Vec<Vec<usize>>,
    /// For each cell, the item whose colour is its value, if a relation reads that.
    values: Vec<Option<usize>>,
    /// How many names there have been with each prefix.
    serials: HashMap<&'static str, usize>,
    extras: Vec<Extra>,
}

impl Model {
    fn new(shape: Shape) -> Result<Self, BuildError> {
        let mut builder = Problem::builder();
        for cell in 0..shape.cell_count() {
            builder.primary(shape.cell_name(cell))?;
        }
        Ok(Self {
            builder,
            shape,
            of_cells: vec![Vec::new(); shape.cell_count()],
            values: vec![None; shape.cell_count()],
            serials: HashMap::new(),
            extras: Vec::new(),
        })
    }

    fn new_name(&mut self, prefix: &'static str) -> String {
        let serial = self.serials.entry(prefix).or_default();
        *serial += 1;
        format!("{prefix}{serial}")
    }

    /// Adds an item for each value of a group of cells, and returns the first.
    fn add_group(
        &mut self,
        prefix: &'static str,
        cells: &[usize],
        are_primary: bool,
    ) -> Result<usize, BuildError> {
        let (group, mut last) = (self.new_name(prefix), 0);
        for value in 1..=self.shape.size() {
            let name = format!("{group}#{value}");
            last = match are_primary {
                true => self.builder.primary(name)?,
                false => self.builder.secondary(name)?,
            };
        }
        let first = last + 1 - self.shape.size();
        cells
            .iter()
            .for_each(|&cell| self.of_cells[cell].push(first));
        Ok(first)
    }

    /// Adds the choice of a set for the group whose items start at `first`.
    fn add_sets(&mut self, name: String, first: usize, sets: &[u64]) -> Result<(), BuildError> {
        let own = self.builder.primary(name)?;
        for set in sets {
            let absent = bits(self.shape.every_value() & !set).map(|bit| first + bit);
            self.extras.push(Extra {
                items: absent.chain([own]).collect(),
                coloured: Vec::new(),
            });
        }
        Ok(())
    }

    fn value_item(&mut self, cell: usize) -> Result<usize, BuildError> {
        let item = match self.values[cell] {
            Some(item) => item,
            None => self.builder.secondary(self.shape.cell_name(cell) + "=")?,
        };
        Ok(*self.values[cell].insert(item))
    }

    fn add_relation(&mut self, relation: &Relation) -> Result<(), BuildError> {
        match relation {
            Relation::Table(table) => self.add_table(table),
            Relation::Sets(sets) => {
                let (first, name) = (
                    self.add_group("n", &sets.cells, true)?,
                    self.new_name("set"),
                );
                self.add_sets(name, first, &sets.sets)
            }
            Relation::Sum(sum) => self.add_automaton(&sum.automaton(self.shape.size())),
            Relation::Automaton(automaton) => self.add_automaton(automaton),
        }
    }

    fn add_table(&mut self, table: &Table) -> Result<(), BuildError> {
        let name = self.new_name("t");
        let own = self.builder.primary(name)?;
        let (one, other) = (
            self.value_item(table.cells[0])?,
            self.value_item(table.cells[1])?,
        );
        for (bit, &partners) in table.partners.iter().enumerate() {
            self.extras.extend(bits(partners).map(|partner| Extra {
                items: vec![own],
                coloured: vec![(one, bit + 1), (other, partner + 1)],
            }));
        }
        Ok(())
    }

    fn add_automaton(&mut self, automaton: &Automaton) -> Result<(), BuildError> {
        let (name, mut before) = (self.new_name("a"), None);
        for (place, (&cell, layer)) in (1..).zip(automaton.cells.iter().zip(&automaton.layers)) {
            let (own, value) = (
                self.builder.primary(format!("{name}.{place}"))?,
                self.value_item(cell)?,
            );
            let after = (place < automaton.cells.len()).then(|| format!("{name}.{place}+"));
            let after = after.map(|name| self.builder.secondary(name)).transpose()?;
            for arc in layer {
                let states = chain(before.zip(Some(arc.from)), after.zip(Some(arc.to)));
                self.extras.extend(bits(arc.values).map(|bit| Extra {
                    items: vec![own],
                    coloured: states.clone().chain([(value, bit + 1)]).collect(),
                }));
            }
            before = after;
        }
        Ok(())
    }

    /// Adds the options that fill cells, and then the others.
    fn finish(self, candidates: &[u64], filler: Option<&str>) -> Result<Problem, BuildError> {
        let mut builder = self.builder;
        let filler = filler.map(|name| builder.secondary(name)).transpose()?;
        for (cell, (marks, firsts)) in candidates.iter().zip(&self.of_cells).enumerate() {
            for bit in 0..self.shape.size() {
                if marks >> bit & 1 == 0 {
                    builder.option(filler)?;
                    continue;
                }
                let option =
                    builder.option(chain([cell], firsts.iter().map(|first| first + bit)))?;
                if let Some(item) = self.values[cell] {
                    option.coloured(item, (bit + 1).to_string())?;
                }
            }
        }
        for Extra { items, coloured } in self.extras {
            let mut option = builder.option(items)?;
            for (item, colour) in coloured {
                option = option.coloured(item, colour.to_string())?;
            }
        }
        Ok(builder.build())
    }
}
