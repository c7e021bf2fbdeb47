//! The geometry of a grid: its size, its boxes and its houses.

use std::fmt;
use std::sync::LazyLock;

use crate::input::InputError;

const TIMES: [char; 3] = ['x', 'X', '×'];

/// Up, right, down and left, as rows and columns.
pub(super) const SIDES: [[isize; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

const SAMURAI_CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// The row and the column of each cell, in reading order.
static SAMURAI_CELLS: LazyLock<Vec<(usize, usize)>> = LazyLock::new(|| {
    let grid = |(top, left)| (0..81).map(move |cell| (top + cell / 9, left + cell % 9));
    let cells = std::collections::BTreeSet::from_iter(SAMURAI_CORNERS.into_iter().flat_map(grid));
    cells.into_iter().collect()
});

/// The proportions of a grid, given by those of one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
    is_samurai: bool,
}

impl Shape {
    /// The 9×9 grid.
    pub const CLASSIC: Self = Self {
        box_rows: 3,
        box_columns: 3,
        is_samurai: false,
    };

    /// Five 9×9 grids, of which the middle one shares a corner box with each of the others.
    pub const SAMURAI: Self = Self {
        is_samurai: true,
        ..Self::CLASSIC
    };

    /// The candidates of a cell are the bits of one word.
    pub(super) const LARGEST: usize = u64::BITS as usize;

    /// The grid with boxes of these proportions, if both are at least 2 and a box has at most 64
    /// cells.
    pub fn new(box_rows: usize, box_columns: usize) -> Option<Self> {
        let fits =
            box_rows.min(box_columns) >= 2 && box_rows.checked_mul(box_columns)? <= Self::LARGEST;
        fits.then_some(Self {
            box_rows: box_rows as u8,
            box_columns: box_columns as u8,
            is_samurai: false,
        })
    }

    /// The usual grid with `size` rows: its boxes are as square as can be, and wider than tall.
    pub fn of_size(size: usize) -> Option<Self> {
        let box_rows =
            (2..=size.min(Self::LARGEST).isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
        Self::new(box_rows, size / box_rows)
    }

    /// The usual grid of a size that a user has written, as `9` or `9x9`. One of a prime size
    /// needs jigsaw regions or the rule `no-boxes`.
    pub fn parse_size(text: &str) -> Result<Self, InputError> {
        let square = text.split_once(TIMES);
        let square = square.filter(|(rows, columns)| rows == columns);
        let rows = square.map_or(text, |(rows, _)| rows).parse().ok();
        let refusal = || InputError::new("a size is a number from 3 to 64");
        rows.and_then(Self::of_any_size).ok_or_else(refusal)
    }

    /// The grid with boxes whose rows and columns a user has written, as `2x3`.
    pub fn parse_box(text: &str) -> Result<Self, InputError> {
        let sides = text.split_once(TIMES);
        let shape =
            |(rows, columns): (&str, &str)| Self::new(rows.parse().ok()?, columns.parse().ok()?);
        let rule =
            "a box is written like 2x3, and has at least 2 rows, 2 columns and at most 64 cells";
        sides.and_then(shape).ok_or_else(|| InputError::new(rule))
    }

    /// As [`Shape::of_size`], but a prime size will do. Its boxes are only its rows.
    pub(super) fn of_any_size(size: usize) -> Option<Self> {
        let prime = (3..Self::LARGEST).contains(&size).then_some(Self {
            box_rows: 1,
            box_columns: size as u8,
            is_samurai: false,
        });
        Self::of_size(size).or(prime)
    }

    /// The usual grid with this many cells.
    pub(super) fn of_cells(cells: usize) -> Option<Self> {
        Self::of_size(cells.isqrt()).filter(|shape| shape.cell_count() == cells)
    }

    /// How many rows, columns, boxes and symbols there are.
    pub fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The height of a box.
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// The width of a box.
    pub fn box_columns(self) -> usize {
        self.box_columns.into()
    }

    /// How many cells there are. They are numbered from 0 in reading order.
    pub fn cell_count(self) -> usize {
        let shared = if self.is_samurai { 4 * self.size() } else { 0 };
        self.corners().len() * self.size() * self.size() - shared
    }

    /// The rows and the columns of the square around all the cells: the size, but for a samurai.
    pub fn side(self) -> usize {
        self.corners()
            .last()
            .map_or(0, |(top, _)| top + self.size())
    }

    /// The first row and column of each grid.
    pub(super) fn corners(self) -> &'static [(usize, usize)] {
        if self.is_samurai {
            &SAMURAI_CORNERS
        } else {
            &[(0, 0)]
        }
    }

    /// The row and the column of a cell, from 0.
    pub fn position(self, cell: usize) -> (usize, usize) {
        match SAMURAI_CELLS.get(cell).filter(|_| self.is_samurai) {
            Some(&position) => position,
            None => (cell / self.size(), cell % self.size()),
        }
    }

    /// The cell in a row and a column, if there is one.
    pub(super) fn cell_at(self, row: usize, column: usize) -> Option<usize> {
        if self.is_samurai {
            SAMURAI_CELLS.binary_search(&(row, column)).ok()
        } else {
            (row.max(column) < self.size()).then(|| row * self.size() + column)
        }
    }

    /// The cell so many rows down and columns across from another, if there is one.
    pub(super) fn neighbour(self, cell: usize, [down, across]: [isize; 2]) -> Option<usize> {
        let (row, column) = self.position(cell);
        let row = row.checked_add_signed(down)?;
        self.cell_at(row, column.checked_add_signed(across)?)
    }

    /// The cells that share a side with this one.
    pub(super) fn beside(self, cell: usize) -> impl Iterator<Item = usize> {
        SIDES
            .into_iter()
            .filter_map(move |step| self.neighbour(cell, step))
    }

    /// The number of the box that a cell of a single grid is in.
    pub(super) fn box_of(self, cell: usize) -> usize {
        let (row, column) = self.position(cell);
        row - row % self.box_rows() + column / self.box_columns()
    }

    /// A cell as players write it: `r1c1` is the top left one.
    pub(super) fn cell_name(self, cell: usize) -> String {
        let (row, column) = self.position(cell);
        format!("r{}c{}", row + 1, column + 1)
    }

    /// The candidates of a cell with this given, or with 0 for none.
    pub(super) fn marks_of(self, given: u8) -> u64 {
        given
            .checked_sub(1)
            .map_or(self.every_value(), |bit| 1 << bit)
    }

    /// The candidates of a cell about which nothing is known.
    pub(super) fn every_value(self) -> u64 {
        u64::MAX >> (Self::LARGEST - self.size())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_samurai {
            return f.write_str("samurai");
        }
        write!(f, "{0}×{0}", self.size())
    }
}

/// Cells that must all have different values. Those of a kind are numbered from 0, and displayed
/// from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum House {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A box.
    Box(usize),
    /// A region of a jigsaw.
    Region(usize),
    /// A diagonal. The even ones run down to the right.
    Diagonal(usize),
    /// A window of a windoku.
    Window(usize),
    /// A cage of a killer.
    Cage(usize),
    /// Two cells that are a knight's move apart.
    KnightsMove,
    /// Two cells that touch at a corner.
    KingsMove,
    /// The cells at one place in their boxes.
    DisjointGroup(usize),
    /// An extra region.
    ExtraRegion(usize),
}

impl House {
    /// How the names of its items begin.
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Row(_) => "r",
            Self::Column(_) => "c",
            Self::Box(_) => "b",
            Self::Region(_) => "j",
            Self::Diagonal(_) => "d",
            Self::Window(_) => "w",
            Self::Cage(_) => "k",
            Self::KnightsMove => "knight",
            Self::KingsMove => "king",
            Self::DisjointGroup(_) => "g",
            Self::ExtraRegion(_) => "e",
        }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::Region(index) => write!(f, "region {}", index + 1),
            Self::Diagonal(index) if index % 2 == 0 => f.write_str("the falling diagonal"),
            Self::Diagonal(_) => f.write_str("the rising diagonal"),
            Self::Window(index) => write!(f, "window {}", index + 1),
            Self::Cage(index) => write!(f, "cage {}", index + 1),
            Self::KnightsMove => f.write_str("a knight's move"),
            Self::KingsMove => f.write_str("a king's move"),
            Self::DisjointGroup(index) => write!(f, "disjoint group {}", index + 1),
            Self::ExtraRegion(index) => write!(f, "extra region {}", index + 1),
        }
    }
}
