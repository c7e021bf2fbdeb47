//! A board with its pieces, and how one is put together from a file and from shortcuts.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::str::FromStr;

use super::board::{Board, Need};
use super::piece::Piece;
use super::placed::{Placed, read_board};
use super::read::{Drawing, read};
use super::sets;
use crate::InputError;
use crate::input::refuse;

const MOST_PIECES: usize = 20_000;

/// In bytes: room for a board of a million labelled cells.
const LONGEST_FILE: usize = 16 << 20;

/// A board and the pieces to pack into it. It parses from the text of a puzzle file.
///
/// ```
/// let puzzle: pavane_puzzles::packing::Puzzle = "
///     board 2x3
///     piece L x2
///     X.
///     XX
/// ".parse()?;
/// assert_eq!(puzzle.model()?.problem().query().count()?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) board: Board,
    pub(super) pieces: Vec<Piece>,
    pub(super) placed: Vec<Placed>,
    warnings: Vec<InputError>,
}

impl Puzzle {
    /// Starts a puzzle with no board and no pieces.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// The text of a puzzle file, in any encoding that [`pavane::format::decode`] knows.
    pub fn read_text(source: impl Read) -> io::Result<String> {
        pavane::format::read_text(source, LONGEST_FILE)
    }

    /// The lines that were read, but may have been meant otherwise. A person should be told of them.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    /// The labels of the cells, in reading order.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.board.labels.values().map(String::as_str)
    }

    /// Keeps the cells with these labels open too.
    pub fn leave<S: AsRef<str>>(
        mut self,
        labels: impl IntoIterator<Item = S>,
    ) -> Result<Self, InputError> {
        for label in labels {
            let cell = self.board.labelled(label.as_ref())?;
            self.board.cells.insert(cell, Need::Left);
        }
        Ok(self)
    }
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::builder().text(text)?.build()
    }
}

/// A board that may name pieces, and so is read only when they are all known.
#[derive(Clone, Debug)]
pub(super) enum Plan {
    Sized(Board),
    /// With the line of its heading.
    Drawn(Drawing, usize),
}

/// Collects one board and any number of pieces.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    board: Option<Plan>,
    pub(super) pieces: Vec<Piece>,
    pub(super) is_partial: bool,
    /// Labels, each with its line.
    pub(super) leave: Vec<(String, usize)>,
    pub(super) warnings: Vec<InputError>,
}

impl Builder {
    /// Adds what a puzzle file says, which may be only a board or only pieces.
    pub fn text(mut self, text: &str) -> Result<Self, InputError> {
        read(text, &mut self)?;
        Ok(self)
    }

    /// Makes the board a rectangle such as `6x10`, or a box such as `3x4x5`.
    pub fn size(mut self, size: &str) -> Result<Self, InputError> {
        self.set_board(Plan::Sized(Board::of_size(size)?))?;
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
            Some(Plan::Sized(board)) => (board, Vec::new()),
            Some(Plan::Drawn(drawing, line)) => {
                read_board(&drawing, &self.pieces, &mut self.warnings)
                    .map_err(|error| error.at(line))?
            }
        };
        if self.is_partial {
            board
                .cells
                .values_mut()
                .for_each(|need| *need = Need::Either);
        }
        for &cell in placed.iter().flat_map(|(_, cells)| cells) {
            board.cells.insert(cell, Need::Covered);
        }
        self.warnings.sort_by_key(InputError::line);
        let puzzle = Puzzle {
            board,
            pieces: self.pieces,
            placed,
            warnings: self.warnings,
        };
        self.leave
            .into_iter()
            .try_fold(puzzle, |puzzle, (label, line)| {
                puzzle.leave([label]).map_err(|error| error.at(line))
            })
    }

    pub(super) fn set_board(&mut self, board: Plan) -> Result<(), InputError> {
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
                let cause = format!("two pieces are named `{}`", piece.name);
                return Err(InputError::new(cause).at(piece.line));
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

pub(super) fn check_piece_count(count: usize) -> Result<(), InputError> {
    if count > MOST_PIECES {
        refuse!("that is over the limit of {MOST_PIECES} different pieces");
    }
    Ok(())
}
