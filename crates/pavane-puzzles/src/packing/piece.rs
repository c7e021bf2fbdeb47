//! A piece: its shape, how many there are of it, and how it may be moved.

use std::collections::BTreeSet;

use super::board::{LONGEST_NAME, checked_cells};
use crate::input::{InputError, quoted, refuse};
use crate::space::{Form, Motion, place};

const MOST_PIECES: usize = 20_000;

/// The upper bound of a count that has none.
pub(super) const ANY: u32 = u32::MAX;

/// The least and the most copies that a packing may use.
pub(super) type Count = (u32, u32);

/// How a piece may be moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Whatever hands can do: that flips a flat piece, and does not mirror a solid one.
    #[default]
    ByHand,
    /// It lies only as drawn.
    Fixed,
    /// On a flat board, it turns but does not flip.
    Turn,
    /// It may be mirrored too, even if it is solid.
    Flip,
}

/// A shape with a name, a number of copies, and a way to move.
#[derive(Clone, Debug)]
pub struct Piece {
    pub(super) name: String,
    /// Whether the user chose the name, which then may not be changed.
    pub(super) is_named: bool,
    pub(super) form: Form,
    pub(super) count: Count,
    pub(super) moves: Moves,
    pub(super) line: Option<usize>,
}

impl Piece {
    /// One copy, moved by hand, with the layer, row and column of each cell. If its name is empty,
    /// the puzzle gives it one.
    pub fn new(
        name: &str,
        cells: impl IntoIterator<Item = [usize; 3]>,
    ) -> Result<Self, InputError> {
        let (is_named, cells) = (!name.is_empty(), checked_cells(cells)?);
        if is_named {
            check_name(name)?;
        }
        if cells.is_empty() {
            refuse!("the piece has no cells");
        }
        Ok(Self {
            name: name.to_owned(),
            is_named,
            form: Form::new(cells),
            count: (1, 1),
            moves: Moves::default(),
            line: None,
        })
    }

    /// Sets the least and the most copies that a packing may use.
    pub fn with_count(mut self, least: u32, most: Option<u32>) -> Result<Self, InputError> {
        self.count = (least, most.unwrap_or(ANY));
        if least > self.count.1 {
            refuse!("the count from {least} to {} runs backwards", self.count.1);
        }
        Ok(self)
    }

    /// Sets how it may be moved.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells as drawn, in reading order. The box around them starts at the origin.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = [usize; 3]> {
        self.form.cells().iter().copied().map(place)
    }

    /// The least copies that a packing may use, and the most if there is a limit.
    pub fn count(&self) -> (u32, Option<u32>) {
        (self.count.0, Some(self.count.1).filter(|&most| most != ANY))
    }

    /// How it may be moved.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The ways in which it can lie on a flat board, or in a solid one.
    pub(super) fn orientations(&self, on_flat_board: bool) -> BTreeSet<Form> {
        let stays_face_up = on_flat_board && self.form.is_flat();
        let motions = Motion::all().enumerate();
        let allowed = motions.filter(|&(index, motion)| match self.moves {
            Moves::Fixed => index == 0,
            Moves::Turn if stays_face_up => motion.is_rotation() && motion.keeps_face_up(),
            Moves::Turn | Moves::ByHand => motion.is_rotation(),
            Moves::Flip => true,
        });
        allowed.map(|(_, motion)| self.form.moved(motion)).collect()
    }
}

/// What may follow the name of a piece or a set: a count and a way to move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terms {
    pub count: Option<Count>,
    pub moves: Option<Moves>,
}

impl Terms {
    pub fn parse(words: &[&str]) -> Result<Self, InputError> {
        let mut terms = Self::default();
        for word in words {
            if !terms.take(word)? {
                refuse!(
                    "{} is neither a count (x2, x0-3, x1+, any) nor a way to move (fixed, turn, flip, mirror)",
                    quoted(word)
                );
            }
        }
        Ok(terms)
    }

    /// Takes a word, if it is a term.
    pub fn take(&mut self, word: &str) -> Result<bool, InputError> {
        let lower = word.to_lowercase();
        let moves = match lower.as_str() {
            "fixed" => Some(Moves::Fixed),
            "turn" => Some(Moves::Turn),
            "flip" | "mirror" => Some(Moves::Flip),
            _ => None,
        };
        let repeated = match (moves, count(&lower)) {
            (Some(moves), _) => self.moves.replace(moves).is_some(),
            (_, Some((low, high))) if low > high => refuse!("the count {word} runs backwards"),
            (_, Some(count)) => self.count.replace(count).is_some(),
            (None, None) => return Ok(false),
        };
        if repeated {
            refuse!("{} contradicts or repeats an earlier word", quoted(word));
        }
        Ok(true)
    }
}

fn count(word: &str) -> Option<Count> {
    let numbers = word.strip_prefix(['x', '×', '*']).unwrap_or(word);
    let number = |text: &str| text.parse::<u32>().ok();
    if word == "any" {
        Some((0, ANY))
    } else if let Some(low) = numbers.strip_suffix('+') {
        Some((number(low)?, ANY))
    } else {
        let range = numbers.split_once("..").or(numbers.split_once(['-', '–']));
        let (low, high) = range.unwrap_or((numbers, numbers));
        Some((number(low)?, number(high)?))
    }
}

pub(super) fn is_sound_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_'".contains(c);
    name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= LONGEST_NAME
        && name.chars().all(is_allowed)
}

pub(super) fn check_name(name: &str) -> Result<(), InputError> {
    if !is_sound_name(name) {
        let name = quoted(name);
        refuse!("{name} is not a name: that is up to {LONGEST_NAME} letters, digits, - or _");
    }
    Ok(())
}

pub(super) fn check_piece_count(count: usize) -> Result<(), InputError> {
    if count > MOST_PIECES {
        refuse!("that is over the limit of {MOST_PIECES} different pieces");
    }
    Ok(())
}
