//! The geometry of a grid: its size, its boxes and its houses.

use std::fmt;

/// The proportions of a grid, given by those of one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// The 9×9 grid.
    pub const CLASSIC: Self = Self {
        box_rows: 3,
        box_columns: 3,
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
        })
    }

    /// The usual grid with `size` rows: its boxes are as square as can be, and wider than tall.
    pub fn of_size(size: usize) -> Option<Self> {
        let box_rows =
            (2..=size.min(Self::LARGEST).isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
        Self::new(box_rows, size / box_rows)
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
        self.size() * self.size()
    }

    /// The row, the column and the box of a cell.
    pub(super) fn houses(self, cell: usize) -> [House; 3] {
        let (row, column) = (cell / self.size(), cell % self.size());
        let first_of_band = row - row % self.box_rows();
        [
            House::Row(row),
            House::Column(column),
            House::Box(first_of_band + column / self.box_columns()),
        ]
    }

    /// The place of a house among all of them: rows, then columns, then boxes.
    pub(super) fn house_index(self, house: House) -> usize {
        match house {
            House::Row(row) => row,
            House::Column(column) => self.size() + column,
            House::Box(index) => 2 * self.size() + index,
        }
    }

    /// A cell as players write it: `r1c1` is the top left one.
    pub(super) fn cell_name(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.size() + 1, cell % self.size() + 1)
    }

    /// The candidates of a cell about which nothing is known.
    pub(super) fn every_value(self) -> u64 {
        u64::MAX >> (Self::LARGEST - self.size())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.size())
    }
}

/// Cells that hold each value once. Houses are numbered from 0 in reading order, and displayed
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
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
        }
    }
}
