//! The steps of dancing links.

mod matrix;
mod sudoku;

use pavane::format::{self, Format};
use pavane::{Problem, TraceStep};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::fault::{Answer, Fault, answer};
use matrix::DanceMatrix;
use sudoku::DanceSudoku;

/// [`TraceStep`] as it is serialised.
#[wasm_bindgen(typescript_custom_section)]
const STEP: &str = r#"
export type DanceStep = { level: number } & (
  | { step: "choose"; item: number; size: number }
  | { step: "cover" | "uncover"; item: number; left: number | null; right: number | null }
  | { step: "hide" | "unhide"; option: number; item: number }
  | { step: "unlink" | "relink"; option: number; item: number; above: number | null; below: number | null; size: number }
  | { step: "try" | "undo" | "exclude" | "restore"; option: number }
  | { step: "skip" | "dead-end"; item: number }
  | { step: "purify" | "unpurify"; item: number; colour: string }
  | { step: "solution"; options: number[] }
);"#;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum DanceSource {
    Matrix(DanceMatrix),
    /// A problem in any format.
    Text(String),
    Sudoku(String),
}

/// How much the page can show.
#[derive(Deserialize, Tsify)]
pub struct DanceLimits {
    /// The most items, and the most options, of a problem given as text.
    side: usize,
    steps: usize,
}

/// A problem, and the search for all of its solutions.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Dance {
    matrix: DanceMatrix,
    /// The items and the options that are in the lists before the first step.
    items: Vec<usize>,
    options: Vec<usize>,
    #[tsify(type = "DanceStep[]")]
    steps: Vec<TraceStep>,
    /// Whether the search goes on after the last of the steps.
    is_cut_short: bool,
    warnings: Vec<Fault>,
    /// A matrix as text.
    text: Option<String>,
    sudoku: Option<DanceSudoku>,
}

#[wasm_bindgen]
pub fn dance(source: Ts<DanceSource>, limits: Ts<DanceLimits>) -> Answer<Dance> {
    let limits = limits.to_rust()?;
    answer(&match source.to_rust()? {
        DanceSource::Matrix(matrix) => {
            let problem = matrix.to_problem().map_err(Fault::new)?;
            let text = spell(&problem)?;
            let warnings = format::parse(&text, None).map(|loaded| loaded.warnings);
            Dance {
                warnings: warnings.into_iter().flatten().map(Fault::new).collect(),
                text: Some(text),
                ..Dance::of(&problem, [], &limits)?
            }
        }
        DanceSource::Text(text) => {
            let loaded = format::parse(&text, None)?;
            let costs = loaded.problem.features().costs;
            let costs = costs.then(|| "costs play no part in this search".to_owned());
            let warnings = loaded.warnings.iter().chain(&costs);
            limits.check(&loaded.problem)?;
            if loaded.problem.features().weights {
                return Err(Fault::new(
                    "this problem has weights, which cannot be drawn. The command `pavane trace` \
                     follows its search",
                ));
            }
            Dance {
                warnings: warnings.map(Fault::new).collect(),
                ..Dance::of(&loaded.problem, [], &limits)?
            }
        }
        DanceSource::Sudoku(text) => sudoku::dance(&text, &limits)?,
    })
}

impl Dance {
    fn of(
        problem: &Problem,
        forced: impl IntoIterator<Item = usize>,
        limits: &DanceLimits,
    ) -> Result<Self, Fault> {
        let query = problem.query().force(forced)?;
        let mut trace = query.trace();
        Ok(Self {
            matrix: DanceMatrix::of(problem),
            items: trace.items().to_vec(),
            options: trace.options().to_vec(),
            steps: trace.by_ref().take(limits.steps).collect(),
            is_cut_short: trace.next().is_some(),
            warnings: Vec::new(),
            text: None,
            sudoku: None,
        })
    }
}

impl DanceLimits {
    fn check(&self, problem: &Problem) -> Result<(), Fault> {
        let sides = [
            (problem.item_count(), "items"),
            (problem.option_count(), "options"),
        ];
        match sides.into_iter().find(|&(count, _)| count > self.side) {
            Some((count, noun)) => Err(Fault::new(format_args!(
                "this problem has {count} {noun}, and at most {} can be drawn. \
                 The command `pavane trace` follows a problem of any size",
                self.side
            ))),
            None => Ok(()),
        }
    }
}

/// DLX text, or JSON for what that cannot spell.
fn spell(problem: &Problem) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    format::write(problem, Format::Dlx, &mut bytes)
        .or_else(|_| format::write(problem, Format::Json, &mut bytes))
        .map_err(Fault::new)?;
    String::from_utf8(bytes).map_err(Fault::new)
}
