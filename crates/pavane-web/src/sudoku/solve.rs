//! Solving, checking, grading and counting.

use std::time::Duration;

use pavane::Stop;
use pavane_puzzles::sudoku::{Grid, Puzzle, Solver, Ungraded, Verdict};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::puzzle::{SudokuGame, SudokuPuzzle};
use super::solver;
use crate::fault::{Answer, Fault, answer};

/// The time for an appraisal, which the user has not asked for.
const APPRAISAL_TIME: Duration = Duration::from_secs(2);

#[derive(Serialize, Tsify)]
pub struct SudokuVerdict {
    /// None, the only one, or two of several.
    solutions: Vec<Vec<u8>>,
    /// Where the two differ, or which givens clash.
    evidence: Option<String>,
    /// The player's mistakes, if there is one solution.
    mistakes: Vec<usize>,
}

/// Whether a puzzle is proper, and how hard.
#[derive(Default, Serialize, Tsify)]
pub struct SudokuAppraisal {
    /// 0, 1, or 2 for several, if that was found in time.
    solutions: Option<usize>,
    grade: Option<String>,
    hardest: Option<String>,
}

/// One solution if there is any, which comes sooner than a verdict.
#[derive(Serialize, Tsify)]
pub struct SudokuSolution {
    values: Option<Vec<u8>>,
}

/// A solution that has the player's entries in it.
#[wasm_bindgen(js_name = sudokuComplete)]
pub fn complete(game: Ts<SudokuGame>) -> Answer<SudokuSolution> {
    let game = game.to_rust()?.game()?;
    let found = match game.conflicts().is_empty() {
        true => solver().solve(&game.filled()).into_result()?,
        false => None,
    };
    answer(&SudokuSolution {
        values: found.map(|grid| grid.values().to_vec()),
    })
}

#[wasm_bindgen(js_name = sudokuCheck)]
pub fn check(game: Ts<SudokuGame>) -> Answer<SudokuVerdict> {
    let game = game.to_rust()?;
    let entry = game.puzzle.entry()?;
    let verdict = solver().check(entry.puzzle())?;
    let values = |grid: &Grid| grid.values().to_vec();
    answer(&SudokuVerdict {
        solutions: solutions(&verdict).into_iter().map(values).collect(),
        evidence: verdict.evidence(&entry),
        mistakes: match &verdict {
            Verdict::Unique(solution) => game.game()?.mistakes(solution),
            _ => Vec::new(),
        },
    })
}

#[wasm_bindgen(js_name = sudokuAppraise)]
pub fn appraise(puzzle: Ts<SudokuPuzzle>) -> Answer<SudokuAppraisal> {
    let entry = puzzle.to_rust()?.entry()?;
    let mut solver = solver().deadline(Instant::now() + APPRAISAL_TIME);
    answer(&appraisal(&mut solver, entry.puzzle()).unwrap_or_default())
}

/// The number of solutions, in decimal.
#[wasm_bindgen(js_name = sudokuCount)]
pub fn count(puzzle: Ts<SudokuPuzzle>) -> Result<String, Fault> {
    let entry = puzzle.to_rust()?.entry()?;
    Ok(solver().count(entry.puzzle())?.to_string())
}

pub fn solutions(verdict: &Verdict) -> Vec<&Grid> {
    match verdict {
        Verdict::Unique(only) => vec![only],
        Verdict::Several(one, other) => vec![one, other],
        Verdict::Impossible(_) => Vec::new(),
    }
}

fn appraisal(solver: &mut Solver, puzzle: &Puzzle) -> Result<SudokuAppraisal, Stop> {
    let (count, path) = match solver.path(puzzle) {
        Ok(path) => (1, Some(path)),
        Err(Ungraded::Stopped(stop)) => return Err(stop),
        Err(_) => (solutions(&solver.check(puzzle)?).len(), None),
    };
    Ok(SudokuAppraisal {
        solutions: Some(count),
        grade: path.as_ref().map(|path| path.difficulty().to_string()),
        hardest: path.and_then(|path| Some(path.hardest()?.to_string())),
    })
}
