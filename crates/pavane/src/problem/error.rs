//! What can be wrong with a problem as it is built.

use crate::matrix::HEAVIEST;
use crate::text::printable;

/// The most items, options and entries that a problem can have together. It lets the engines
/// index everything by 32 bits.
pub(super) const LARGEST: usize = i32::MAX as usize;

/// Why an item or an option was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum BuildError {
    #[error("an item needs a name")]
    EmptyName,
    #[error("item `{}` is declared twice", printable(name))]
    #[non_exhaustive]
    DuplicateItem { name: String },
    #[error(
        "item `{}` has a lower bound of {low}, above its upper bound of {high}",
        printable(name)
    )]
    #[non_exhaustive]
    ReversedBounds { name: String, low: u32, high: u32 },
    #[error("unknown item `{}`{}", printable(name), hint(likely.as_deref()))]
    #[non_exhaustive]
    UnknownItem {
        name: String,
        likely: Option<String>,
    },
    #[error("option {option} holds item {index}, but there are {count} items, numbered from 0")]
    #[non_exhaustive]
    ItemOutOfRange {
        option: usize,
        index: usize,
        count: usize,
    },
    #[error("item `{}` appears twice in one option", printable(name))]
    #[non_exhaustive]
    RepeatedItem { option: usize, name: String },
    #[error(
        "item `{}` is primary, and only a secondary item can have a colour",
        printable(name)
    )]
    #[non_exhaustive]
    ColouredPrimary { option: usize, name: String },
    #[error("the colour of item `{}` is empty", printable(name))]
    #[non_exhaustive]
    EmptyColour { option: usize, name: String },
    #[error("row {row} has {found} entries, but the first row has {expected}")]
    #[non_exhaustive]
    RaggedRow {
        row: usize,
        found: usize,
        expected: usize,
    },
    #[error("the entry in row {row}, column {column} is neither 0 nor 1")]
    #[non_exhaustive]
    NotBinary { row: usize, column: usize },
    #[error("a problem can have at most {LARGEST} items, options and entries in all")]
    TooLarge,
    #[error(
        "item `{}` has a weight of {weight}, but a weight is from 1 to {HEAVIEST}",
        printable(name)
    )]
    #[non_exhaustive]
    WeightOutOfRange {
        option: usize,
        name: String,
        weight: u32,
    },
    #[error(
        "item `{}` is secondary, and only a primary item can have a weight",
        printable(name)
    )]
    #[non_exhaustive]
    WeightedSecondary { option: usize, name: String },
    #[error(
        "item `{}` has weights, so its lower bound must be below {}",
        printable(name),
        u32::MAX
    )]
    #[non_exhaustive]
    BoundTooLarge { option: usize, name: String },
}

fn hint(likely: Option<&str>) -> String {
    likely.map_or_else(String::new, |name| {
        format!("; did you mean `{}`?", printable(name))
    })
}
