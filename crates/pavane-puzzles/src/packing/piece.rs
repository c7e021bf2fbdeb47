//! A piece: its shape, how many there are of it, and how it may be moved.

use std::collections::BTreeSet;

use crate::input::{InputError, quoted, refuse};
use crate::space::{Form, Motion};

const MOST_PIECES: usize = 20_000;

/// The longest name or label, so that a picture stays one.
pub(super) const LONGEST_NAME: usize = 16;

/// The upper bound of a count that has none.
pub(super) const ANY: u32 = u32::MAX;

/// The least and the most copies that a packing may use.
pub(super) type Count = (u32, u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Moves {
    /// Whatever hands can do: that flips a flat piece, and does not mirror a solid one.
    #[default]
    ByHand,
    Fixed,
    Turn,
    Flip,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub name: String,
    /// Whether the user chose the name, which then may not be changed.
    pub is_named: bool,
    pub form: Form,
    pub count: Count,
    pub moves: Moves,
    pub line: Option<usize>,
}

impl Piece {
    /// The ways in which it can lie on a flat board, or in a solid one.
    pub fn orientations(&self, on_flat_board: bool) -> BTreeSet<Form> {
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

pub(super) fn check_piece_count(count: usize) -> Result<(), InputError> {
    if count > MOST_PIECES {
        refuse!("that is over the limit of {MOST_PIECES} different pieces");
    }
    Ok(())
}
