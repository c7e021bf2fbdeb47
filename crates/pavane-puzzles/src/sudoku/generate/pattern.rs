//! The symmetries that the givens of a puzzle can have.

use std::str::FromStr;

use crate::InputError;
use crate::input::{quoted, refuse};
use crate::sudoku::Shape;

/// How the places of the givens map to each other. It parses from `none`, `half-turn`,
/// `quarter-turn`, `mirror`, `flip`, `diagonal` and `full`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// In no way.
    #[default]
    None,
    /// By a rotation through 180°, as in most newspapers.
    HalfTurn,
    /// By a rotation through 90°.
    QuarterTurn,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// Across the diagonal from the top left.
    Diagonal,
    /// By every rotation and reflection of the square.
    Full,
}

impl Symmetry {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Full => "full",
        }
    }

    /// The sets of cells that are all given or all empty.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |cell| {
            let ((r, c), last) = (shape.position(cell), shape.side() - 1);
            let (up, back) = (last - r, last - c);
            let images = match self {
                Self::None => vec![],
                Self::HalfTurn => vec![(up, back)],
                Self::QuarterTurn => vec![(c, up), (up, back), (back, r)],
                Self::Mirror => vec![(r, back)],
                Self::Flip => vec![(up, c)],
                Self::Diagonal => vec![(c, r)],
                Self::Full => vec![
                    (c, up),
                    (up, back),
                    (back, r),
                    (r, back),
                    (up, c),
                    (c, r),
                    (back, up),
                ],
            };
            let images = images
                .into_iter()
                .filter_map(|(row, column)| shape.cell_at(row, column));
            let mut orbit = Vec::from_iter(images.chain([cell]));
            orbit.sort_unstable();
            orbit.dedup();
            (orbit[0] == cell).then_some(orbit)
        };
        (0..shape.cell_count()).filter_map(orbit).collect()
    }
}

impl FromStr for Symmetry {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        Ok(match &*word.to_lowercase() {
            "none" => Self::None,
            "half-turn" | "180" | "rotate180" => Self::HalfTurn,
            "quarter-turn" | "90" | "rotate90" => Self::QuarterTurn,
            "mirror" => Self::Mirror,
            "flip" => Self::Flip,
            "diagonal" => Self::Diagonal,
            "full" => Self::Full,
            _ => refuse!(
                "{} is not none, half-turn, quarter-turn, mirror, flip, diagonal or full",
                quoted(word)
            ),
        })
    }
}
