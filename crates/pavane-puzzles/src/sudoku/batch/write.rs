//! The wording of answers, as text and as JSON.

use std::fmt::Display;
use std::io::Write;

use pavane::BigUint;
use serde_json::Value;

use super::outlet::Severity;
use super::worker::Worker;
use super::{Batch, Question, evidence};
use crate::sudoku::{Entry, Grid, Layout, Remark};

/// Which puzzle an answer is for.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// From 1.
    pub puzzle: u64,
    pub line: u64,
}

impl Worker<'_, '_, '_> {
    /// Writes one answer: as `line`, or as `fields` if JSON is wanted.
    pub fn write(&mut self, place: Place, line: impl Display, fields: &[(&str, &dyn Display)]) {
        if self.batch.json {
            write_json(&mut self.answers.text, place, fields);
        } else {
            writeln!(self.answers.text, "{line}").expect("a vector takes any bytes");
        }
    }

    pub fn write_gap(&mut self, place: Place) {
        self.answers
            .text
            .extend((place.puzzle > 1 && !self.batch.json).then_some(b'\n'));
    }

    pub fn write_impossible(&mut self, entry: &Entry, place: Place) {
        self.write_no_solution(place);
        if self.alone
            && let Some(cause) = evidence::contradiction(entry, &entry.puzzle.clashes())
        {
            self.warn(place, cause);
        }
    }

    pub fn write_no_solution(&mut self, place: Place) {
        self.answers.summary.impossible += 1;
        self.write(place, "no solution", &[("solution", &Value::Null)]);
    }

    pub fn write_solution_json(&mut self, place: Place, solution: String) {
        write_json(
            &mut self.answers.text,
            place,
            &[("solution", &Value::from(solution))],
        );
    }

    pub fn write_count(&mut self, place: Place, count: &BigUint) {
        // Under a limit of 0, a count of 0 says nothing about the puzzle.
        let is_impossible =
            *count == BigUint::ZERO && self.batch.question != Question::Count(Some(0));
        self.answers.summary.impossible += u64::from(is_impossible);
        self.write(place, count, &[("count", count)]);
    }

    pub fn write_verdict(&mut self, place: Place, verdict: &str, evidence: Option<String>) {
        let quoted = format_args!("\"{verdict}\"");
        match evidence {
            Some(evidence) => self.write(
                place,
                format_args!("{verdict}: {evidence}"),
                &[
                    ("verdict", &quoted),
                    ("evidence", &Value::from(evidence.as_str())),
                ],
            ),
            None => self.write(place, verdict, &[("verdict", &quoted)]),
        }
    }

    pub fn write_malformed(&mut self, place: Place, remark: Remark) {
        if let Question::List(_) | Question::Hint | Question::Path = self.batch.question {
            self.write_gap(place);
        }
        self.answers.summary.malformed += 1;
        self.write(
            place,
            "invalid",
            &[("error", &Value::from(remark.message.as_str()))],
        );
        self.answers.remark(Severity::Malformed, remark);
    }
}

pub(super) fn write_solution(
    text: &mut Vec<u8>,
    batch: &Batch,
    layout: Layout,
    entry: &Entry,
    place: Place,
    solution: &Grid,
) {
    let mut written = String::with_capacity(solution.values().len() + 1);
    if batch.json {
        entry.write(solution, Layout::Line, &mut written);
        write_json(
            text,
            place,
            &[("solution", &Value::from(written.trim_end()))],
        );
    } else {
        entry.write(solution, layout, &mut written);
        text.extend_from_slice(written.as_bytes());
    }
}

/// Appends an object with the place and these fields, whose values are JSON already.
fn write_json(text: &mut Vec<u8>, place: Place, fields: &[(&str, &dyn Display)]) {
    let Place { puzzle, line } = place;
    let mut attempt = || {
        write!(text, r#"{{"puzzle":{puzzle},"line":{line}"#)?;
        for (name, value) in fields {
            write!(text, r#","{name}":{value}"#)?;
        }
        writeln!(text, "}}")
    };
    attempt().expect("a vector takes any bytes");
}
