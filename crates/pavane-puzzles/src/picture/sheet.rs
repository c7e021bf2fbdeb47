//! Pictures as SVG.

use unicode_width::UnicodeWidthStr;

use super::{PALETTE, Picture, SHADES};
use crate::canvas::{BLACK, Canvas, Colour, Font, Pen, Point, svg};
use crate::space::{Cell, cells_of_box};

/// The side of a cell, the space around a picture and between its layers, and the height of a
/// layer's caption.
const SIDE: f32 = 22.0;
const MARGIN: f32 = 16.0;
const GUTTER: f32 = 10.0;
const CAPTION: f32 = 12.0;

/// A sheet has as many pictures abreast as fit in this width.
const PAGE: f32 = 800.0;

const BARE: Colour = [238, 238, 238];

/// The strengths of red, green and blue in a terminal's cube of colours.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Picture {
    /// The picture as SVG.
    pub fn svg(&self) -> String {
        Self::sheet(std::slice::from_ref(self))
    }

    /// Several pictures in rows on one SVG sheet.
    pub fn sheet(pictures: &[Self]) -> String {
        let sizes = || pictures.iter().map(Self::size);
        let largest = |axis: usize| sizes().map(|size| size[axis]).fold(0.0, f32::max);
        let pitch = [0, 1].map(|axis| largest(axis) + 2.0 * MARGIN);
        let abreast = ((PAGE / pitch[0]) as usize).min(pictures.len()).max(1);
        let down = pictures.len().div_ceil(abreast);
        let mut canvas = Canvas::new([abreast as f32 * pitch[0], down as f32 * pitch[1]]);
        for (index, picture) in pictures.iter().enumerate() {
            let place = [index % abreast, index / abreast];
            let corner = [0, 1].map(|axis| MARGIN + place[axis] as f32 * pitch[axis]);
            picture.draw(corner, &mut canvas);
        }
        svg::write(&canvas)
    }

    fn caption_height(&self) -> f32 {
        if self.extent[0] > 1 { CAPTION } else { 0.0 }
    }

    /// From the start of one layer to that of the next.
    fn layer_pitch(&self) -> f32 {
        self.extent[2] as f32 * SIDE + GUTTER
    }

    fn size(&self) -> Point {
        let [layers, rows, _] = self.extent.map(|side| side as f32);
        [
            layers * self.layer_pitch() - GUTTER,
            rows * SIDE + self.caption_height(),
        ]
    }

    fn draw(&self, [left, top]: Point, canvas: &mut Canvas) {
        let corner = |cell: Cell, across: f32, down: f32| {
            let [layer, row, column] = cell.map(|place| place as f32);
            let x = left + layer * self.layer_pitch() + (column + across) * SIDE;
            [x, top + self.caption_height() + (row + down) * SIDE]
        };
        let tiles = || cells_of_box(self.extent).filter_map(|cell| Some((cell, self.tile(cell)?)));
        for shade in (0..SHADES).map(Some).chain([None]) {
            let own = tiles().filter(|(_, tile)| tile.shade == shade);
            let squares = own.map(|(cell, _)| [corner(cell, 0.0, 0.0), corner(cell, 1.0, 1.0)]);
            let colour = |shade: usize| PALETTE[shade].map(|level| LEVELS[usize::from(level)]);
            canvas.fill(squares, shade.map_or(BARE, colour));
        }

        let [layers, rows, columns] = self.extent;
        let walls = cells_of_box([layers, rows + 1, columns + 1]).flat_map(|cell| {
            let wall = |across, down| [corner(cell, 0.0, 0.0), corner(cell, across, down)];
            let above = self.has_wall_above(cell).then(|| wall(1.0, 0.0));
            let before = self.has_wall_before(cell).then(|| wall(0.0, 1.0));
            above.into_iter().chain(before)
        });
        canvas.lines(walls, Pen::solid(1.5, BLACK));

        let font = |size, centred| Font {
            size,
            colour: BLACK,
            centred,
        };
        for (cell, tile) in tiles() {
            let size = SIDE * (1.25 / tile.text.width() as f32).min(0.45);
            canvas.text(&tile.text, corner(cell, 0.5, 0.5), font(size, true));
        }
        for layer in (0..layers).filter(|_| layers > 1) {
            let at = corner([layer, 0, 0], 0.0, -0.2);
            let caption = format!("layer {}", layer + 1);
            canvas.text(caption, at, font(0.7 * CAPTION, false));
        }
    }
}
