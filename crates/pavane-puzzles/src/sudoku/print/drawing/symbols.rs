//! Small symbols: in a cell, on a side, or at a corner.

use itertools::Itertools;

use super::plane::{Position, SIDES, beside, centre, chevron, direction, middle, moved, turned};
use super::{Builder, Constraint, Form, Ink, Kind, Layer};
use crate::canvas::{Point, text_width};

/// The radii of a plain dot, of one with a number, and of a quadruple's circle.
const DOT: f32 = 0.115;
const NUMBERED_DOT: f32 = 0.155;
pub const QUADRUPLE: f32 = 0.27;

/// The width of the rim of each.
const RIM: f32 = 0.022;

/// How far apart two symbols on one side are.
const PITCH: f32 = 0.3;

impl Builder<'_> {
    pub(super) fn odd(&mut self, cell: Position) {
        self.add(Layer::Parity, Ink::Grey, Form::disc(centre(cell), 0.36));
    }

    pub(super) fn even(&mut self, cell: Position) {
        let square = Form::rectangle(centre(cell), [0.34; 2]);
        self.add(Layer::Parity, Ink::Grey, square);
    }

    /// Each chevron points at the smaller of two cells, as the sign `<` does.
    pub(super) fn extreme(&mut self, kind: Kind, cell: Position) {
        self.shade(cell, Ink::GreyTint);
        for side @ [down, across] in SIDES {
            let (row, column) = beside(cell, side);
            let is_alike = |(_, own): (_, &Constraint)| own.parts()[0][0] == (row, column);
            if self.shape.cell_at(row, column).is_none() || self.all_of(kind).any(is_alike) {
                continue;
            }
            let out = [across as f32, down as f32];
            let (reach, way) = match kind {
                Kind::Maximum => (0.44, out),
                _ => (0.34, out.map(|own| -own)),
            };
            let points = chevron(moved(centre(cell), out, reach), way, [0.09, 0.13]);
            self.add(Layer::Line, Ink::Text, Form::path(&points, 0.025));
        }
    }

    pub(super) fn indexer(&mut self, cell: Position, letter: &str, tint: Ink) {
        self.shade(cell, tint);
        // A cell can be an indexer of both kinds.
        let is_second = letter != "R" && self.overlaps(Kind::RowIndexer, &[cell]);
        let down = if is_second { -0.14 } else { -0.35 };
        let at = moved(centre(cell), [0.37, down], 1.0);
        self.add(Layer::Line, Ink::Text, Form::text(letter, at, 0.2));
    }

    pub(super) fn dot(&mut self, cells: &[Position], number: Option<usize>, ink: Ink) {
        let at = self.place_on_side(cells);
        self.rimmed(at, number.map_or(DOT, |_| NUMBERED_DOT), ink);
        if let Some(number) = number {
            let opposite = match ink {
                Ink::Black => Ink::White,
                _ => Ink::Black,
            };
            self.fitted(&number.to_string(), at, [0.22, 0.23], opposite);
        }
    }

    pub(super) fn letter(&mut self, cells: &[Position], letter: &str) {
        let at = self.place_on_side(cells);
        self.add(Layer::Symbol, Ink::Paper, Form::disc(at, 0.17));
        self.add(Layer::Symbol, Ink::Text, Form::text(letter, at, 0.34));
    }

    pub(super) fn quadruple(&mut self, cells: &[Position], values: &[usize]) {
        let at = middle(cells);
        self.drawing.spots[self.owner] = Some(at);
        self.rimmed(at, QUADRUPLE, Ink::Paper);
        let (rows, symbols) = (values.chunks(2), self.symbols);
        let top = -0.1 * (rows.len() - 1) as f32;
        for (index, row) in rows.enumerate() {
            let text = row.iter().map(|value| &symbols[value - 1]).join(" ");
            let at = [at[0], at[1] + top + 0.2 * index as f32];
            self.fitted(&text, at, [0.38, 0.24], Ink::Text);
        }
    }

    /// Text of some size, or smaller if it would be wider than its room.
    pub(super) fn fitted(&mut self, text: &str, at: Point, [room, size]: [f32; 2], ink: Ink) {
        let size = size.min(room / text_width(text));
        self.add(Layer::Symbol, ink, Form::text(text, at, size));
    }

    pub(super) fn rimmed(&mut self, at: Point, radius: f32, ink: Ink) {
        self.add(Layer::Symbol, Ink::Text, Form::disc(at, radius));
        self.add(Layer::Symbol, ink, Form::disc(at, radius - RIM));
    }

    fn shade(&mut self, cell: Position, tint: Ink) {
        self.add(Layer::Shade, tint, Form::rectangle(centre(cell), [0.5; 2]));
    }

    /// Symbols that share a side are spread along it.
    fn place_on_side(&mut self, cells: &[Position]) -> Point {
        let kinds = [Kind::WhiteDot, Kind::BlackDot, Kind::X, Kind::V];
        let all = kinds.into_iter().flat_map(|kind| self.all_of(kind));
        let here = all.filter(|(_, own)| own.parts()[0].iter().all(|cell| cells.contains(cell)));
        let owners = Vec::from_iter(here.map(|(owner, _)| owner));
        let rank = owners.iter().take_while(|&&own| own != self.owner).count();
        let shift = rank as f32 - (owners.len() - 1) as f32 / 2.0;
        let pitch = PITCH.min(1.0 / owners.len() as f32);
        let along = turned(direction(centre(cells[0]), centre(cells[1]))).map(f32::abs);
        let at = moved(middle(cells), along, shift * pitch);
        self.drawing.spots[self.owner] = Some(at);
        at
    }
}
