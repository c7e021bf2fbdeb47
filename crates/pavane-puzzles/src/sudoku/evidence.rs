//! Why a puzzle is not a proper one, in words and in its own symbols.

use itertools::Itertools;

use super::{Clash, Entry, Grid, Verdict};

/// More cells than this are counted and not named; the commonest ambiguity has four.
const MOST_NAMED: usize = 6;

impl Verdict {
    /// For the puzzle that it is about: where two solutions differ, or which givens clash.
    pub fn evidence(&self, entry: &Entry) -> Option<String> {
        match self {
            Self::Unique(_) => None,
            Self::Several(one, other) => Some(differences(entry, one, other)),
            Self::Impossible(clashes) => contradiction(entry, clashes),
        }
    }
}

/// A clash in words.
pub(super) fn repetition(entry: &Entry, clash: &Clash) -> String {
    let [one, other] = clash.cells.map(|cell| entry.puzzle.shape().cell_name(cell));
    let (value, house) = (entry.alphabet.spelt(clash.value), clash.house);
    format!("{value} is twice in {house} ({one} and {other})")
}

/// Where two solutions differ.
pub(super) fn differences(entry: &Entry, one: &Grid, other: &Grid) -> String {
    let (shape, alphabet) = (one.shape(), &entry.alphabet);
    let pairs = one.values().iter().zip(other.values()).enumerate();
    let differences = pairs.filter(|(_, (one, other))| one != other);
    let named = differences.map(|(cell, (&one, &other))| {
        let [one, other] = [one, other].map(|value| alphabet.spelt(value));
        format!("{} ({one} or {other})", shape.cell_name(cell))
    });
    format!("two solutions differ at {}", abridged(named, ", "))
}

/// What in the puzzle itself rules out a solution, if anything does.
pub(super) fn contradiction(entry: &Entry, clashes: &[Clash]) -> Option<String> {
    let shape = entry.puzzle.shape();
    let clashes = clashes.iter().map(|clash| repetition(entry, clash));
    let unmarked = entry.puzzle.candidates().iter().positions(|&own| own == 0);
    let unmarked = unmarked.map(|cell| format!("{} has no candidate", shape.cell_name(cell)));
    Some(abridged(clashes.chain(unmarked), "; ")).filter(|text| !text.is_empty())
}

fn abridged(mut facts: impl Iterator<Item = String>, separator: &str) -> String {
    let named = facts.by_ref().take(MOST_NAMED).join(separator);
    match facts.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
