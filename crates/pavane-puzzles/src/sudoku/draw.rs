//! A grid in a frame, for people to look at.

use super::{Alphabet, Grid, Puzzle};

/// Bold for a given and cyan for the rest, which both show on light and dark backgrounds.
const GIVEN_COLOUR: (&str, &str) = ("\x1b[1m", "\x1b[0m");
const FOUND_COLOUR: (&str, &str) = ("\x1b[36m", "\x1b[0m");

/// How a drawing tells the givens from the cells that were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Givens {
    /// It does not.
    Unmarked,
    /// The givens are in square brackets.
    Bracketed,
    /// The givens are bold and the rest coloured, by a terminal's escape sequences.
    Coloured,
}

pub(super) fn draw(
    puzzle: &Puzzle,
    grid: &Grid,
    alphabet: &Alphabet,
    givens: Givens,
    text: &mut String,
) {
    let shape = grid.shape();
    let width = alphabet.spelt(shape.size() as u8).chars().count();
    // Brackets take the place of the spaces around a symbol, so those cannot be shared.
    let (margin, given, found) = match givens {
        Givens::Unmarked => (" ", ("", ""), ("", "")),
        Givens::Bracketed => ("", ("[", "]"), (" ", " ")),
        Givens::Coloured => (" ", GIVEN_COLOUR, FOUND_COLOUR),
    };
    let pitch = width + if margin.is_empty() { 2 } else { 1 };
    let edges = vec!["─".repeat(shape.box_columns() * pitch + margin.len()); shape.box_rows()];
    let rule = |left, joint, right| format!("{left}{}{right}\n", edges.join(joint));

    text.push_str(&rule("┌", "┬", "┐"));
    for (cell, (&value, clue)) in grid.values().iter().zip(puzzle.givens()).enumerate() {
        if cell > 0 && cell.is_multiple_of(shape.size() * shape.box_rows()) {
            text.push_str(&rule("├", "┼", "┤"));
        }
        if cell.is_multiple_of(shape.box_columns()) {
            text.extend(["│", margin]);
        }
        let (before, after) = if clue == 0 { found } else { given };
        text.extend([
            before,
            &format!("{:>width$}", alphabet.spelt(value)),
            after,
            margin,
        ]);
        if (cell + 1).is_multiple_of(shape.size()) {
            text.push_str("│\n");
        }
    }
    text.push_str(&rule("└", "┴", "┘"));
}
