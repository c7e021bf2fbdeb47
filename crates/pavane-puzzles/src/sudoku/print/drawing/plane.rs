//! Points and directions. There is no trigonometry, whose last digits differ between machines.

use crate::canvas::Point;

/// A row and a column, from 0.
pub type Position = (usize, usize);

pub(super) use crate::sudoku::shape::SIDES;

/// Half a circle takes so many steps, each through the angle with this cosine and sine.
const STEPS_PER_HALF_TURN: usize = 18;
const STEP: [f32; 2] = [0.984_807_7, 0.173_648_18];

pub fn centre((row, column): Position) -> Point {
    [column as f32 + 0.5, row as f32 + 0.5]
}

/// The point midway among some cells.
pub fn middle(cells: &[Position]) -> Point {
    let share = 1.0 / cells.len() as f32;
    let add = |sum, &cell| moved(sum, centre(cell), share);
    cells.iter().fold([0.0; 2], add)
}

/// The place so many rows down and columns across, which may be on no grid.
pub fn beside((row, column): Position, [down, across]: [isize; 2]) -> Position {
    (
        row.wrapping_add_signed(down),
        column.wrapping_add_signed(across),
    )
}

pub fn moved([x, y]: Point, [across, down]: Point, times: f32) -> Point {
    [x + across * times, y + down * times]
}

/// The direction from one point to another, of length 1. If they are the same, it is to the right.
pub fn direction(from: Point, to: Point) -> Point {
    let [x, y] = moved(to, from, -1.0);
    match (x * x + y * y).sqrt() {
        0.0 => [1.0, 0.0],
        length => [x / length, y / length],
    }
}

/// A quarter turn.
pub fn turned([x, y]: Point) -> Point {
    [-y, x]
}

/// A chevron that points along a direction, with its length and half its width.
pub fn chevron(tip: Point, way: Point, [length, spread]: [f32; 2]) -> [Point; 3] {
    let barb = |side| moved(moved(tip, way, -length), turned(way), side);
    [barb(spread), tip, barb(-spread)]
}

/// The closed border of all that is within a radius of a line: a pill, or a circle.
pub fn pill(from: Point, to: Point, radius: f32) -> Vec<Point> {
    let (mut spoke, mut border) = (turned(direction(from, to)), Vec::new());
    for end in [from, to] {
        for _ in 0..STEPS_PER_HALF_TURN {
            border.push(moved(end, spoke, radius));
            spoke = moved(spoke.map(|own| own * STEP[0]), turned(spoke), STEP[1]);
        }
        border.push(moved(end, spoke, radius));
    }
    border.push(border[0]);
    border
}
