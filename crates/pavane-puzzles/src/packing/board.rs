//! The board: which cells there are, and which of them must be covered.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::input::{InputError, quoted, refuse};
use crate::picture::{Picture, Tile};
use crate::space::{Cell, cells_of_box, extent};

/// The most cells in the box around a board or a piece.
pub(super) const MOST_CELLS: u64 = 1_000_000;

/// The longest name or label, so that a picture stays one.
pub(super) const LONGEST_NAME: usize = 16;

/// What a packing must do with a cell of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// The cell must be covered.
    Covered,
    /// The cell may stay empty.
    Either,
    /// The cell is kept open.
    Left,
}

/// One cell of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardCell {
    /// Its layer, row and column, from 0.
    pub place: [usize; 3],
    /// What a packing must do with it.
    pub need: Need,
    /// The name by which it can be [left open](super::Puzzle::leave).
    pub label: Option<String>,
}

impl BoardCell {
    /// A cell without a label.
    pub fn new(place: [usize; 3], need: Need) -> Self {
        Self {
            place,
            need,
            label: None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Board {
    pub cells: BTreeMap<Cell, Need>,
    pub labels: BTreeMap<Cell, String>,
    pub extent: Cell,
}

impl Board {
    pub fn new(cells: BTreeMap<Cell, Need>, labels: BTreeMap<Cell, String>) -> Self {
        Self {
            extent: extent(cells.keys()),
            cells,
            labels,
        }
    }

    pub fn of_cells(given: Vec<BoardCell>) -> Result<Self, InputError> {
        if given.is_empty() {
            refuse!("the board has no cells");
        }
        let cells = checked_cells(given.iter().map(|own| own.place))?;
        let (mut needs, mut labels) = (BTreeMap::new(), BTreeMap::new());
        for (cell, BoardCell { need, label, .. }) in cells.into_iter().zip(given) {
            needs.insert(cell, need);
            if let Some(label) = label {
                check_label(&label)?;
                labels.insert(cell, label);
            }
        }
        Ok(Self::new(needs, labels))
    }

    /// A rectangle such as `6x10`, or a box such as `3x4x5`.
    pub fn of_size(size: &str) -> Result<Self, InputError> {
        let side = |side: &str| side.trim().parse::<u64>().ok().filter(|&side| side > 0);
        let sides = |size: &str| {
            let sides: Option<Vec<u64>> = size.split(['x', 'X', '×', '*']).map(side).collect();
            sides.filter(|sides| matches!(sides.len(), 2 | 3))
        };
        // In `6x10 x2`, the last word may as well be a count as a side.
        let head = size.trim().split_once(' ');
        let has_tail = head.is_some_and(|(head, _)| sides(head).is_some());
        let Some(mut sides) = sides(size).filter(|_| !has_tail) else {
            refuse!("{} is not a size such as 6x10 or 3x4x5", quoted(size));
        };
        check_size(&sides)?;
        // A box that is one cell thick lies flat.
        if let (3, Some(thin)) = (sides.len(), sides.iter().position(|&side| side == 1)) {
            sides.remove(thin);
        }
        let mut extent = [1; 3];
        for (own, &side) in extent.iter_mut().rev().zip(sides.iter().rev()) {
            *own = side as i32;
        }
        let cells = cells_of_box(extent).map(|cell| (cell, Need::Covered));
        Ok(Self::new(cells.collect(), BTreeMap::new()))
    }

    pub fn is_flat(&self) -> bool {
        self.extent[0] == 1
    }

    /// The cell with a label, in any case of letters if that is clear.
    pub fn labelled(&self, label: &str) -> Result<Cell, InputError> {
        let matching = |same: fn(&str, &str) -> bool| {
            let cells = self.labels.keys().copied();
            Vec::from_iter(cells.filter(|cell| same(&self.labels[cell], label.trim())))
        };
        let loosely = |own: &str, label: &str| own.to_lowercase() == label.to_lowercase();
        match (&matching(str::eq)[..], &matching(loosely)[..]) {
            ([cell], _) | (_, [cell]) => Ok(*cell),
            _ if self.labels.is_empty() => refuse!("the board has no labelled cells to leave open"),
            _ => refuse!("no cell is labelled {}", quoted(label)),
        }
    }

    /// Each cell shows its label, or else `blank`.
    pub fn picture(&self, blank: &str) -> Picture {
        let mut picture = Picture::new(self.extent);
        for cell in self.cells.keys() {
            let text = self.labels.get(cell).map_or(blank, String::as_str);
            picture.put(&[*cell], &Tile::plain(text));
        }
        picture
    }

    /// A cell as `r2c5`, or in a solid board as `l1r2c5`.
    pub fn cell_name(&self, cell: Cell) -> String {
        let [layer, row, column] = cell.map(|place| place + 1);
        if self.is_flat() {
            format!("r{row}c{column}")
        } else {
            format!("l{layer}r{row}c{column}")
        }
    }
}

/// Places that a caller gave, unless one is repeated or the box around them is too large.
pub(super) fn checked_cells(
    places: impl IntoIterator<Item = [usize; 3]>,
) -> Result<Vec<Cell>, InputError> {
    let places = Vec::from_iter(places);
    let last = |axis: usize| places.iter().map(|place| place[axis]).max().unwrap_or(0);
    check_size(&[0, 1, 2].map(|axis| (last(axis) as u64).saturating_add(1)))?;
    if let Some(place) = places.iter().duplicates().next() {
        refuse!("the cell {place:?} is given twice");
    }
    let cell = |place: [usize; 3]| place.map(|along| along as i32);
    Ok(places.into_iter().map(cell).collect())
}

pub(super) fn check_label(label: &str) -> Result<(), InputError> {
    if label.chars().count() > LONGEST_NAME || label.contains(char::is_control) {
        let label = quoted(label);
        refuse!("the label {label} is not {LONGEST_NAME} printable characters or fewer");
    }
    Ok(())
}

pub(super) fn check_size(sides: &[u64]) -> Result<(), InputError> {
    if sides.iter().copied().fold(1, u64::saturating_mul) > MOST_CELLS {
        let sides = sides.iter().join("x");
        refuse!("{sides} is over the limit of {MOST_CELLS} cells");
    }
    Ok(())
}
