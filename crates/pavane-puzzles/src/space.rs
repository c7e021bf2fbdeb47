//! Cells in space, the 48 ways to turn and mirror them, and shapes without a position.

use std::collections::BTreeSet;

/// A layer, a row and a column.
pub(crate) type Cell = [i32; 3];

/// The steps to the six neighbours of a cell.
const STEPS: [Cell; 6] = [
    [0, 0, 1],
    [0, 1, 0],
    [1, 0, 0],
    [0, 0, -1],
    [0, -1, 0],
    [-1, 0, 0],
];

/// A cell of a board or a form, as the public interface gives it.
pub(crate) fn place(cell: Cell) -> [usize; 3] {
    cell.map(|along| along as usize)
}

pub(crate) fn plus(a: Cell, b: Cell) -> Cell {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

pub(crate) fn minus(a: Cell, b: Cell) -> Cell {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

pub(crate) fn neighbours(cell: Cell) -> [Cell; 6] {
    STEPS.map(|step| plus(cell, step))
}

/// Removes from a set the cells that hang together with `start`, and returns them in reading order.
pub(crate) fn take_connected(rest: &mut BTreeSet<Cell>, start: Cell) -> Vec<Cell> {
    let (mut cells, mut grown) = (Vec::from_iter(rest.take(&start)), 0);
    while let Some(&cell) = cells.get(grown) {
        cells.extend(neighbours(cell).iter().filter_map(|next| rest.take(next)));
        grown += 1;
    }
    cells.sort_unstable();
    cells
}

/// Every cell of a box with these sides, in reading order.
pub(crate) fn cells_of_box([layers, rows, columns]: Cell) -> impl Iterator<Item = Cell> {
    (0..layers * rows * columns).map(move |n| [n / columns / rows, n / columns % rows, n % columns])
}

/// The place of a cell in that order, if it is inside the box.
pub(crate) fn index_in_box(sides @ [_, rows, columns]: Cell, cell: Cell) -> Option<usize> {
    let is_inside = (0..3).all(|axis| (0..sides[axis]).contains(&cell[axis]));
    is_inside.then(|| ((cell[0] * rows + cell[1]) * columns + cell[2]) as usize)
}

/// The first corner of the box around some cells.
pub(crate) fn corner(cells: &[Cell]) -> Cell {
    [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0))
}

/// The sides of the box that reaches from the origin to hold some cells.
pub(crate) fn extent<'a>(cells: impl Iterator<Item = &'a Cell>) -> Cell {
    cells.fold([0; 3], |sides, cell| {
        [0, 1, 2].map(|axis| sides[axis].max(cell[axis] + 1))
    })
}

/// A rotation or a reflection about the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    /// Where each coordinate of an image comes from, and with which sign.
    axes: [usize; 3],
    signs: [i32; 3],
}

impl Motion {
    /// A quarter turn that keeps the layers, one that keeps the rows, and one that keeps the columns.
    pub const QUARTER_TURNS: [Self; 3] = [
        Self::new([0, 2, 1], [1, 1, -1]),
        Self::new([2, 1, 0], [-1, 1, 1]),
        Self::new([1, 0, 2], [-1, 1, 1]),
    ];

    /// Swaps left and right.
    pub const MIRROR: Self = Self::new([0, 1, 2], [1, 1, -1]);

    const fn new(axes: [usize; 3], signs: [i32; 3]) -> Self {
        Self { axes, signs }
    }

    /// All 48, starting with the one that moves nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        const ORDERS: [[usize; 3]; 6] = [
            [0, 1, 2],
            [0, 2, 1],
            [1, 0, 2],
            [1, 2, 0],
            [2, 0, 1],
            [2, 1, 0],
        ];
        (0..48).map(|n| Self {
            axes: ORDERS[n / 8],
            signs: [4, 2, 1].map(|bit| if n & bit == 0 { 1 } else { -1 }),
        })
    }

    pub fn apply(self, cell: Cell) -> Cell {
        [0, 1, 2].map(|axis| self.signs[axis] * cell[self.axes[axis]])
    }

    /// Whether hands can do it to a solid piece.
    pub fn is_rotation(self) -> bool {
        let is_cyclic = self.axes[1] == (self.axes[0] + 1) % 3;
        is_cyclic == (self.signs.iter().product::<i32>() == 1)
    }

    /// Whether it leaves a flat piece lying the same side up.
    pub fn keeps_face_up(self) -> bool {
        self.axes[0] == 0 && self.signs[0] == 1
    }
}

/// Cells in reading order, shifted so that the box around them starts at the origin.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(Vec<Cell>);

impl Form {
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells = Vec::from_iter(cells);
        let corner = corner(&cells);
        for cell in &mut cells {
            *cell = minus(*cell, corner);
        }
        cells.sort_unstable();
        Self(cells)
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn moved(&self, motion: Motion) -> Self {
        Self::new(self.0.iter().map(|&cell| motion.apply(cell)))
    }

    pub fn extent(&self) -> Cell {
        extent(self.0.iter())
    }

    pub fn is_flat(&self) -> bool {
        self.extent()[0] == 1
    }
}
