//! The true candidates of a puzzle, as an answer.

use serde_json::Value;

use super::write::{Place, Writer};
use crate::sudoku::logic::values;
use crate::sudoku::{Entry, Layout};

impl Writer {
    pub fn candidates(&mut self, entry: &Entry, place: Place, candidates: &[u64]) {
        let (alphabet, is_impossible) = (&entry.alphabet, candidates.contains(&0));
        self.answers.summary.impossible += u64::from(is_impossible);
        if self.batch.json {
            let spelt =
                |&marks: &u64| Value::from_iter(values(marks).map(|own| alphabet.spelt(own)));
            let lists = Value::from_iter(candidates.iter().map(spelt));
            return self.answer(place, "", &[("candidates", &lists)]);
        } else if self.batch.layout == Layout::Line {
            return self.answer(place, entry.pencil_line(candidates), &[]);
        }
        self.gap(place);
        match is_impossible {
            true => self.answer(place, "no solution", &[]),
            false => self.answer(place, entry.rows(candidates, false).trim_end(), &[]),
        }
    }
}
