//! What the keys of f-puzzles stand for.

use crate::sudoku::ConstraintKind as Kind;
use crate::sudoku::rules::Rule;

/// The keys that are `true` for a rule.
pub const FLAGS: [(&str, Rule); 6] = [
    ("diagonal-", Rule::FallingDiagonal),
    ("diagonal+", Rule::RisingDiagonal),
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjointgroups", Rule::DisjointGroups),
    ("nonconsecutive", Rule::NonConsecutive),
];

/// What `negative` may list: the marks that are all given.
pub const NEGATIVES: [(&str, Rule); 2] = [("ratio", Rule::AllBlackDots), ("xv", Rule::AllXv)];

/// Where a little killer points, in rows and columns.
pub const DIRECTIONS: [(&str, [isize; 2]); 4] = [
    ("UL", [-1, -1]),
    ("UR", [-1, 1]),
    ("DL", [1, -1]),
    ("DR", [1, 1]),
];

/// The fields in which an element of a key has its cells. Any number is its `value`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fields {
    /// `cells`.
    Cells,
    /// `cell`, which is one of those with this mark.
    Mark,
    /// `cells`, which are some of those with this mark.
    Marks,
    /// `lines`, of which each is a constraint.
    Lines,
    /// `cells` for the circle, and `lines` that start in it.
    Arrow,
    /// `cells`, with X or V as the `value`.
    Letter,
    /// `cells`, and `values` for the numbers.
    Quadruple,
    /// `cells` and `cloneCells`.
    Clone,
    /// `cell`, which is outside the grid at the end of a row or a column.
    Outside,
    /// `cell`, which is outside the grid, a `direction`, and the `cells` that lie that way.
    Diagonal,
}

/// How a constraint is shown. The setters' scripts add kinds to f-puzzles, and write a drawing
/// beside each, which is all that SudokuPad shows of it.
#[derive(Clone, Copy)]
pub enum Look {
    /// f-puzzles and SudokuPad know the kind.
    Native,
    /// A line with this colour and width.
    Line(&'static str, &'static str),
    /// An outline in this colour.
    Outline(&'static str),
    /// The number in this symbol.
    Symbol(&'static str),
}

pub struct Key {
    /// Without its spaces and in small letters it is the key. As it stands it labels a drawing.
    pub label: &'static str,
    pub kind: Kind,
    pub fields: Fields,
    pub look: Look,
}

/// The key for a label.
pub fn key_name(label: &str) -> String {
    label.to_ascii_lowercase().replace(' ', "")
}

const fn key(label: &'static str, kind: Kind, fields: Fields, look: Look) -> Key {
    Key {
        label,
        kind,
        fields,
        look,
    }
}

/// The keys that list constraints. The row for X is for V too.
#[rustfmt::skip]
pub static KEYS: [Key; 27] = {
    use Fields as F;
    use Look::*;
    [
        key("Killer Cage",       Kind::Cage,            F::Cells,     Native),
        key("Extra Region",      Kind::ExtraRegion,     F::Cells,     Native),
        key("Thermometer",       Kind::Thermometer,     F::Lines,     Native),
        key("Slow Thermometer",  Kind::SlowThermometer, F::Lines,     Line("#6495ED", "0.3")),
        key("Arrow",             Kind::Arrow,           F::Arrow,     Native),
        key("Whispers",          Kind::Whisper,         F::Lines,     Line("#67F067", "0.3")),
        key("Renban",            Kind::Renban,          F::Lines,     Line("#F067F0", "0.4")),
        key("Palindrome",        Kind::Palindrome,      F::Lines,     Native),
        key("Between Line",      Kind::Between,         F::Lines,     Native),
        key("Region Sum Line",   Kind::RegionSum,       F::Lines,     Line("#2ECBFF", "0.25")),
        key("Entropic Line",     Kind::Entropic,        F::Lines,     Line("#FFCCAA", "0.25")),
        key("Zipper Line",       Kind::Zipper,          F::Lines,     Line("#CDB1EC", "0.25")),
        key("Difference",        Kind::WhiteDot,        F::Cells,     Native),
        key("Ratio",             Kind::BlackDot,        F::Cells,     Native),
        key("XV",                Kind::X,               F::Letter,    Native),
        key("Quadruple",         Kind::Quadruple,       F::Quadruple, Native),
        key("Little Killer Sum", Kind::LittleKiller,    F::Diagonal,  Native),
        key("Sandwich Sum",      Kind::Sandwich,        F::Outside,   Native),
        key("X Sum",             Kind::XSum,            F::Outside,   Symbol("◯")),
        key("Skyscraper",        Kind::Skyscraper,      F::Outside,   Symbol("▯")),
        key("Odd",               Kind::Odd,             F::Mark,      Native),
        key("Even",              Kind::Even,            F::Mark,      Native),
        key("Minimum",           Kind::Minimum,         F::Mark,      Native),
        key("Maximum",           Kind::Maximum,         F::Mark,      Native),
        key("Clone",             Kind::Clone,           F::Clone,     Native),
        key("Row Indexer",       Kind::RowIndexer,      F::Marks,     Outline("#7CC77C")),
        key("Column Indexer",    Kind::ColumnIndexer,   F::Marks,     Outline("#C77C7C")),
    ]
};
