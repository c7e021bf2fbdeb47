//! The rules that a puzzle has beyond those of classic Sudoku.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{House, Shape};
use crate::input::{InputError, quoted, refuse};

/// Extra rules, which combine freely. The default has none.
///
/// It parses from the names of those that need no layout, as in `"diagonal, anti-knight"`:
/// `diagonal`, `windoku`, `anti-knight`, `anti-king` and `samurai`. Jigsaw regions and killer cages
/// come from a rule file, through a [`Reader`](super::Reader).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    /// A bit for each [`Rule`].
    named: u16,
    pub(super) regions: Vec<Vec<usize>>,
    pub(super) cages: Vec<Cage>,
}

/// Cells that hold different values, perhaps with a given sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Cage {
    /// In ascending order.
    pub cells: Vec<usize>,
    pub sum: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Samurai,
    Diagonal,
    Windoku,
    AntiKnight,
    AntiKing,
    Jigsaw,
    /// The boxes hold beside the regions of a jigsaw.
    Boxes,
    Killer,
    /// A cell may be in several cages.
    Overlapping,
}

/// Each rule's own name, in the order of [`Rule`], and then the other ones.
const NAMES: [(&str, Rule); 12] = [
    ("samurai", Rule::Samurai),
    ("diagonal", Rule::Diagonal),
    ("windoku", Rule::Windoku),
    ("anti-knight", Rule::AntiKnight),
    ("anti-king", Rule::AntiKing),
    ("jigsaw", Rule::Jigsaw),
    ("boxes", Rule::Boxes),
    ("killer", Rule::Killer),
    ("overlapping", Rule::Overlapping),
    ("x", Rule::Diagonal),
    ("diagonals", Rule::Diagonal),
    ("hyper", Rule::Windoku),
];
const OWN_NAMES: usize = 9;

impl Rule {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES[..OWN_NAMES].iter().map(|&(name, _)| name)
    }

    pub fn named(word: &str) -> Option<Self> {
        let word = word.replace(['-', '_'], "");
        let is_it = |name: &str| name.replace('-', "").eq_ignore_ascii_case(&word);
        let &(_, rule) = NAMES.iter().find(|(name, _)| is_it(name))?;
        Some(rule)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

impl Rules {
    /// Whether there are no extra rules.
    pub fn is_classic(&self) -> bool {
        self.named == 0
    }

    /// What the values of a house add up to, if it is a cage with a sum.
    pub fn sum(&self, house: House) -> Option<usize> {
        match house {
            House::Cage(index) => self.cages.get(index)?.sum,
            _ => None,
        }
    }

    pub(super) fn has(&self, rule: Rule) -> bool {
        self.named >> rule as u16 & 1 == 1
    }

    pub(super) fn add(&mut self, rule: Rule) {
        self.named |= 1 << rule as u16;
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        self.named |= other.named;
    }

    pub(super) fn add_named(&mut self, names: &str) -> Result<(), InputError> {
        for word in names.split(|c: char| c.is_whitespace() || ",+".contains(c)) {
            match Rule::named(word) {
                Some(rule) => self.add(rule),
                None if ["", "classic", "sudoku"].contains(&&*word.to_lowercase()) => {}
                None => refuse!(
                    "{} is no rule; there are diagonal, windoku, anti-knight, anti-king, samurai, \
                     jigsaw and killer",
                    quoted(word)
                ),
            }
        }
        Ok(())
    }

    pub(super) fn has_boxes(&self) -> bool {
        !self.has(Rule::Jigsaw) || self.has(Rule::Boxes)
    }

    /// Whether these rules make sense on a grid of that shape.
    pub(super) fn check(&self, shape: Shape) -> Result<(), InputError> {
        if self.has(Rule::Samurai) != (shape == Shape::SAMURAI) {
            refuse!("a samurai is five 9×9 grids, and needs the rule `samurai`");
        } else if self.has(Rule::Windoku) && shape.box_rows() != shape.box_columns() {
            refuse!("windoku needs square boxes, which a {shape} grid does not have");
        } else if self.has_boxes() && shape.box_rows() == 1 {
            refuse!("a {shape} grid has no boxes, so it needs jigsaw regions");
        }
        Ok(())
    }
}

impl FromStr for Rules {
    type Err = InputError;

    fn from_str(names: &str) -> Result<Self, InputError> {
        let mut rules = Self::default();
        rules.add_named(names)?;
        let need_layout = [Rule::Jigsaw, Rule::Boxes, Rule::Killer, Rule::Overlapping];
        if need_layout.iter().any(|&rule| rules.has(rule)) {
            refuse!("jigsaw and killer puzzles need a rule file, with their regions or cages");
        }
        Ok(rules)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = NAMES[..OWN_NAMES].iter().filter(|own| self.has(own.1));
        let names = own.map(|(name, _)| name).join(" ");
        f.write_str(if names.is_empty() { "classic" } else { &names })
    }
}
