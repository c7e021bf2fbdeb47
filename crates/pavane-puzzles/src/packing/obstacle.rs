//! Why there is no packing, in terms of cells and pieces.

use std::fmt;

use pavane::{Explanation, Query, Reason, Stop};

use super::Model;
use super::kind::Kind;
use crate::input::listed;
use crate::picture::{Picture, SHADES, Tile};

/// A reason why a puzzle has no packing. It displays as words, which may refer to its picture.
#[derive(Clone, Debug)]
pub struct Obstacle {
    words: String,
    picture: Option<Picture>,
}

impl Obstacle {
    /// The board, with the cells that matter marked on it.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl Model {
    /// The simplest reason that can be found why a query about [`Model::problem`] has no solution;
    /// `None` if it has one. This may take many searches.
    pub fn explain(&self, query: &Query) -> Result<Option<Obstacle>, Stop> {
        match self.plain_obstacle() {
            None => Ok(query
                .explain()?
                .map(|explanation| self.translate(&explanation))),
            plain => Ok(plain),
        }
    }

    /// A reason that takes no search to find. `None` says nothing about whether there is a packing.
    pub fn explain_quickly(&self, query: &Query) -> Option<Obstacle> {
        (self.plain_obstacle()).or_else(|| Some(self.translate(&query.explain_quickly()?)))
    }

    fn plain_obstacle(&self) -> Option<Obstacle> {
        let words = self.wrong_area().or_else(|| self.misfit())?;
        Some(Obstacle {
            words,
            picture: None,
        })
    }

    fn wrong_area(&self) -> Option<String> {
        let ((least, most), area) = (self.piece_area(), self.cells.len() as u64);
        let required = self
            .cells
            .iter()
            .filter(|&&cell| !self.is_optional(cell))
            .count() as u64;
        let [at_least, at_most] = if least == most {
            ["", ""]
        } else {
            ["at least ", "at most "]
        };
        if least > area {
            return Some(format!(
                "the pieces cover {at_least}{least} cells, but the board has only {area}"
            ));
        } else if most < required {
            return Some(format!(
                "the pieces cover {at_most}{most} cells, but the board has {required} to cover \
                 (the count `any` allows more copies, and `partial` empty cells)"
            ));
        }
        let is_flexible = |kind: &&Kind| !kind.pieces.is_empty() && kind.count.0 < kind.count.1;
        let step = self
            .kinds
            .iter()
            .filter(is_flexible)
            .map(|kind| kind.size)
            .reduce(gcd)?;
        let nearest = least + required.saturating_sub(least).next_multiple_of(step);
        (nearest > area).then(|| {
            let below = nearest - step;
            format!("the pieces can cover {below} cells or {nearest}, but the board has {area}")
        })
    }

    fn misfit(&self) -> Option<String> {
        let mut positions = vec![0; self.kinds.len()];
        self.kind_of
            .iter()
            .for_each(|&kind| positions[kind as usize] += 1);
        let mut kinds = self.kinds.iter().zip(positions);
        let (kind, positions) = kinds.find(|(kind, positions)| *positions < kind.count.0)?;
        let name = self.name(kind);
        Some(match positions {
            0 => format!("the piece `{name}` fits nowhere on the board"),
            _ => format!(
                "there are {} of the piece `{name}`, and room for fewer",
                kind.count.0
            ),
        })
    }

    fn translate(&self, explanation: &Explanation) -> Obstacle {
        let all_marked =
            || Vec::from_iter(explanation.items().iter().map(|&item| (item, "!".into())));
        let (marks, mut words): (Vec<(usize, String)>, _) = match explanation.reason() {
            Reason::Shortage { item, .. } => (
                all_marked(),
                match self.cells.get(*item) {
                    Some(&cell) => format!(
                        "no piece can cover {}, marked !",
                        self.puzzle.board.cell_name(cell)
                    ),
                    None => format!("there is too little room for {}", self.counted(*item)),
                },
            ),
            Reason::Colouring {
                modulus,
                weights,
                total,
                ..
            } => {
                let marks = weights
                    .iter()
                    .map(|&(item, weight)| (item, weight.to_string()));
                let marks = Vec::from_iter(marks);
                let words = format!(
                    "give each cell the weight shown, or 0{}. Wherever a piece lies, it and its \
                     cells weigh a multiple of {modulus}. So would a packing, but all the weights \
                     together leave a remainder of {total}",
                    self.piece_weights(&marks)
                );
                (marks, words)
            }
            Reason::Counting {
                demands,
                supplies,
                exceptions,
                needed,
                available,
                ..
            } => {
                let signed = |sign: char| {
                    move |&(item, weight): &(usize, u32)| (item, format!("{sign}{weight}"))
                };
                let marks = demands
                    .iter()
                    .map(signed('+'))
                    .chain(supplies.iter().map(signed('-')));
                let marks = Vec::from_iter(marks);
                let spare: u64 = exceptions.iter().map(|&(_, surplus)| surplus).sum();
                let but = match exceptions.len() {
                    0 => String::new(),
                    count => format!(", but for {count} of its positions, which add up to {spare}"),
                };
                let words = format!(
                    "give each cell the weight shown, or 0{}. Wherever a piece lies, it and its \
                     cells weigh 0 or less{but}. But a packing would weigh at least {}",
                    self.piece_weights(&marks),
                    needed + spare - available
                );
                (marks, words)
            }
            _ => {
                let counted = explanation
                    .items()
                    .iter()
                    .filter(|&&item| item >= self.cells.len());
                let with = match listed(counted.map(|&item| self.counted(item))) {
                    none if none.is_empty() => none,
                    counts => format!(", with the right number of {counts}"),
                };
                let words = format!(
                    "the cells marked ! cannot all be covered just once{with}, whatever becomes of the rest"
                );
                (all_marked(), words)
            }
        };
        if !(explanation.forced().is_empty() && explanation.forbidden().is_empty()) {
            words +=
                " (once the forced pieces are set aside, and the forbidden positions left out)";
        }
        let mut picture = self.puzzle.board.picture("·");
        let mut texts = Vec::new();
        for (item, text) in marks
            .into_iter()
            .filter(|(item, _)| *item < self.cells.len())
        {
            texts.extend((!texts.contains(&text)).then(|| text.clone()));
            let shade = texts
                .iter()
                .position(|own| *own == text)
                .map(|index| index % SHADES);
            picture.put(
                &[self.cells[item]],
                &Tile {
                    shade,
                    ..Tile::plain(&text)
                },
            );
        }
        Obstacle {
            words,
            picture: (!texts.is_empty()).then_some(picture),
        }
    }

    /// What an item that is not a cell counts.
    fn counted(&self, item: usize) -> String {
        match self.kinds.iter().find(|kind| kind.item == Some(item)) {
            Some(kind) if !kind.pieces.is_empty() => format!("`{}`", self.name(kind)),
            _ => "empty cells".into(),
        }
    }

    fn piece_weights(&self, marks: &[(usize, String)]) -> String {
        let pieces = marks.iter().filter(|(item, _)| *item >= self.cells.len());
        match listed(
            pieces.map(|(item, weight)| format!("{} the weight {weight}", self.counted(*item))),
        ) {
            none if none.is_empty() => none,
            weights => format!(", and give {weights}"),
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
