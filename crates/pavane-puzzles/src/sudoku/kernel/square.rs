//! One box in every lane, and the rules that apply within it.
//!
//! Boxes tell each other only about their *triads*, the three cells that a box shares with a row or
//! a column. That is enough: a digit placed in a box has left its other triads, and a digit with one
//! place in a row is locked into one triad, where it is a hidden single of the box.

use super::vector::Vector;

/// The candidates in the cells of a box, by row and column.
#[derive(Clone, Copy)]
pub struct Square<V>(pub [[V; 3]; 3]);

/// The digits that may lie in each row and in each column of a box.
#[derive(Clone, Copy)]
pub struct Triads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

impl<V: Vector> Triads<V> {
    /// The digits that have more than one place in the box.
    #[inline(always)]
    pub fn unplaced(&self) -> V {
        in_several(self.rows) | in_several(self.columns)
    }

    /// The digits whose places lie in several rows and in several columns.
    #[inline(always)]
    pub fn spread(&self) -> V {
        in_several(self.rows) & in_several(self.columns)
    }
}

#[inline(always)]
pub fn in_several<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}

/// The digits that each line of a box may take, given the same lines of the two boxes beside it:
/// those that the two can still place in the other two lines, one each.
#[inline(always)]
pub fn allowed<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [
        a[1] & b[2] | a[2] & b[1],
        a[0] & b[2] | a[2] & b[0],
        a[0] & b[1] | a[1] & b[0],
    ]
}

/// The digits for which each line of a box has room: all, unless three are locked into it.
#[inline(always)]
fn room<V: Vector>(mut lines: [V; 3]) -> [V; 3] {
    let free = in_several(lines);
    for line in &mut lines {
        let locked = line.without(free);
        let rest = locked & locked.minus_one();
        *line = locked | (rest & rest.minus_one()).is_zero();
    }
    lines
}

impl<V: Vector> Square<V> {
    #[inline(always)]
    pub fn triads(&self) -> Triads<V> {
        let [a, b, c] = self.0;
        Triads {
            rows: [a[0] | a[1] | a[2], b[0] | b[1] | b[2], c[0] | c[1] | c[2]],
            columns: [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]],
        }
    }

    /// Leaves each cell the digits that both of its triads allow.
    #[inline(always)]
    pub fn confine(&mut self, allowed: Triads<V>) {
        for (row, cells) in self.0.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = *cell & allowed.rows[row] & allowed.columns[column];
            }
        }
    }

    /// Clears the other digits out of each triad that has three locked into it.
    #[inline(always)]
    pub fn full_triads(&mut self) {
        let triads = self.triads();
        self.confine(Triads {
            rows: room(triads.rows),
            columns: room(triads.columns),
        });
    }

    /// Gives its cell to each digit that has one place. Returns the digits that have several.
    #[inline(always)]
    pub fn hidden_singles(&mut self) -> V {
        let unplaced = self.triads().unplaced();
        for cells in &mut self.0 {
            for cell in cells {
                let hidden = cell.without(unplaced);
                *cell = hidden | *cell & hidden.is_zero();
            }
        }
        unplaced
    }

    /// Takes each digit that is alone in a cell out of the open cells. Returns those digits.
    #[inline(always)]
    pub fn naked_singles(&mut self) -> V {
        let mut singles = self.0;
        let mut placed = V::splat(0);
        for cells in &mut singles {
            for cell in cells {
                *cell = cell.singles();
                placed = placed | *cell;
            }
        }
        for (row, cells) in self.0.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = cell.without(placed) | singles[row][column];
            }
        }
        placed
    }
}
