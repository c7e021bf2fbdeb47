//! A step marked on the grid.

use super::board::values;
use super::{Board, Path, Sight};
use crate::picture::Tile;
use crate::sudoku::draw;

/// From the palette of pictures: yellow, red and green.
const PATTERN: usize = 2;
const LOSS: usize = 0;
const FILLED: usize = 3;

impl Path {
    /// The grid as it stands before the step with this index, with that step marked on it: the
    /// value placed as `[5]`, the candidates of the pattern as `(25)`, and those removed as `-5`.
    /// The rest of the house of a hidden single has `x`. A terminal can show it `coloured` too.
    ///
    /// # Panics
    /// If there is no such step.
    pub fn marked(&self, index: usize, coloured: bool) -> String {
        let (step, alphabet) = (&self.steps[index], &self.alphabet);
        let sight = Sight::new(self.puzzle.shape(), self.puzzle.rules());
        let mut board = Board::new(&sight, self.puzzle.candidates());
        self.steps[..index]
            .iter()
            .for_each(|step| board.apply(step));
        let spelt = |marks| alphabet.line(values(marks));
        let tile = |cell: usize| {
            let lost = step
                .losses
                .iter()
                .find(|&&(own, _)| own == cell)
                .map(|&(_, lost)| lost);
            let is_pattern = step.cells.contains(&cell);
            let (text, shade) = match (step.placement, lost) {
                (Some((own, value)), _) if own == cell => {
                    (format!("[{}]", alphabet.spelt(value)), Some(FILLED))
                }
                _ if board.values[cell] > 0 => (
                    alphabet.spelt(board.values[cell]),
                    is_pattern.then_some(PATTERN),
                ),
                (Some(_), _) if is_pattern => ("x".into(), Some(PATTERN)),
                (_, Some(lost)) if is_pattern => (
                    format!("({})-{}", spelt(board.marks[cell] & !lost), spelt(lost)),
                    Some(LOSS),
                ),
                (_, Some(lost)) => (format!("-{}", spelt(lost)), Some(LOSS)),
                _ if is_pattern => (format!("({})", spelt(board.marks[cell])), Some(PATTERN)),
                _ => ("·".into(), None),
            };
            Tile {
                shade,
                ..Tile::plain(&text)
            }
        };
        draw::picture(&self.puzzle, tile).text(coloured)
    }
}
