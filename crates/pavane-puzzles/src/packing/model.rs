//! A packing puzzle as exact cover.
//!
//! Each cell is an item, and each position of a piece an option. Identical pieces are one *kind*,
//! with one bounded item that counts them, so they are never told apart. The cells that may stay
//! empty are covered by one more kind, of a single cell, which is never drawn.

use std::collections::{BTreeMap, BTreeSet};

use pavane::{BuildError, Problem};

use super::Puzzle;
use super::board::Need;
use super::piece::{ANY, Count};
use crate::InputError;
use crate::input::refuse;
use crate::space::{Cell, Form, minus, plus};

/// The most cells in all positions of all pieces, were none of them to hang over an edge.
const MOST_ENTRIES: u64 = 200_000_000;

/// A [`Puzzle`] as an exact cover problem, with the way back from solutions to packings.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) puzzle: Puzzle,
    /// The cells that are not kept open, in reading order. They are the first items.
    pub(super) cells: Vec<Cell>,
    pub(super) kinds: Vec<Kind>,
    /// The kind of each option. The placed pieces come first, in their order.
    pub(super) kind_of: Vec<u32>,
    problem: Problem,
}

/// Pieces that can take exactly the same positions.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// None at all, for the kind that stands for empty cells.
    pub pieces: Vec<usize>,
    pub forms: BTreeSet<Form>,
    pub size: u64,
    pub count: Count,
    /// The item that counts them, unless the cells see to it that the count is right.
    pub item: Option<usize>,
}

impl Puzzle {
    /// The exact cover problem. Only its size can make this fail.
    pub fn model(&self) -> Result<Model, InputError> {
        let open = self
            .board
            .cells
            .iter()
            .filter(|(_, need)| **need != Need::Left);
        let mut model = Model {
            puzzle: self.clone(),
            cells: open.map(|(&cell, _)| cell).collect(),
            kinds: self.kinds()?,
            kind_of: Vec::new(),
            problem: Problem::default(),
        };
        model.add_empty_cells();
        model.build().map_err(InputError::new)?;
        Ok(model)
    }

    fn kinds(&self) -> Result<Vec<Kind>, InputError> {
        let (mut kinds, mut numbers) = (Vec::<Kind>::new(), BTreeMap::new());
        let (extent, mut entries) = (self.board.extent, 0);
        for (index, piece) in self.pieces.iter().enumerate() {
            let forms = piece.orientations(self.board.is_flat());
            let number = *numbers.entry(forms.clone()).or_insert(kinds.len());
            if let Some(kind) = kinds.get_mut(number) {
                let (low, high) = piece.count;
                kind.count = (
                    kind.count.0.saturating_add(low),
                    kind.count.1.saturating_add(high),
                );
                kind.pieces.push(index);
                continue;
            }
            let size = piece.form.cells().len() as u64;
            let fitting = forms.iter().filter(|form| fits(form, extent)).count() as u64;
            entries += fitting * size * self.board.cells.len() as u64;
            if entries > MOST_ENTRIES {
                refuse!(
                    "the puzzle is too large: the cells of the board, times those of the pieces \
                     in all their orientations, are over the limit of {MOST_ENTRIES}"
                );
            }
            kinds.push(Kind {
                pieces: vec![index],
                forms,
                size,
                count: piece.count,
                item: None,
            });
        }
        Ok(kinds)
    }
}

fn fits(form: &Form, extent: Cell) -> bool {
    (form.extent().into_iter().zip(extent)).all(|(own, room)| own <= room)
}

impl Model {
    /// The problem. Its items are the cells, as `r2c5`, and the numbers of pieces, as `#L`.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The numbers of the cells that an option covers, in ascending order.
    pub(super) fn cells_of(&self, option: usize) -> impl Iterator<Item = usize> {
        let entries = self
            .problem
            .option(option)
            .into_iter()
            .flat_map(|option| option.entries());
        (entries.map(|(item, _)| item.index())).filter(|&item| item < self.cells.len())
    }

    pub(super) fn kind(&self, option: usize) -> &Kind {
        &self.kinds[self.kind_of[option] as usize]
    }

    /// What to call a kind: by its first piece.
    pub(super) fn name(&self, kind: &Kind) -> &str {
        (kind.pieces.first()).map_or("?", |&piece| &self.puzzle.pieces[piece].name)
    }

    pub(super) fn is_optional(&self, cell: Cell) -> bool {
        self.puzzle.board.cells[&cell] == Need::Either
    }

    /// The fewest and the most cells that the pieces can cover.
    pub(super) fn piece_area(&self) -> (u64, u64) {
        let kinds = self.kinds.iter().filter(|kind| !kind.pieces.is_empty());
        kinds.fold((0, 0), |(least, most): (u64, u64), kind| {
            let [low, high] = [kind.count.0, kind.count.1].map(|n| u64::from(n) * kind.size);
            (least.saturating_add(low), most.saturating_add(high))
        })
    }

    fn add_empty_cells(&mut self) {
        if self.cells.iter().any(|&cell| self.is_optional(cell)) {
            // Knowing how many cells stay empty ends most dead ends early.
            let ((least, most), area) = (self.piece_area(), self.cells.len() as u64);
            let [low, high] = [most, least].map(|covered| area.saturating_sub(covered) as u32);
            self.kinds.push(Kind {
                pieces: Vec::new(),
                forms: BTreeSet::from([Form::new([[0; 3]])]),
                size: 1,
                count: (low, high),
                item: None,
            });
        }
    }

    fn build(&mut self) -> Result<(), BuildError> {
        let (board, mut builder) = (&self.puzzle.board, Problem::builder());
        for &cell in &self.cells {
            builder.primary(board.cell_name(cell))?;
        }
        let area = self.cells.len() as u64;
        for index in 0..self.kinds.len() {
            let kind = &self.kinds[index];
            let ((low, high), most) = (kind.count, (area / kind.size) as u32);
            let is_alone = self.kinds.len() == 1;
            if high < most || (low > 0 && !(is_alone && low <= most)) {
                let high = if high == ANY { most.max(low) } else { high };
                let name = format!("#{}", self.name(kind));
                self.kinds[index].item = Some(builder.bounded(name, low..=high)?);
            }
        }
        let mut kind_of = Vec::new();
        self.for_each_position(|kind, cells| {
            kind_of.push(kind as u32);
            builder
                .option(cells.iter().chain(&self.kinds[kind].item))
                .map(drop)
        })?;
        (self.kind_of, self.problem) = (kind_of, builder.build());
        Ok(())
    }

    fn for_each_position(
        &self,
        mut visit: impl FnMut(usize, &[usize]) -> Result<(), BuildError>,
    ) -> Result<(), BuildError> {
        let extent = self.puzzle.board.extent;
        let slot = |cell: Cell| {
            let is_inside = (0..3).all(|axis| (0..extent[axis]).contains(&cell[axis]));
            is_inside.then(|| ((cell[0] * extent[1] + cell[1]) * extent[2] + cell[2]) as usize)
        };
        let mut free = vec![None; extent.iter().product::<i32>() as usize];
        for (number, slot) in self.cells.iter().filter_map(|&cell| slot(cell)).enumerate() {
            free[slot] = Some(number);
        }
        for (piece, cells) in &self.puzzle.placed {
            let kind = self
                .kinds
                .iter()
                .position(|kind| kind.pieces.contains(piece));
            let numbers = cells.iter().filter_map(|&cell| free[slot(cell)?].take());
            visit(
                kind.expect("every piece has a kind"),
                &Vec::from_iter(numbers),
            )?;
        }
        let mut numbers = Vec::new();
        for (index, kind) in self.kinds.iter().enumerate() {
            let allows = |cell: &&Cell| !kind.pieces.is_empty() || self.is_optional(**cell);
            let forms = kind
                .forms
                .iter()
                .filter(|form| kind.count.1 > 0 && fits(form, extent));
            for form in forms.map(Form::cells) {
                for &first in self.cells.iter().filter(allows) {
                    let shift = minus(first, form[0]);
                    numbers.clear();
                    numbers.extend(
                        form.iter()
                            .map_while(|&cell| free[slot(plus(cell, shift))?]),
                    );
                    if numbers.len() == form.len() {
                        visit(index, &numbers)?;
                    }
                }
            }
        }
        Ok(())
    }
}
