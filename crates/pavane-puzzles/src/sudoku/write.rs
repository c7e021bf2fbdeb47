//! A puzzle as text that a reader takes back whole.

use std::fmt;

use itertools::Itertools;

use super::logic::values;
use super::{Alphabet, Entry, Shape};

/// The puzzle with all its rules and pencil marks: a line for a small classic one, and otherwise
/// rows or a rule file. A [`Reader`](super::Reader) must be told only of unusual symbols.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzle, shape) = (&self.puzzle, self.puzzle.shape());
        if !puzzle.rules().is_classic() {
            self.write_rules(f)?;
        }
        let has_usual_boxes = Shape::of_size(shape.size()) == Some(shape);
        let is_small = has_usual_boxes && shape.size() <= 9 && puzzle.rules().is_classic();
        match puzzle.has_pencil_marks() {
            true if shape == Shape::CLASSIC && self.alphabet == Alphabet::usual(shape) => {
                self.write_pencil_line(f)
            }
            false if is_small => writeln!(f, "{}", self.alphabet.line(puzzle.givens())),
            _ => self.write_rows(f),
        }
    }
}

impl Entry {
    fn write_rules(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, shape) = (self.puzzle.rules(), self.puzzle.shape());
        let names = |cells: &[usize]| cells.iter().map(|&cell| shape.cell_name(cell)).join(" ");
        writeln!(f, "rules {rules}")?;
        for region in &rules.regions {
            writeln!(f, "region {}", names(region))?;
        }
        for cage in &rules.cages {
            let sum = cage.sum.map_or("?".into(), |sum| sum.to_string());
            writeln!(f, "cage {sum} {}", names(&cage.cells))?;
        }
        writeln!(f, "givens")
    }

    /// Nine characters for each cell, with each candidate in its own place.
    fn write_pencil_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = |&marks: &u64| (0..9).map(move |bit| (marks >> bit & 1) as u8 * (bit + 1));
        let places = self.puzzle.candidates().iter().flat_map(places);
        writeln!(f, "{}", self.alphabet.line(places))
    }

    /// With bars between the boxes, which show their proportions.
    fn write_rows(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape = self.puzzle.shape();
        let spelt = |&marks: &u64| match marks == shape.every_value() {
            true => ".".into(),
            false => self.alphabet.line(values(marks)),
        };
        let cells = Vec::from_iter(self.puzzle.candidates().iter().map(spelt));
        if shape == Shape::SAMURAI {
            let cell = |row, column| shape.cell_at(row, column).map_or(" ", |cell| &cells[cell]);
            let row = |row| String::from_iter((0..shape.side()).map(|column| cell(row, column)));
            return (0..shape.side()).try_for_each(|n| writeln!(f, "{}", row(n).trim_end()));
        }
        let width = cells.iter().map(|cell| cell.chars().count()).max();
        let padded = |cell: &String| format!("{cell:>0$}", width.unwrap_or(1));
        for row in cells.chunks(shape.size()) {
            let boxes = row.chunks(shape.box_columns());
            let mut boxes = boxes.map(|cells| cells.iter().map(padded).join(" "));
            writeln!(f, "{}", boxes.join(" | "))?;
        }
        Ok(())
    }
}
