//! Clues outside the grid. One whose place is taken stands further out, on the same line.

use super::plane::{Position, centre, chevron, direction, moved};
use super::{Builder, Form, Ink, Kind, Layer};
use crate::canvas::Point;

/// The side of the square that a clue takes.
const ROOM: f32 = 0.7;

/// The most clues that stand behind one another. Any more share the last place.
const DEEPEST: usize = 6;

impl Builder<'_> {
    pub(super) fn outer_clue(&mut self, kind: Kind, cells: &[Position], number: usize) {
        let out = moved(centre(cells[0]), centre(cells[1]), -1.0);
        let at = self.place_outside(moved(centre(cells[0]), out, 0.98), out);
        self.outer_number(kind, &number.to_string(), at, 1.0);
    }

    /// A sandwich is a bare number, an X-sum is in a circle, and a skyscraper is in a square.
    pub(super) fn outer_number(&mut self, kind: Kind, text: &str, at: Point, scale: f32) {
        match kind {
            Kind::XSum => self.rimmed(at, 0.33 * scale, Ink::Paper),
            Kind::Skyscraper => {
                for (ink, half) in [(Ink::Text, 0.3), (Ink::Paper, 0.278)] {
                    self.add(Layer::Symbol, ink, Form::rectangle(at, [half * scale; 2]));
                }
            }
            _ => return self.fitted(text, at, [0.62 * scale, 0.48 * scale], Ink::Text),
        }
        self.fitted(text, at, [0.46 * scale, 0.42 * scale], Ink::Text);
    }

    /// Two that start from one place share it, each on the side to which it points.
    pub(super) fn little_killer(&mut self, cells: &[Position], sum: usize) {
        let (first, out) = (centre(cells[0]), behind(cells));
        let (corner, nearest) = (moved(first, out, 0.5), moved(first, out, 1.0));
        let shares = |own: &[Position]| {
            own[0] != cells[0] && moved(centre(own[0]), behind(own), 1.0) == nearest
        };
        let mut all = self.all_of(Kind::LittleKiller);
        let (at, font, tail) = if all.any(|(_, own)| shares(&own.parts()[0])) {
            let is_beside = self.beyond([nearest[0], first[1]]) > 0.0;
            let reach = if is_beside {
                [0.56, 0.28]
            } else {
                [0.26, 0.52]
            };
            let at = [0, 1].map(|axis| corner[axis] + reach[axis] * out[axis]);
            (self.mark_outside(at), [0.42, 0.36], 0.27)
        } else {
            let at = self.place_outside(moved(corner, out, 0.55), out);
            (at, [0.52, 0.42], 0.32)
        };
        self.fitted(&sum.to_string(), at, font, Ink::Text);
        let shaft = [tail, 0.09].map(|reach| moved(corner, out, reach));
        let head = chevron(shaft[1], direction(out, [0.0; 2]), [0.1, 0.08]);
        self.add(Layer::Symbol, Ink::Text, Form::path(&shaft, 0.028));
        self.add(Layer::Symbol, Ink::Text, Form::path(&head, 0.028));
    }

    /// The first free place, going out from the nearest.
    fn place_outside(&mut self, nearest: Point, out: Point) -> Point {
        let place = |depth| moved(nearest, out, depth as f32 * (ROOM + 0.08));
        let is_free = |at: &Point| {
            let is_clear = |own: &Point| (own[0] - at[0]).abs().max((own[1] - at[1]).abs()) >= ROOM;
            let is_outer = |own: &&Point| self.beyond(**own) > 0.0;
            let spots = self.drawing.spots.iter().flatten();
            spots.filter(is_outer).all(is_clear)
        };
        let at = (0..DEEPEST).map(place).find(is_free);
        self.mark_outside(at.unwrap_or(place(DEEPEST - 1)))
    }

    fn mark_outside(&mut self, at: Point) -> Point {
        self.drawing.spots[self.owner] = Some(at);
        self.drawing.margin = self.drawing.margin.max(self.beyond(at) + ROOM / 2.0);
        at
    }

    /// How far a point is outside the grid.
    fn beyond(&self, [x, y]: Point) -> f32 {
        (-x.min(y)).max(x.max(y) - self.shape.side() as f32)
    }
}

/// The step back from the first cell of a diagonal. A corner alone is pointed at from above or below.
fn behind(cells: &[Position]) -> Point {
    let inwards = |line| if line == 0 { 1.0 } else { -1.0 };
    match *cells {
        [first, second, ..] => moved(centre(first), centre(second), -1.0),
        _ => [inwards(cells[0].1), -inwards(cells[0].0)],
    }
}
