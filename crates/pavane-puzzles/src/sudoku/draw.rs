//! A grid in a frame, for people to look at.

use super::geometry::Geometry;
use super::{Alphabet, House, Puzzle, Shape};
use crate::picture::{Picture, Tile};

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

/// The sets of cells that have a wall around them: the regions of a jigsaw, or else the boxes.
pub(super) fn blocks(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    if !puzzle.rules().regions.is_empty() {
        return puzzle.rules().regions.clone();
    }
    let houses = Geometry::new(puzzle.shape(), puzzle.rules())
        .houses
        .into_iter();
    houses
        .filter(|group| matches!(group.house, House::Box(_)))
        .map(|group| group.cells)
        .collect()
}

/// A drawing of any shape, with anything in its cells.
pub(super) fn picture(puzzle: &Puzzle, tile: impl Fn(usize) -> Tile) -> Picture {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side() as i32);
    let mut picture = Picture::new([1, side, side]);
    for (region, cells) in blocks(puzzle).into_iter().enumerate() {
        for cell in cells {
            let (row, column) = shape.position(cell);
            picture.put(
                &[[0, row as i32, column as i32]],
                &Tile {
                    region,
                    ..tile(cell)
                },
            );
        }
    }
    picture
}

/// Draws the values of the cells, of which 0 is empty.
pub(super) fn draw(
    puzzle: &Puzzle,
    values: &[u8],
    alphabet: &Alphabet,
    givens: Givens,
    text: &mut String,
) {
    let shape = puzzle.shape();
    if shape == Shape::SAMURAI || !puzzle.rules().regions.is_empty() {
        let clues = Vec::from_iter(puzzle.givens());
        let tile = |cell: usize| match (alphabet.spelt(values[cell]), givens) {
            (symbol, Givens::Bracketed | Givens::Coloured) if clues[cell] > 0 => {
                Tile::plain(&format!("[{symbol}]"))
            }
            (symbol, _) => Tile::plain(&symbol),
        };
        return text.push_str(&picture(puzzle, tile).text(false));
    }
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
    for (cell, (&value, clue)) in values.iter().zip(puzzle.givens()).enumerate() {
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

impl Puzzle {
    /// The givens in a frame. Windows, diagonals and cages show only in [`Puzzle::svg`].
    pub fn drawing(&self) -> String {
        let (givens, mut text) = (Vec::from_iter(self.givens()), String::new());
        draw(
            self,
            &givens,
            &Alphabet::usual(self.shape()),
            Givens::Unmarked,
            &mut text,
        );
        text
    }

    /// The givens as bare rows, which a [`Reader`](super::Reader) takes back.
    pub fn rows(&self) -> String {
        let (shape, givens) = (self.shape(), Vec::from_iter(self.givens()));
        let alphabet = Alphabet::usual(shape);
        let gap = if alphabet.symbols().is_some() {
            ""
        } else {
            " "
        };
        let row = |row| {
            let symbol = |column| {
                shape
                    .cell_at(row, column)
                    .map_or(" ".into(), |cell| alphabet.spelt(givens[cell]))
            };
            Vec::from_iter((0..shape.side()).map(symbol))
                .join(gap)
                .trim_end()
                .to_owned()
                + "\n"
        };
        (0..shape.side()).map(row).collect()
    }
}
