//! The answers that come from a path: grades and hints.

use pavane::Stop;
use serde_json::{Value, json};

use super::Question;
use super::worker::Worker;
use super::write::Place;
use crate::sudoku::{Difficulty, Entry, Givens, Layout, Path, Step, Ungraded};

impl Worker<'_, '_, '_> {
    pub(super) fn reason(&mut self, entry: &Entry, place: Place) -> Result<(), Stop> {
        let is_grade = self.batch.question == Question::Grade;
        let path = match self
            .solver
            .path_in(&entry.puzzle, (!is_grade).then_some(&entry.alphabet))
        {
            Err(Ungraded::Stopped(stop)) => return Err(stop),
            other => other,
        };
        if !is_grade {
            self.write_gap(place);
        }
        match path {
            Ok(path) if is_grade => self.write_path(entry, place, &path, None),
            Ok(path) if self.batch.question == Question::Hint => {
                self.write_path(entry, place, &path, Some(path.hint()))
            }
            Ok(path) => self.write_path(entry, place, &path, Some(path.steps())),
            Err(cause) => {
                self.answers.summary.impossible += u64::from(cause == Ungraded::Impossible);
                let fields = [
                    ("grade", &Value::Null as _),
                    ("reason", &json!(cause.to_string()) as _),
                ];
                self.write(place, format_args!("not graded: {cause}"), &fields);
            }
        }
        Ok(())
    }

    fn write_path(&mut self, entry: &Entry, place: Place, path: &Path, steps: Option<&[Step]>) {
        if self.batch.json {
            let grade = json!(path.difficulty().to_string());
            let hardest = json!(path.hardest().map(|technique| technique.to_string()));
            let steps =
                steps.map(|steps| Value::from_iter(steps.iter().map(|step| as_json(entry, step))));
            let mut fields = vec![("grade", &grade as _), ("hardest", &hardest as _)];
            fields.extend(steps.as_ref().map(|steps| ("steps", steps as _)));
            return self.write(place, "", &fields);
        }
        let mut text = String::new();
        for (index, step) in steps.unwrap_or_default().iter().enumerate() {
            text += &format!("{step}\n");
            if let Layout::Drawn(givens) = self.batch.layout {
                text += &path.marked(index, givens == Givens::Coloured);
            }
        }
        let is_whole =
            steps.is_none_or(|steps| steps.last().is_none_or(|last| last.placement().is_none()));
        if is_whole || self.batch.question != Question::Hint {
            text += &match (path.difficulty(), path.hardest()) {
                (Difficulty::Beyond, _) => "beyond: the known techniques do not solve it".into(),
                (grade, Some(hardest)) => format!("{grade}: {hardest}"),
                (grade, None) => format!("{grade}: it is solved already"),
            };
        }
        self.write(place, text.trim_end(), &[]);
    }
}

fn as_json(entry: &Entry, step: &Step) -> Value {
    let name = |cell| entry.puzzle.shape().cell_name(cell);
    let mark = |(cell, value)| json!({ "cell": name(cell), "value": entry.alphabet.spelt(value) });
    json!({
        "technique": step.technique().to_string(),
        "sentence": step.to_string(),
        "cells": Value::from_iter(step.cells().iter().map(|&cell| name(cell))),
        "place": step.placement().map(mark),
        "remove": Value::from_iter(step.eliminations().map(mark)),
    })
}
