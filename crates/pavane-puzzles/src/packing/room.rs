//! The cells on which a piece may lie, and the positions that it has there.

use crate::space::{Cell, Form, index_in_box, minus, plus};

#[derive(Clone)]
pub(super) struct Room {
    extent: Cell,
    /// In reading order.
    cells: Vec<Cell>,
    /// For each cell of the box around the board, its number if it is one of these.
    numbers: Vec<Option<usize>>,
}

impl Room {
    /// Numbers the cells in their order.
    pub fn new(extent: Cell, cells: &[Cell]) -> Self {
        let mut room = Self {
            extent,
            cells: cells.to_vec(),
            numbers: vec![None; extent.iter().product::<i32>() as usize],
        };
        for (number, &cell) in cells.iter().enumerate() {
            room.set_number(cell, Some(number));
        }
        room
    }

    /// The other cells, which keep their numbers.
    pub fn without<'a>(&self, taken: impl Iterator<Item = &'a Cell>) -> Self {
        let mut rest = self.clone();
        taken.for_each(|&cell| rest.set_number(cell, None));
        rest
    }

    pub fn number(&self, cell: Cell) -> Option<usize> {
        self.numbers[index_in_box(self.extent, cell)?]
    }

    /// Whether the box around the board could hold a form.
    pub fn is_large_enough(&self, form: &Form) -> bool {
        let mut sides = form.extent().into_iter().zip(self.extent);
        sides.all(|(own, room)| own <= room)
    }

    /// The numbers of the cells under a form, in each position that it has, in reading order.
    pub fn positions(&self, form: &Form) -> impl Iterator<Item = Vec<usize>> {
        let starts = if self.is_large_enough(form) {
            &self.cells[..]
        } else {
            &[]
        };
        starts.iter().filter_map(|&first| {
            let shift = minus(first, form.cells()[0]);
            let cells = form.cells().iter();
            cells.map(|&cell| self.number(plus(cell, shift))).collect()
        })
    }

    fn set_number(&mut self, cell: Cell, number: Option<usize>) {
        let slot = index_in_box(self.extent, cell).expect("the cell is on the board");
        self.numbers[slot] = number;
    }
}
