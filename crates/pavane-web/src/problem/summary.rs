//! What was read, and the formats that can be.

use pavane::format::{Format, Loaded, printable};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::source::ProblemSource;
use crate::fault::{Answer, Fault, answer};
use crate::wording::for_the_page;

#[derive(Serialize, Tsify)]
pub struct ProblemSummary {
    /// As a sentence would call it.
    format: &'static str,
    primary: usize,
    secondary: usize,
    options: usize,
    /// Any of `colours`, `bounds`, `weights`, `costs` and `labels`.
    features: Vec<&'static str>,
    warnings: Vec<Fault>,
}

#[wasm_bindgen(js_name = problemSummary)]
pub fn summary(source: Ts<ProblemSource>) -> Answer<ProblemSummary> {
    let Loaded {
        problem,
        format,
        warnings,
        ..
    } = source.to_rust()?.load()?;
    let primary = problem.items().filter(|item| item.is_primary()).count();
    let has = problem.features();
    let features = [
        has.colours.then_some("colours"),
        has.bounds.then_some("bounds"),
        has.weights.then_some("weights"),
        has.costs.then_some("costs"),
        has.labels.then_some("labels"),
    ];
    answer(&ProblemSummary {
        format: format.description(),
        primary,
        secondary: problem.item_count() - primary,
        options: problem.option_count(),
        features: features.into_iter().flatten().collect(),
        warnings: warnings
            .iter()
            .map(|warning| placed(&for_the_page(warning)))
            .collect(),
    })
}

/// A warning that is about one line starts with `line N: `.
fn placed(warning: &str) -> Fault {
    let with_line = || {
        let (line, message) = warning.strip_prefix("line ")?.split_once(": ")?;
        Some(Fault {
            line: Some(line.parse().ok()?),
            ..Fault::new(message)
        })
    };
    with_line().unwrap_or_else(|| Fault::new(warning))
}

/// A line for each doubt about the options that are forced or forbidden, and for each of the first
/// few of those.
#[wasm_bindgen(js_name = problemDecisions)]
pub fn decisions(source: Ts<ProblemSource>) -> Result<Vec<String>, Fault> {
    const MOST: usize = 8;
    let source = source.to_rust()?;
    let problem = source.load()?.problem;
    let [force, forbid] = source.decisions(&problem)?;
    let forced = force.options.iter().map(|&option| ("Forced", option));
    let forbidden = forbid.options.iter().map(|&option| ("Forbidden", option));
    let line = |(decision, number): (&str, usize)| {
        let entries = problem.option(number)?.to_string();
        Some(format!(
            "{decision} option {}: {}",
            number + 1,
            printable(&entries)
        ))
    };
    let doubts = force.warnings.iter().chain(&forbid.warnings).take(MOST);
    let lines = forced.chain(forbidden).take(MOST).filter_map(line);
    Ok(doubts.cloned().chain(lines).collect())
}

/// The names of the formats that can be read.
#[wasm_bindgen(js_name = problemFormats)]
pub fn formats() -> Vec<String> {
    let readable = Format::all().filter(|format| format.is_readable());
    readable.map(|format| format.name().into()).collect()
}

/// The name of the format that a file's extension stands for.
#[wasm_bindgen(js_name = problemFormatOf)]
pub fn format_of(file_name: &str) -> Option<String> {
    Some(Format::of_path(file_name)?.name().into())
}
