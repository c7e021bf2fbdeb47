//! The immutable problem, and views of its items and options.

mod builder;
mod check;
mod error;
mod names;
mod selection;
mod solution;
#[cfg(test)]
mod tests;
mod variants;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

pub use builder::{Builder, ItemRef, OptionBuilder};
pub use check::Violation;
pub use error::BuildError;
use itertools::Itertools;
use names::Names;
pub use selection::{Selection, SelectionError};
pub use solution::Solution;

use crate::matrix::{Entry, Matrix, NO_COLOUR, OPEN, Role};

/// An exact cover problem. Items and options are numbered from 0, in the order they were added.
///
/// Build one with [`Problem::builder`], [`Problem::from_rows`] or [`Problem::from_matrix`], or read
/// one with [`format`](crate::format); ask about it with [`Problem::query`].
#[derive(Clone, Debug, Default)]
pub struct Problem {
    matrix: Matrix,
    items: Names,
    /// Colour `c` of the matrix is name `c - 1`.
    colours: Names,
    /// As far as the last option that was given a cost.
    costs: Vec<i64>,
    labels: BTreeMap<usize, Box<str>>,
}

impl Problem {
    /// How many items there are, primary and secondary.
    pub fn item_count(&self) -> usize {
        self.matrix.item_count()
    }

    /// How many options there are.
    pub fn option_count(&self) -> usize {
        self.matrix.option_count()
    }

    /// How many cells of the matrix are not 0.
    pub fn entry_count(&self) -> usize {
        self.matrix.entries().len()
    }

    /// The item with this number, if there is one.
    pub fn item(&self, index: usize) -> Option<Item<'_>> {
        (index < self.item_count()).then(|| self.item_at(index as u32))
    }

    /// The item with this name, if there is one.
    pub fn item_named(&self, name: &str) -> Option<Item<'_>> {
        self.items.number(name).map(|index| self.item_at(index))
    }

    /// Every item, in order.
    pub fn items(&self) -> impl ExactSizeIterator<Item = Item<'_>> + Clone {
        (0..self.item_count() as u32).map(|index| self.item_at(index))
    }

    /// The option with this number, if there is one.
    pub fn option(&self, index: usize) -> Option<OptionRef<'_>> {
        (index < self.option_count()).then(|| self.option_at(index as u32))
    }

    /// Every option, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionRef<'_>> + Clone {
        (0..self.option_count() as u32).map(|index| self.option_at(index))
    }

    /// What the problem uses beyond a plain 0/1 matrix.
    pub fn features(&self) -> Features {
        Features {
            secondary_items: self.matrix.roles().contains(&Role::Secondary),
            colours: self.matrix.has_colours(),
            bounds: self.matrix.has_bounds(),
            weights: self.matrix.has_weights(),
            costs: !self.costs.is_empty(),
            labels: !self.labels.is_empty(),
        }
    }

    pub(crate) fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    pub(crate) fn item_at(&self, index: u32) -> Item<'_> {
        Item {
            problem: self,
            index,
        }
    }

    pub(crate) fn option_at(&self, index: u32) -> OptionRef<'_> {
        OptionRef {
            problem: self,
            index,
        }
    }

    pub(crate) fn colour_names(&self) -> Vec<String> {
        self.colours.iter().map(str::to_owned).collect()
    }

    pub(crate) fn colour_name(&self, colour: u32) -> Option<&str> {
        (colour != NO_COLOUR).then(|| self.colours.name(colour - 1))
    }
}

/// What a problem uses beyond a plain 0/1 matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// Some item need not be covered.
    pub secondary_items: bool,
    /// Some option colours an item.
    pub colours: bool,
    /// Some primary item is not simply held once.
    pub bounds: bool,
    /// Some option gives an item a weight above 1.
    pub weights: bool,
    /// Some option was given a cost, even 0.
    pub costs: bool,
    /// Some option has a label.
    pub labels: bool,
}

/// One item of a [`Problem`]: a column of its matrix.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    problem: &'a Problem,
    index: u32,
}

impl<'a> Item<'a> {
    /// Its number, from 0.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Its name, which no other item has.
    pub fn name(self) -> &'a str {
        self.problem.items.name(self.index)
    }

    /// Whether it is primary rather than secondary.
    pub fn is_primary(self) -> bool {
        self.problem.matrix.role(self.index).is_primary()
    }

    /// How many chosen options must hold a primary item, each counting as its weight; `None` for a
    /// secondary one. An upper bound of [`u32::MAX`] stands for none.
    pub fn bounds(self) -> Option<RangeInclusive<u32>> {
        match self.problem.matrix.role(self.index) {
            Role::Primary { low, high } => Some(low..=high),
            Role::Secondary => None,
        }
    }

    /// Whether it is a primary item without an upper bound.
    pub fn is_open(self) -> bool {
        self.bounds().is_some_and(|bounds| *bounds.end() == OPEN)
    }
}

impl fmt::Debug for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Item({}, {:?})", self.index, self.name())
    }
}

/// One option of a [`Problem`]: a row of its matrix. It displays as its entries, `a 3|b x:red`.
#[derive(Clone, Copy)]
pub struct OptionRef<'a> {
    problem: &'a Problem,
    index: u32,
}

impl<'a> OptionRef<'a> {
    /// Its number, from 0.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Its items in the order they were given, each with any colour.
    pub fn entries(self) -> impl ExactSizeIterator<Item = (Item<'a>, Option<&'a str>)> + Clone {
        let problem = self.problem;
        let view = |entry: &Entry| {
            (
                problem.item_at(entry.item),
                problem.colour_name(entry.colour()),
            )
        };
        problem.matrix.option(self.index).iter().map(view)
    }

    /// The weight of each of its [`entries`](Self::entries), which is 1 unless it was given one.
    pub fn weights(self) -> impl ExactSizeIterator<Item = u32> + Clone {
        let entries = self.problem.matrix.option(self.index);
        entries.iter().map(|entry| entry.weight())
    }

    /// Whether it holds a primary item. An option without one is never chosen.
    pub fn has_primary(self) -> bool {
        self.problem.matrix.has_primary(self.index)
    }

    /// Its cost, which is 0 unless it was given one.
    pub fn cost(self) -> i64 {
        self.problem.costs.get(self.index()).copied().unwrap_or(0)
    }

    /// The name it was given, if any.
    pub fn label(self) -> Option<&'a str> {
        self.problem.labels.get(&self.index()).map(Box::as_ref)
    }
}

impl fmt::Display for OptionRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.entries().zip(self.weights()).format_with(
            " ",
            |((item, colour), weight), write| match colour {
                Some(colour) => write(&format_args!("{}:{colour}", item.name())),
                None if weight > 1 => write(&format_args!("{weight}|{}", item.name())),
                None => write(&item.name()),
            },
        );
        write!(f, "{entries}")
    }
}

impl fmt::Debug for OptionRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Option({}, \"{self}\")", self.index)
    }
}
