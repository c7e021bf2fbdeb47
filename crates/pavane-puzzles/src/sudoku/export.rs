//! The formats in which a whole puzzle can be handed to another program.

use std::str::FromStr;

use super::{Entry, fpuzzles};
use crate::input::{InputError, one_of};

/// A way to write a puzzle with all its rules. It parses from `rules`, `f-puzzles`,
/// `f-puzzles-link` or `sudokupad-link`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// The rule file, or only the grid of a classic puzzle, as an [`Entry`] displays.
    #[default]
    Rules,
    /// The JSON of f-puzzles, on one line.
    FPuzzles,
    /// A link that opens the puzzle in f-puzzles, to be edited.
    FPuzzlesLink,
    /// A link that opens the puzzle in SudokuPad, to be played.
    SudokuPadLink,
}

impl FromStr for Notation {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let names = [
            ("rules", Self::Rules),
            ("f-puzzles", Self::FPuzzles),
            ("f-puzzles-link", Self::FPuzzlesLink),
            ("sudokupad-link", Self::SudokuPadLink),
        ];
        one_of(name, &names)
    }
}

impl Entry {
    /// The puzzle as text that a [`Reader`](super::Reader) takes back. Only a rule file ends in a
    /// line break. What the notation cannot state, such as a samurai in a link, is an error.
    ///
    /// ```
    /// use pavane_puzzles::sudoku::{Entry, Notation, Puzzle};
    ///
    /// let puzzle: Puzzle = "rules anti-king\n1.....2..3.....4".parse()?;
    /// let link = Entry::from(puzzle.clone()).export(Notation::SudokuPadLink)?;
    /// assert!(link.starts_with("https://sudokupad.app/fpuzzles"));
    /// assert_eq!(link.parse::<Puzzle>()?, puzzle);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export(&self, notation: Notation) -> Result<String, InputError> {
        let json = || fpuzzles::write(&self.puzzle);
        match notation {
            Notation::Rules => Ok(self.to_string()),
            Notation::FPuzzles => json(),
            Notation::FPuzzlesLink => fpuzzles::link::to_f_puzzles(&json()?),
            Notation::SudokuPadLink => fpuzzles::link::to_sudokupad(&json()?),
        }
    }
}
