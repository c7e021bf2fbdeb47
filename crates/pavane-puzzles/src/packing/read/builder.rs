//! Putting a puzzle together, from a file and from shortcuts.

use std::collections::BTreeSet;

use super::drawing::Drawing;
use super::placed::read_board;
use crate::input::{InputError, refuse};
use crate::packing::board::{Board, BoardCell, Need};
use crate::packing::piece::{Piece, check_piece_count};
use crate::packing::{Puzzle, sets};

/// A drawn board may name pieces, and so is read only when they are all known.
#[derive(Clone, Debug)]
pub(super) enum BoardSource {
    Ready(Board),
    /// With the line of its heading.
    Drawn(Drawing, usize),
}

/// Collects one board and any number of pieces.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    board: Option<BoardSource>,
    pub(super) pieces: Vec<Piece>,
    pub(super) is_partial: bool,
    /// Labels, each with its line.
    pub(super) leave: Vec<(String, usize)>,
    pub(super) warnings: Vec<InputError>,
}

impl Builder {
    /// Makes the board a rectangle such as `6x10`, or a box such as `3x4x5`.
    pub fn size(mut self, size: &str) -> Result<Self, InputError> {
        self.set_board(BoardSource::Ready(Board::of_size(size)?))?;
        Ok(self)
    }

    /// Makes the board of these cells.
    pub fn cells(mut self, cells: impl IntoIterator<Item = BoardCell>) -> Result<Self, InputError> {
        let board = Board::of_cells(Vec::from_iter(cells))?;
        self.set_board(BoardSource::Ready(board))?;
        Ok(self)
    }

    /// Adds one piece.
    pub fn piece(mut self, piece: Piece) -> Result<Self, InputError> {
        self.pieces.push(piece);
        check_piece_count(self.pieces.len())?;
        Ok(self)
    }

    /// Adds built-in sets, as in `soma` or `pentominoes, O-tetromino x2`.
    pub fn pieces(mut self, sets: &str) -> Result<Self, InputError> {
        self.pieces.extend(sets::parse(sets)?);
        check_piece_count(self.pieces.len())?;
        Ok(self)
    }

    /// Lets any cell stay empty.
    pub fn partial(mut self) -> Self {
        self.is_partial = true;
        self
    }

    /// The finished puzzle.
    pub fn build(mut self) -> Result<Puzzle, InputError> {
        self.settle_names()?;
        let (mut board, placed) = match self.board {
            None => refuse!("there is no board"),
            Some(_) if self.pieces.is_empty() => refuse!("there are no pieces"),
            Some(BoardSource::Ready(board)) => (board, Vec::new()),
            Some(BoardSource::Drawn(drawing, line)) => {
                read_board(&drawing, &self.pieces, &mut self.warnings)
                    .map_err(|error| error.at(line))?
            }
        };
        if self.is_partial {
            for need in board.cells.values_mut() {
                *need = Need::Either;
            }
        }
        for &cell in placed.iter().flat_map(|own| &own.cells) {
            board.cells.insert(cell, Need::Covered);
        }
        self.warnings.sort_by_key(InputError::line);
        let mut puzzle = Puzzle {
            board,
            pieces: self.pieces,
            placed,
            warnings: self.warnings,
        };
        for (label, line) in self.leave {
            puzzle = puzzle.leave([label]).map_err(|error| error.at(line))?;
        }
        Ok(puzzle)
    }

    pub(super) fn set_board(&mut self, board: BoardSource) -> Result<(), InputError> {
        if self.board.replace(board).is_some() {
            refuse!("there is a board already");
        }
        Ok(())
    }

    /// Gives each piece that was not named by the user a name that no other has.
    fn settle_names(&mut self) -> Result<(), InputError> {
        let mut taken = BTreeSet::new();
        for piece in self.pieces.iter().filter(|piece| piece.is_named) {
            if !taken.insert(piece.name.clone()) {
                refuse!(at piece.line, "two pieces are named `{}`", piece.name);
            }
        }
        // Those whose customary name is free come first, so that no stand-in takes it.
        let mut unnamed = Vec::from_iter(self.pieces.iter_mut().filter(|piece| !piece.is_named));
        unnamed.retain(|piece| piece.name.is_empty() || !taken.insert(piece.name.clone()));
        let mut plain = (0..).map(sets::plain_name);
        for piece in unnamed {
            let small = (!piece.name.is_empty()).then(|| piece.name.to_lowercase());
            let mut names = small.into_iter().chain(&mut plain);
            piece.name = names
                .find(|name| taken.insert(name.clone()))
                .unwrap_or_default();
        }
        Ok(())
    }
}
