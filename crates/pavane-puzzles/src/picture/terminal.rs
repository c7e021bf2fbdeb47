//! A picture in characters.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{PALETTE, Picture};
use crate::space::Cell;

/// Layers stand side by side as far as they fit in this many columns.
const PAGE: usize = 100;
const GUTTER: &str = "   ";

/// Where walls meet: bit 0 is for one that goes up, then down, left and right.
const JOINTS: [&str; 16] = [
    " ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼",
];

fn centred(text: &str, room: usize) -> String {
    let before = (room - text.width()) / 2;
    let after = room - text.width() - before;
    format!("{:before$}{text}{:after$}", "", "")
}

impl Picture {
    /// The picture in box-drawing characters. If it is `coloured`, by a terminal's escape
    /// sequences, each piece has a background too.
    pub fn text(&self, coloured: bool) -> String {
        let [layers, rows, columns] = self.extent;
        let room = self.text_width() + 2;
        let layer_width = columns as usize * (room + 1) + 1;
        let abreast = (PAGE + GUTTER.len()) / (layer_width + GUTTER.len());
        let mut text = String::new();
        for group in Vec::from_iter(0..layers).chunks(abreast.max(1)) {
            let mut line = |part: &dyn Fn(i32) -> String| {
                let line = group.iter().map(|&layer| part(layer)).join(GUTTER);
                text.extend([line.trim_end(), "\n"]);
            };
            if layers > 1 {
                line(&|layer| format!("{:<layer_width$}", format!("layer {}", layer + 1)));
            }
            for row in 0..=rows {
                line(&|layer| self.strip([layer, row], coloured, |cell| self.top(cell, room)));
                if row < rows {
                    line(&|layer| {
                        self.strip([layer, row], coloured, |cell| self.middle(cell, room))
                    });
                }
            }
        }
        text
    }

    /// A word for each cell and nothing else, with `---` between layers.
    pub(crate) fn letters(&self) -> String {
        self.words(if self.text_width() > 1 { " " } else { "" })
    }

    /// As [`Picture::letters`], with this between the cells of a row.
    pub(crate) fn words(&self, gap: &str) -> String {
        let ([layers, rows, columns], room) = (self.extent, self.text_width());
        let row = |layer, row| {
            let tiles = (0..columns).map(|column| self.tile([layer, row, column]));
            let mut words = tiles.map(|tile| centred(tile.map_or(".", |own| &own.text), room));
            let line = words.join(gap);
            format!("{}\n", line.trim_end())
        };
        let layer = |layer| String::from_iter((0..rows).map(|own| row(layer, own)));
        (0..layers).map(layer).join("---\n")
    }

    /// One line of one layer. `parts` gives what is left of a cell and what is in its column, each
    /// with whether that is inside the cell's piece.
    fn strip(
        &self,
        [layer, row]: [i32; 2],
        coloured: bool,
        parts: impl Fn(Cell) -> [(String, bool); 2],
    ) -> String {
        let (mut line, mut current, columns) = (String::new(), None, self.extent[2]);
        for column in 0..=columns {
            let cell = [layer, row, column];
            let count = 1 + usize::from(column < columns);
            let shade = self.tile(cell).and_then(|tile| tile.shade);
            for (part, is_inside) in parts(cell).into_iter().take(count) {
                let shade = shade.filter(|_| coloured && is_inside);
                if std::mem::replace(&mut current, shade) != shade {
                    line += &shade.map_or_else(|| "\x1b[0m".into(), escape);
                }
                line += &part;
            }
        }
        line
    }

    fn top(&self, cell @ [layer, row, column]: Cell, room: usize) -> [(String, bool); 2] {
        let walls = [
            self.has_wall_before([layer, row - 1, column]),
            self.has_wall_before(cell),
            self.has_wall_above([layer, row, column - 1]),
            self.has_wall_above(cell),
        ];
        let joint = walls
            .iter()
            .rfold(0, |bits, &wall| 2 * bits + usize::from(wall));
        let edge = if walls[3] { "─" } else { " " };
        [
            (JOINTS[joint].into(), joint == 0),
            (edge.repeat(room), !walls[3]),
        ]
    }

    fn middle(&self, cell: Cell, room: usize) -> [(String, bool); 2] {
        let has_wall = self.has_wall_before(cell);
        let text = self.tile(cell).map_or("", |tile| &tile.text);
        [
            (if has_wall { "│" } else { " " }.into(), !has_wall),
            (centred(text, room), true),
        ]
    }
}

/// Black on a colour of the palette.
fn escape(shade: usize) -> String {
    let [red, green, blue] = PALETTE[shade];
    format!("\x1b[38;5;16;48;5;{}m", 16 + 36 * red + 6 * green + blue)
}
