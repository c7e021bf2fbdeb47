//! A board with something in each cell, ready to be drawn at a terminal or as SVG.

mod sheet;
mod terminal;

use unicode_width::UnicodeWidthStr;

use crate::space::{Cell, index_in_box};

/// How many colours there are for pieces.
pub(crate) const SHADES: usize = PALETTE.len();

/// Light enough for black letters. Each is red, green and blue from 0 to 5, as terminals have them.
const PALETTE: [[u8; 3]; 12] = [
    [5, 2, 2],
    [2, 4, 5],
    [5, 5, 2],
    [2, 4, 2],
    [4, 3, 5],
    [5, 3, 1],
    [1, 4, 3],
    [5, 3, 4],
    [3, 3, 1],
    [2, 2, 5],
    [4, 5, 4],
    [4, 3, 2],
];

/// A drawing of a board, a layer at a time, with an outline around each piece.
#[derive(Clone, Debug)]
pub struct Picture {
    extent: Cell,
    /// In reading order, with `None` for a hole.
    tiles: Vec<Option<Tile>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub text: String,
    /// A wall stands between tiles that differ in this. The bare board is 0.
    pub region: usize,
    pub shade: Option<usize>,
}

impl Tile {
    pub fn plain(text: &str) -> Self {
        Self::shaded(text.to_owned(), None)
    }

    pub fn shaded(text: String, shade: Option<usize>) -> Self {
        Self {
            text,
            region: 0,
            shade,
        }
    }
}

impl Picture {
    /// A picture with nothing but holes.
    pub(crate) fn new(extent: Cell) -> Self {
        Self {
            extent,
            tiles: vec![None; extent.iter().product::<i32>() as usize],
        }
    }

    pub(crate) fn put(&mut self, cells: &[Cell], tile: &Tile) {
        for &cell in cells {
            let slot = index_in_box(self.extent, cell).expect("the cell is on the board");
            self.tiles[slot] = Some(tile.clone());
        }
    }

    fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles[index_in_box(self.extent, cell)?].as_ref()
    }

    fn region(&self, cell: Cell) -> Option<usize> {
        self.tile(cell).map(|tile| tile.region)
    }

    fn has_wall_above(&self, [layer, row, column]: Cell) -> bool {
        self.region([layer, row, column]) != self.region([layer, row - 1, column])
    }

    fn has_wall_before(&self, [layer, row, column]: Cell) -> bool {
        self.region([layer, row, column]) != self.region([layer, row, column - 1])
    }

    /// The width of the widest text, in columns of a terminal.
    fn text_width(&self) -> usize {
        let widths = self.tiles.iter().flatten().map(|tile| tile.text.width());
        widths.max().unwrap_or(1)
    }
}
