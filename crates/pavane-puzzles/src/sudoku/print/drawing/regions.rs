//! Sets of cells: cages, extra regions and clones.

use itertools::{Itertools, iproduct};

use super::element::corners;
use super::plane::{Position, SIDES, beside, centre, middle, moved};
use super::symbols::QUADRUPLE;
use super::{Builder, Constraint, Form, Ink, Kind, Layer};
use crate::canvas::{Point, text_width};

/// How far inside its cells the outline of a cage runs, and the shade of a region ends.
const CAGE_INSET: f32 = 0.09;
const SHADE_INSET: f32 = 0.06;

/// The sizes of a cage's sum, and of the letter that tells a region from the others.
const SUM: f32 = 0.25;
const LABEL: f32 = 0.2;

const TINTS: [Ink; 5] = [
    Ink::YellowTint,
    Ink::GreenTint,
    Ink::PurpleTint,
    Ink::RedTint,
    Ink::BlueTint,
];

impl Builder<'_> {
    /// A cage that overlaps an earlier one runs further in, and has its sum at the other end.
    pub(super) fn cage(&mut self, cells: &[Position], sum: Option<usize>) {
        let is_inner = self.overlaps(Kind::Cage, cells);
        let (inset, cell, way) = match is_inner {
            false => (CAGE_INSET, cells[0], -1.0),
            true => (2.0 * CAGE_INSET, cells[cells.len() - 1], 1.0),
        };
        let (lines, width, dash) = (outline(cells, inset), 0.02, Some(0.07));
        self.add(Layer::Line, Ink::Text, Form::Lines { lines, width, dash });
        let Some(sum) = sum.map(|sum| sum.to_string()) else {
            return;
        };
        let half = [SUM * text_width(&sum) / 2.0 + 0.015, 0.45 * SUM];
        let mut at = moved(centre(cell), half.map(|half| 0.455 - half), way);
        let corner = moved(centre(cell), [0.5; 2], way);
        let mut quadruples = self.all_of(Kind::Quadruple);
        if quadruples.any(|(_, own)| middle(&own.parts()[0]) == corner) {
            at[0] -= way * (QUADRUPLE - 0.03);
        }
        self.add(Layer::Symbol, Ink::Paper, Form::rectangle(at, half));
        self.add(Layer::Symbol, Ink::Text, Form::text(&sum, at, SUM));
    }

    /// A region needs a letter if its shape alone does not tell it from the others.
    pub(super) fn extra_region(&mut self, cells: &[Position]) {
        let (rank, count) = self.rank_among(Kind::ExtraRegion);
        let overlaps = self.overlaps(Kind::ExtraRegion, cells);
        let inset = SHADE_INSET * if overlaps { 2.2 } else { 1.0 };
        self.add(Layer::Shade, TINTS[rank % TINTS.len()], area(cells, inset));
        let border = Form::lines(outline(cells, inset), 0.012);
        self.add(Layer::Line, Ink::Pencil, border);
        if count > 1 && !is_connected(cells) {
            for &cell in cells {
                let is_second = self.overlaps(Kind::ExtraRegion, &[cell]);
                let corner = [inset + if is_second { -0.22 } else { -0.39 }, 0.38 - inset];
                self.label(&letters(rank).to_lowercase(), cell, corner);
            }
        }
    }

    /// Copies have one letter. Their cells are numbered too, unless each is just another moved.
    pub(super) fn clones(&mut self) {
        let mut copies = Vec::new();
        for (rank, family) in self.families.iter().enumerate() {
            let own = family.iter().filter(|copy| copy.0 == self.owner);
            copies.extend(own.map(|&(_, cells)| (rank, cells, is_moved(family))));
        }
        for (rank, cells, is_moved) in copies {
            let tint = TINTS[TINTS.len() - 1 - rank % TINTS.len()];
            self.add(Layer::Shade, tint, area(cells, SHADE_INSET));
            for (index, &cell) in cells.iter().enumerate() {
                let mut name = letters(rank);
                name.extend((!is_moved).then(|| (index + 1).to_string()));
                let is_second = !self.taken.insert((Kind::Clone, cell));
                let across = 0.41 - LABEL * text_width(&name) / 2.0;
                self.label(&name, cell, [across, if is_second { 0.12 } else { 0.32 }]);
            }
        }
    }

    fn label(&mut self, text: &str, cell: Position, offset: Point) {
        let at = moved(centre(cell), offset, 1.0);
        self.add(Layer::Symbol, Ink::Text, Form::text(text, at, LABEL));
    }

    /// How many of a kind come before the one that is being drawn, and how many there are.
    fn rank_among(&self, kind: Kind) -> (usize, usize) {
        let earlier = self.all_of(kind).filter(|&(owner, _)| owner < self.owner);
        (earlier.count(), self.all_of(kind).count())
    }
}

/// Lists of cells that are all clones of each other, each with the first constraint that has it.
pub type Family<'a> = Vec<(usize, &'a [Position])>;

/// Three copies are written as two or three clones, which share their lists of cells.
pub fn families(constraints: &[Constraint]) -> Vec<Family<'_>> {
    let has = |family: &Family, cells: &[Position]| family.iter().any(|copy| copy.1 == cells);
    let mut families = Vec::<Family>::new();
    let all = constraints.iter().enumerate();
    for (owner, clone) in all.filter(|(_, own)| own.kind() == Kind::Clone) {
        let is_kin = |family: &Family| clone.parts().iter().any(|cells| has(family, cells));
        let rank = families.iter().position(is_kin).unwrap_or(families.len());
        families.resize(families.len().max(rank + 1), Vec::new());
        for cells in clone.parts() {
            if !has(&families[rank], cells) {
                families[rank].push((owner, cells));
            }
        }
    }
    families
}

fn is_moved(family: &Family) -> bool {
    let shift = |(&from, &to): (&Position, &Position)| moved(centre(to), centre(from), -1.0);
    let is_alike = |cells: &[Position]| family[0].1.iter().zip(cells).map(shift).all_equal();
    family.iter().all(|copy| is_alike(copy.1))
}

/// A to Z, and then AA, AB and so on.
fn letters(rank: usize) -> String {
    let mut name = (rank / 26).checked_sub(1).map(letters).unwrap_or_default();
    name.push(char::from(b'A' + (rank % 26) as u8));
    name
}

fn is_connected(cells: &[Position]) -> bool {
    let (mut reached, mut next) = (vec![cells[0]], 0);
    while let Some(&cell) = reached.get(next) {
        for neighbour in SIDES.map(|side| beside(cell, side)) {
            if cells.contains(&neighbour) && !reached.contains(&neighbour) {
                reached.push(neighbour);
            }
        }
        next += 1;
    }
    reached.len() == cells.len()
}

/// The inside of an [`outline`]: the core of each cell, and the strips that join it to the others.
fn area(cells: &[Position], inset: f32) -> Form {
    let mut rectangles = Vec::new();
    for (&cell, down, across) in iproduct!(cells, 0..2, 0..2) {
        let around = [[down, 0], [0, across], [down, across]].map(|step| beside(cell, step));
        if around.iter().all(|own| cells.contains(own)) {
            let span = |start: usize, step| match (start as f32, step) {
                (start, 0) => [start + inset, start + 1.0 - inset],
                (start, _) => [start + 1.0 - inset, start + 1.0 + inset],
            };
            rectangles.push(corners(span(cell.1, across), span(cell.0, down)));
        }
    }
    Form::Area(rectangles)
}

/// The border of some cells, running `inset` inside them.
pub fn outline(cells: &[Position], inset: f32) -> Vec<[Point; 2]> {
    let mut lines = Vec::new();
    for &cell in cells {
        let has = |step| cells.contains(&beside(cell, step));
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
                let offset = [1, 0].map(|axis| offset(out[axis], along[axis]));
                moved(centre(cell), offset, 1.0)
            }));
        }
    }
    lines
}
