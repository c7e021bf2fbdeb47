//! What stands above a puzzle: its number, its rules and its note, and a key to its lines.

use itertools::Itertools;

use super::drawing::Drawing;
use super::figure::Frame;
use crate::canvas::{BLACK, Canvas, Font, Point, text_width};
use crate::sudoku::{ConstraintKind, Rules};

/// In points: the size of the text where it fits on one line, and the least that it shrinks to.
const LARGEST: f32 = 9.75;
const SMALLEST: f32 = 7.5;

/// As shares of that size: the height of a line, a cell of a sample, and the room after an entry of the key.
const LEADING: f32 = 1.5;
const SAMPLE: f32 = 1.7;
const SPACE: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub text: String,
    key: Vec<ConstraintKind>,
}

/// A piece of text with the sample that goes before it, on a line and so far along it.
struct Piece {
    line: usize,
    left: f32,
    text: String,
    sample: Option<ConstraintKind>,
}

impl Caption {
    /// A kind that is in the key is not named twice.
    pub fn new(number: usize, rules: &Rules, note: &str) -> Self {
        let (names, mut key, mut plain) = (rules.to_string(), Vec::new(), Vec::new());
        for name in names.split(' ').filter(|_| !rules.is_classic()) {
            match ConstraintKind::named(name).filter(|&kind| Drawing::sample(kind).is_some()) {
                Some(kind) => key.push(kind),
                None => plain.push(name),
            }
        }
        let parts = [&number.to_string(), &plain.join(", "), note];
        let text = parts.iter().filter(|part| !part.is_empty()).join(" · ");
        Self { text, key }
    }

    /// Only the text, for a solution, which has its key beside the puzzle.
    pub fn without_key(&self) -> Self {
        let (text, key) = (self.text.clone(), Vec::new());
        Self { text, key }
    }

    /// The height of its lines but the first, in so much room.
    pub fn extra_height(&self, room: f32) -> f32 {
        let (size, pieces) = self.set(room);
        pieces.last().map_or(0, |last| last.line) as f32 * LEADING * size
    }

    /// Draws it with its last line starting at a point.
    pub fn draw(&self, [left, bottom]: Point, room: f32, canvas: &mut Canvas) {
        let (size, pieces) = self.set(room);
        let top = bottom - self.extra_height(room);
        for piece in pieces {
            let [mut x, y] = [left + piece.left, top + piece.line as f32 * LEADING * size];
            if let Some(elements) = piece.sample.and_then(Drawing::sample) {
                let unit = SAMPLE * size;
                let corner = [x - 0.15 * unit, y - 0.3 * size - unit / 2.0];
                Frame { corner, unit }.paint(elements.iter(), canvas);
                x += 1.8 * unit;
            }
            let font = Font {
                size: size.min(room / text_width(&piece.text)),
                colour: BLACK,
                centred: false,
            };
            canvas.text(piece.text, [x, y], font);
        }
    }

    /// The size of the text, and where each piece goes.
    fn set(&self, room: f32) -> (f32, Vec<Piece>) {
        let size = (room / text_width(&self.text)).clamp(SMALLEST, LARGEST);
        let mut lines = Vec::<String>::new();
        for word in self.text.split(' ') {
            // Half a point allows for rounding, where the size was chosen to fit exactly.
            let fits =
                |line: &&mut String| size * text_width(&format!("{line} {word}")) < room + 0.5;
            match lines.last_mut().filter(fits) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        let plain = |(line, text)| Piece {
            line,
            left: 0.0,
            text,
            sample: None,
        };
        let end = text_width(&lines[lines.len() - 1]) + 2.0 * SPACE;
        let mut pieces = Vec::from_iter(lines.into_iter().enumerate().map(plain));
        let (mut line, mut left) = (pieces.len() - 1, size * end);
        for &kind in &self.key {
            let (text, sample) = (kind.to_string(), Some(kind));
            let width = size * (1.8 * SAMPLE + text_width(&text));
            if left > 0.0 && left + width > room {
                (line, left) = (line + 1, 0.0);
            }
            pieces.push(Piece {
                line,
                left,
                text,
                sample,
            });
            left += width + SPACE * size;
        }
        (size, pieces)
    }
}
