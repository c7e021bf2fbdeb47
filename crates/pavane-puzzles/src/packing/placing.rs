//! Placing pieces one by one, as a person does.

use std::collections::BTreeSet;

use super::board::{Need, checked_cells};
use super::puzzle::{Placed, Puzzle};
use super::room::Room;
use crate::input::{InputError, quoted, refuse};
use crate::space::{Cell, Form, Motion, minus, place};

/// One way for a piece to lie. It refers to the others by their places in [`Puzzle::orientations`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Orientation {
    /// In reading order. The box around them starts at the origin.
    pub cells: Vec<[usize; 3]>,
    /// What can be added to the cells to put them all on free cells of the board.
    pub shifts: Vec<[usize; 3]>,
    /// What it becomes by a quarter turn that keeps the layers, the rows or the columns, if the
    /// piece may lie so. The first is clockwise in a picture.
    pub turned: [Option<usize>; 3],
    /// What it becomes when left and right are swapped, if the piece may lie so.
    pub flipped: Option<usize>,
}

impl Puzzle {
    /// The name and the cells of each piece that is on the board already.
    pub fn placed(&self) -> impl ExactSizeIterator<Item = (&str, Vec<[usize; 3]>)> {
        self.placed.iter().map(|Placed { piece, cells }| {
            let places = cells.iter().copied().map(place);
            (self.pieces[*piece].name(), places.collect())
        })
    }

    /// Puts one more piece on the board, if it may lie there.
    pub fn place(
        mut self,
        name: &str,
        cells: impl IntoIterator<Item = [usize; 3]>,
    ) -> Result<Self, InputError> {
        let (index, mut cells) = (self.piece_named(name)?, checked_cells(cells)?);
        cells.sort_unstable();
        let (piece, name) = (&self.pieces[index], quoted(name));
        let forms = piece.orientations(self.board.is_flat());
        if !forms.contains(&Form::new(cells.iter().copied())) {
            refuse!("{name} is placed in a shape that it cannot take");
        }
        if self.copies_placed(index) >= piece.count.1 {
            refuse!("{name} is placed more often than its count allows");
        }
        let is_free = |cell: &Cell| {
            let is_usable = self
                .board
                .cells
                .get(cell)
                .is_some_and(|&need| need != Need::Left);
            is_usable && self.placed.iter().all(|own| !own.cells.contains(cell))
        };
        if let Some(&cell) = cells.iter().find(|cell| !is_free(cell)) {
            let cell = self.board.cell_name(cell);
            refuse!("{name} is placed on {cell}, which is not a free cell of the board");
        }
        let covered = cells.iter().map(|&cell| (cell, Need::Covered));
        self.board.cells.extend(covered);
        self.placed.push(Placed {
            piece: index,
            cells,
        });
        Ok(self)
    }

    /// The ways in which a piece may lie, with the one in which it was drawn first. On a flat board
    /// they are only those that lie flat.
    pub fn orientations(&self, name: &str) -> Result<Vec<Orientation>, InputError> {
        let (piece, is_flat) = (&self.pieces[self.piece_named(name)?], self.board.is_flat());
        let mut forms = Vec::from_iter(piece.orientations(is_flat));
        forms.retain(|form| form.is_flat() || !is_flat);
        forms.sort_by_key(|form| *form != piece.form);

        let free = Vec::from_iter(self.uncovered(|need| need != Need::Left));
        let room = Room::new(self.board.extent, &free);
        let orientation = |form: &Form| {
            let after = |motion| {
                let image = form.moved(motion);
                forms.iter().position(|own| *own == image)
            };
            let shift = |numbers: Vec<usize>| place(minus(free[numbers[0]], form.cells()[0]));
            Orientation {
                cells: form.cells().iter().copied().map(place).collect(),
                shifts: room.positions(form).map(shift).collect(),
                turned: Motion::QUARTER_TURNS.map(after),
                flipped: after(Motion::MIRROR),
            }
        };
        Ok(forms.iter().map(orientation).collect())
    }

    /// Whether the placed pieces are a whole packing.
    pub fn is_packed(&self) -> bool {
        let mut pieces = self.pieces.iter().enumerate();
        pieces.all(|(index, piece)| self.copies_placed(index) >= piece.count.0)
            && self
                .uncovered(|need| need == Need::Covered)
                .next()
                .is_none()
    }

    fn piece_named(&self, name: &str) -> Result<usize, InputError> {
        match self.pieces.iter().position(|piece| piece.name == name) {
            Some(index) => Ok(index),
            None => refuse!("no piece is named {}", quoted(name)),
        }
    }

    fn copies_placed(&self, piece: usize) -> u32 {
        self.placed.iter().filter(|own| own.piece == piece).count() as u32
    }

    /// The cells with no piece on them, of those whose need is wanted.
    fn uncovered(&self, is_wanted: fn(Need) -> bool) -> impl Iterator<Item = Cell> {
        let taken = BTreeSet::from_iter(self.placed.iter().flat_map(|own| &own.cells));
        let cells = self.board.cells.iter();
        cells
            .filter(move |&(cell, &need)| is_wanted(need) && !taken.contains(cell))
            .map(|(&cell, _)| cell)
    }
}
