//! One puzzle on a page, with its regions, windows, diagonals and cages.

use crate::canvas::{BLACK, Canvas, Colour, Font, Pen, Point, WHITE, text_width};
use crate::sudoku::geometry::{Geometry, Group};
use crate::sudoku::rules::Cage;
use crate::sudoku::{Alphabet, Grid, House, Puzzle};

const WINDOW: Colour = [226, 226, 226];
const FAINT: Colour = [150, 150, 150];
const FOUND: Colour = [40, 80, 170];

/// How far inside its cells the outline of a cage runs, in cells.
const INSET: f32 = 0.09;

/// Up, right, down and left, as rows and columns.
const SIDES: [[isize; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

pub(super) struct Figure<'a> {
    puzzle: &'a Puzzle,
    corner: Point,
    /// The side of a cell.
    unit: f32,
}

impl<'a> Figure<'a> {
    pub fn new(puzzle: &'a Puzzle, corner: Point, side: f32) -> Self {
        Self {
            puzzle,
            corner,
            unit: side / puzzle.shape().side() as f32,
        }
    }

    pub fn draw(&self, alphabet: &Alphabet, solution: Option<&Grid>, canvas: &mut Canvas) {
        let (shape, rules) = (self.puzzle.shape(), self.puzzle.rules());
        let (geometry, mut diagonals) = (Geometry::new(shape, rules), Vec::new());
        for Group { house, cells } in &geometry.houses {
            // From a corner of the first cell to the opposite corner of the last.
            let ends = |across: f32| {
                [
                    self.at(cells[0], [-0.5, -across]),
                    self.at(cells[cells.len() - 1], [0.5, across]),
                ]
            };
            match house {
                House::Window(_) => canvas.fill([ends(0.5)], WINDOW),
                House::Box(_) if geometry.has_regions => {
                    canvas.lines(self.outline(cells, 0.0), self.pen(0.12, WINDOW));
                }
                House::Diagonal(index) => diagonals.push(ends([0.5, -0.5][index % 2])),
                _ => {}
            }
        }
        for ends in diagonals {
            canvas.lines([ends], self.pen(0.03, [190; 3]));
        }
        let cells = 0..shape.cell_count();
        let edges = cells.clone().flat_map(|cell| self.inner_edges(cell));
        canvas.lines(edges, self.pen(0.02, FAINT));
        for block in geometry.blocks() {
            canvas.lines(self.outline(block, 0.0), self.pen(0.06, BLACK));
        }
        for (index, cage) in rules.cages.iter().enumerate() {
            let overlaps = |other: &Cage| other.cells.iter().any(|cell| cage.cells.contains(cell));
            let depth = usize::from(rules.cages[..index].iter().any(overlaps));
            self.draw_cage(cage, depth, canvas);
        }
        for (cell, given) in cells.zip(self.puzzle.givens()) {
            let (value, size, colour) = match (given, solution) {
                (0, None) => {
                    self.draw_marks(cell, alphabet, canvas);
                    continue;
                }
                (0, Some(grid)) => (grid.values()[cell], 0.55, FOUND),
                _ => (given, 0.62, BLACK),
            };
            let centre = self.at(cell, [0.0; 2]);
            self.write(&alphabet.spelt(value), centre, size, colour, canvas);
        }
    }

    /// The point so many cells down and across from the centre of a cell.
    fn at(&self, cell: usize, [down, across]: [f32; 2]) -> Point {
        let (row, column) = self.puzzle.shape().position(cell);
        let [left, top] = self.corner;
        [
            left + (column as f32 + 0.5 + across) * self.unit,
            top + (row as f32 + 0.5 + down) * self.unit,
        ]
    }

    fn pen(&self, width: f32, colour: Colour) -> Pen {
        Pen::solid(width * self.unit.min(36.0), colour)
    }

    fn write(&self, text: &str, at: Point, size: f32, colour: Colour, canvas: &mut Canvas) {
        let font = Font {
            size: size * self.unit,
            colour,
            centred: true,
        };
        canvas.text(text, at, font);
    }

    fn inner_edges(&self, cell: usize) -> [[Point; 2]; 2] {
        [[-0.5, 0.5], [0.5, -0.5]].map(|end| [self.at(cell, [-0.5; 2]), self.at(cell, end)])
    }

    /// The border of some cells, running `inset` inside them.
    fn outline(&self, cells: &[usize], inset: f32) -> Vec<[Point; 2]> {
        let shape = self.puzzle.shape();
        let mut lines = Vec::new();
        for &cell in cells {
            let has = |step| {
                shape
                    .neighbour(cell, step)
                    .is_some_and(|own| cells.contains(&own))
            };
            for (index, out) in SIDES.into_iter().enumerate().filter(|&(_, out)| !has(out)) {
                lines.push([1, 3].map(|turn| {
                    let along = SIDES[(index + turn) % 4];
                    // The line ends early at an outer corner, and late at an inner one.
                    let diagonal = [0, 1].map(|axis| along[axis] + out[axis]);
                    let reach = match (has(along), has(diagonal)) {
                        (false, _) => 0.5 - inset,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + inset,
                    };
                    let offset = |out, along| out as f32 * (0.5 - inset) + along as f32 * reach;
                    self.at(cell, [0, 1].map(|axis| offset(out[axis], along[axis])))
                }));
            }
        }
        lines
    }

    /// A cage that overlaps an earlier one is `depth` 1: further in, with its sum at the other end.
    fn draw_cage(&self, cage: &Cage, depth: usize, canvas: &mut Canvas) {
        let pen = Pen {
            dash: Some(0.07 * self.unit),
            ..self.pen(0.02, BLACK)
        };
        canvas.lines(self.outline(&cage.cells, INSET * (1 + depth) as f32), pen);
        let Some(sum) = cage.sum.map(|sum| sum.to_string()) else {
            return;
        };
        let (size, sign) = (0.25, if depth == 0 { -1.0 } else { 1.0 });
        let cell = cage.cells[depth * (cage.cells.len() - 1)];
        let half = [0.45 * size, size * text_width(&sum) / 2.0 + 0.015];
        let centre = half.map(|half| sign * (0.455 - half));
        let corners = [-1.0, 1.0]
            .map(|way| self.at(cell, [0, 1].map(|axis| centre[axis] + way * half[axis])));
        canvas.fill([corners], WHITE);
        self.write(&sum, self.at(cell, centre), size, BLACK, canvas);
    }

    fn draw_marks(&self, cell: usize, alphabet: &Alphabet, canvas: &mut Canvas) {
        let (shape, marks) = (self.puzzle.shape(), self.puzzle.candidates()[cell]);
        let abreast = (shape.size() - 1).isqrt() + 1;
        for bit in
            (0..shape.size()).filter(|bit| marks != shape.every_value() && marks >> bit & 1 == 1)
        {
            let offset = [bit / abreast, bit % abreast]
                .map(|n| 0.84 * ((n as f32 + 0.5) / abreast as f32 - 0.5));
            let (symbol, size) = (alphabet.spelt(bit as u8 + 1), 0.7 / abreast as f32);
            self.write(&symbol, self.at(cell, offset), size, BLACK, canvas);
        }
    }
}
