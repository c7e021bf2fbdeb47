//! The answers that come from a path: grades and hints.

use pavane::Stop;
use serde_json::{Value, json};

use super::Question;
use super::write::{Place, Writer};
use crate::sudoku::{Difficulty, Entry, Givens, Layout, Path, Solver, Step, Ungraded};

pub(super) fn answer(
    solver: &mut Solver,
    writer: &mut Writer,
    entry: &Entry,
    place: Place,
) -> Result<(), Stop> {
    let is_grade = writer.batch.question == Question::Grade;
    let path = solver.path_in(&entry.puzzle, (!is_grade).then_some(&entry.alphabet));
    if let Err(Ungraded::Stopped(stop)) = path {
        return Err(stop);
    }
    if !is_grade {
        writer.gap(place);
    }
    match path {
        Ok(path) => writer.path(entry, place, &path),
        Err(cause) => {
            writer.answers.summary.impossible += u64::from(cause == Ungraded::Impossible);
            let reason = json!(cause.to_string());
            let fields = [("grade", &Value::Null as _), ("reason", &reason as _)];
            writer.answer(place, format_args!("not graded: {cause}"), &fields);
        }
    }
    Ok(())
}

impl Writer {
    fn path(&mut self, entry: &Entry, place: Place, path: &Path) {
        let steps = match self.batch.question {
            Question::Grade => None,
            Question::Hint => Some(path.hint()),
            _ => Some(path.steps()),
        };
        if self.batch.json {
            let grade = json!(path.difficulty().to_string());
            let hardest = json!(path.hardest().map(|technique| technique.to_string()));
            let steps =
                steps.map(|steps| Value::from_iter(steps.iter().map(|step| as_json(entry, step))));
            let mut fields = vec![("grade", &grade as _), ("hardest", &hardest as _)];
            fields.extend(steps.as_ref().map(|steps| ("steps", steps as _)));
            return self.answer(place, "", &fields);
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
        self.answer(place, text.trim_end(), &[]);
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
