//! Tests of every reader and writer.

mod encodings;
mod exports;
mod properties;
mod reading;
mod strays;
mod writing;

use super::{Format, write};
use crate::Problem;

/// A problem on one line, with everything that a file can say about it.
fn summary(problem: &Problem) -> String {
    let items = problem
        .items()
        .map(|item| match item.bounds().map(|b| b.into_inner()) {
            Some((1, 1)) => item.name().into(),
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
