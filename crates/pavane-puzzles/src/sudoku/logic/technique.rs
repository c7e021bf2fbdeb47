//! The techniques in order of difficulty, and the grades that follow from them.

use std::fmt;
use std::str::FromStr;

use crate::input::{InputError, one_of};

/// A way to make progress. They are ordered from the easiest, and display as their usual names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`docs/workshop.md` explains each by this name")]
pub enum Technique {
    HiddenSingle,
    NakedSingle,
    LockedCandidates,
    NakedPair,
    HiddenPair,
    XWing,
    NakedTriple,
    Swordfish,
    HiddenTriple,
    XyWing,
    XyzWing,
    WWing,
    UniqueRectangle,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
}

use Technique::*;

impl Technique {
    pub(in crate::sudoku) const ALL: &[Self] = &[
        HiddenSingle,
        NakedSingle,
        LockedCandidates,
        NakedPair,
        HiddenPair,
        XWing,
        NakedTriple,
        Swordfish,
        HiddenTriple,
        XyWing,
        XyzWing,
        WWing,
        UniqueRectangle,
        NakedQuad,
        Jellyfish,
        HiddenQuad,
    ];

    /// The grade of a puzzle whose hardest step is this.
    pub fn difficulty(self) -> Difficulty {
        match self {
            _ if self <= NakedSingle => Difficulty::Easy,
            _ if self <= HiddenPair => Difficulty::Medium,
            _ if self <= XyWing => Difficulty::Hard,
            _ => Difficulty::Expert,
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            HiddenSingle => "hidden single",
            NakedSingle => "naked single",
            LockedCandidates => "locked candidates",
            NakedPair => "naked pair",
            HiddenPair => "hidden pair",
            XWing => "X-wing",
            NakedTriple => "naked triple",
            Swordfish => "swordfish",
            HiddenTriple => "hidden triple",
            XyWing => "XY-wing",
            XyzWing => "XYZ-wing",
            WWing => "W-wing",
            UniqueRectangle => "unique rectangle",
            NakedQuad => "naked quad",
            Jellyfish => "jellyfish",
            HiddenQuad => "hidden quad",
        })
    }
}

/// The grade of a puzzle, which follows from the hardest step that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Singles.
    Easy,
    /// Locked candidates and pairs.
    Medium,
    /// Triples, X-wings, swordfish and XY-wings.
    Hard,
    /// The other wings, unique rectangles, quads and jellyfish.
    Expert,
    /// These techniques do not solve it.
    Beyond,
}

const GRADES: [(&str, Difficulty); 5] = [
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("expert", Difficulty::Expert),
    ("beyond", Difficulty::Beyond),
];

impl Difficulty {
    pub(super) fn of(hardest: Option<Technique>, is_solved: bool) -> Self {
        match hardest {
            _ if !is_solved => Self::Beyond,
            Some(technique) => technique.difficulty(),
            None => Self::Easy,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(GRADES[*self as usize].0)
    }
}

impl FromStr for Difficulty {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        one_of(word, &GRADES)
    }
}
