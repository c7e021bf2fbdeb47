//! Tests of every reader and writer.

mod encodings;
mod exports;
mod lp;
mod mps;
mod programs;
mod properties;
mod reading;
mod strays;
mod tables;
mod weights;
mod writing;

use super::{Format, parse, write};
use crate::Problem;
use crate::testing::{Random, Shape};

/// A problem on one line, with everything that a file can say about it.
fn summary(problem: &Problem) -> String {
    let items = problem
        .items()
        .map(|item| match item.bounds().map(|b| b.into_inner()) {
            Some((1, 1)) => item.name().into(),
            Some((low, _)) if item.is_open() => format!("{low}:|{}", item.name()),
            Some((low, high)) => format!("{low}:{high}|{}", item.name()),
            None => format!("({})", item.name()),
        });
    let options = problem.options().map(|option| {
        let label = option
            .label()
            .map(|label| format!("{label}="))
            .unwrap_or_default();
        let cost = Some(option.cost())
            .filter(|&cost| cost != 0)
            .map(|cost| format!(" |{cost}"));
        format!(" / {label}{option}{}", cost.unwrap_or_default())
    });
    items.collect::<Vec<_>>().join(" ") + &options.collect::<String>()
}

fn written(problem: &Problem, format: Format) -> Result<String, String> {
    let mut bytes = Vec::new();
    let outcome = write(problem, format, &mut bytes).map_err(|error| error.to_string());
    assert!(
        outcome.is_ok() || bytes.is_empty(),
        "a refusal writes nothing"
    );
    outcome.map(|()| String::from_utf8(bytes).unwrap())
}

/// A small problem with weights, and a random mixture of the other features.
fn weighted_problem(random: &mut Random) -> Problem {
    let shape = Shape::small(random);
    Shape {
        weights: 4,
        ..shape
    }
    .build(random)
}

/// Each text is refused at its line, with a message that holds its cause.
#[track_caller]
fn assert_refused(format: Option<Format>, cases: &[(&str, usize, &str)]) {
    let wrong = |&(text, line, cause): &(&str, usize, &str)| match parse(text, format) {
        Err(error) if error.line() == line && error.message().contains(cause) => None,
        Err(error) => Some(format!("{text:?} gave {error}")),
        Ok(loaded) => Some(format!("{text:?} gave {}", summary(&loaded.problem))),
    };
    let faults: Vec<_> = cases.iter().filter_map(wrong).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The text has this summary, whether its format is named or guessed.
#[track_caller]
fn assert_read(format: Format, text: &str, expected: &str) {
    for told in [Some(format), None] {
        let loaded = parse(text, told).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(
            (loaded.format, &*summary(&loaded.problem)),
            (format, expected),
            "{text}"
        );
    }
}

fn warnings_of(text: &str) -> String {
    parse(text, None).unwrap().warnings.join("\n")
}
