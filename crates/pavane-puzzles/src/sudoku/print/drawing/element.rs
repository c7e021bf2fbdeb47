//! What a drawing is made of.

use itertools::Itertools;

use crate::canvas::{BLACK, Colour, Point, WHITE};

/// A part of the picture of one constraint.
#[derive(Clone, Debug)]
pub struct Element {
    /// The number of its constraint in the drawing.
    pub owner: usize,
    /// What it covers.
    pub layer: Layer,
    /// Its colour.
    pub ink: Ink,
    /// Its geometry.
    pub form: Form,
}

/// The geometry of an element, in cells.
#[derive(Clone, Debug)]
pub enum Form {
    /// Straight lines, each by its ends.
    Lines {
        /// The ends.
        lines: Vec<[Point; 2]>,
        /// The width.
        width: f32,
        /// The length of each dash and gap. An unbroken line has round ends.
        dash: Option<f32>,
    },
    /// Filled polygons, each by its corners.
    Area(Vec<Vec<Point>>),
    /// One line of text.
    Text {
        /// The text.
        text: String,
        /// Its centre.
        at: Point,
        /// The size of the font.
        size: f32,
    },
}

impl Form {
    /// So short a line shows only its round ends. Some viewers skip one of no length at all.
    const DISC_LENGTH: f32 = 0.002;

    pub(super) fn lines(lines: Vec<[Point; 2]>, width: f32) -> Self {
        let dash = None;
        Self::Lines { lines, width, dash }
    }

    pub(super) fn path(points: &[Point], width: f32) -> Self {
        let steps = points.iter().tuple_windows();
        Self::lines(steps.map(|(&from, &to)| [from, to]).collect(), width)
    }

    pub(super) fn disc([x, y]: Point, radius: f32) -> Self {
        Self::path(&[[x, y], [x + Self::DISC_LENGTH, y]], 2.0 * radius)
    }

    /// A rectangle by its centre, and half its width and height.
    pub(super) fn rectangle([x, y]: Point, [across, down]: Point) -> Self {
        Self::Area(vec![corners(
            [x - across, x + across],
            [y - down, y + down],
        )])
    }

    pub(super) fn text(text: &str, at: Point, size: f32) -> Self {
        let text = text.to_owned();
        Self::Text { text, at, size }
    }
}

pub(super) fn corners([left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Vec<Point> {
    vec![[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// The height of an element. The lines of the grid run just below the symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The ground of a cell.
    Shade,
    /// The circles and squares of odd and even cells.
    Parity,
    /// Wide lines.
    Band,
    /// Thin lines.
    Line,
    /// Dots, numbers and letters.
    Symbol,
}

impl Layer {
    pub(super) const ALL: [Self; 5] = [
        Self::Shade,
        Self::Parity,
        Self::Band,
        Self::Line,
        Self::Symbol,
    ];
}

/// A colour by its purpose, so that a dark page can choose its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Ink {
    /// The colour of an empty cell.
    Paper,
    /// The colour of a given.
    Text,
    /// White on any paper.
    White,
    /// Black on any paper.
    Black,
    /// For thin lines.
    Pencil,
    Grey,
    Green,
    Purple,
    Blue,
    Orange,
    Pink,
    GreyTint,
    BlueTint,
    RedTint,
    GreenTint,
    YellowTint,
    PurpleTint,
}

impl Ink {
    /// On white paper. All but the darkest are pale enough to write on.
    pub(in crate::sudoku::print) fn colour(self) -> Colour {
        match self {
            Self::Paper | Self::White => WHITE,
            Self::Text | Self::Black => BLACK,
            Self::Pencil => [115; 3],
            Self::Grey => [203; 3],
            Self::Green => [103, 214, 118],
            Self::Purple => [219, 178, 245],
            Self::Blue => [115, 190, 250],
            Self::Orange => [252, 184, 110],
            Self::Pink => [252, 190, 212],
            Self::GreyTint => [228; 3],
            Self::BlueTint => [213, 232, 252],
            Self::RedTint => [252, 218, 214],
            Self::GreenTint => [214, 240, 212],
            Self::YellowTint => [250, 240, 190],
            Self::PurpleTint => [233, 221, 248],
        }
    }
}
