//! What a setter does: changing the rules of a grid, and asking what a draft allows.

use pavane_puzzles::sudoku::drawing::Drawing;
use pavane_puzzles::sudoku::{Constraint, Entry, Puzzle};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::drawing::SudokuDrawing;
use super::puzzle::{SudokuPuzzle, empty, read_grid, values};
use super::solver;
use crate::fault::{Answer, Fault, answer};

/// Constraints are written as lines of a rule file.
#[derive(Deserialize, Tsify)]
pub struct SudokuEdit {
    add: Vec<String>,
    remove: Vec<String>,
    /// The names of rules to switch on and off.
    on: Vec<String>,
    off: Vec<String>,
}

/// For each cell, the values that it has in some solution.
#[derive(Serialize, Tsify)]
pub struct SudokuCandidates {
    cells: Vec<Vec<u8>>,
}

/// The clues that clash, if any do.
#[derive(Default, Serialize, Tsify)]
pub struct SudokuContradiction {
    clause: Option<String>,
    /// As lines of a rule file.
    constraints: Vec<String>,
    givens: Vec<usize>,
}

/// The `grid` of a puzzle after an edit.
#[wasm_bindgen(js_name = sudokuEdit)]
pub fn edit(grid: &str, size: usize, edit: Ts<SudokuEdit>) -> Result<String, Fault> {
    let (puzzle, edit) = (read_grid(grid, size)?, edit.to_rust()?);
    let is_kept = |own: &Constraint| !edit.remove.contains(&own.to_string());
    let mut constraints = Vec::new();
    for constraint in puzzle.constraints() {
        let pieces = Drawing::pieces(&constraint);
        match pieces.iter().all(is_kept) {
            true => constraints.push(constraint),
            false => constraints.extend(pieces.into_iter().filter(is_kept)),
        }
    }
    for line in &edit.add {
        let constraint = line.parse()?;
        let is_it = |own| Drawing::pieces(own).contains(&constraint);
        if !constraints.iter().any(is_it) {
            constraints.push(constraint);
        }
    }
    let bare = switched(puzzle.with_constraints([])?, &edit)?;
    let entry = Entry::from(bare.with_constraints(constraints)?);
    // A grid that could not be shown or read back is refused now, while the old one still stands.
    let grid = entry.to_string();
    SudokuDrawing::new(&read_grid(&grid, size)?.into())?;
    Ok(grid)
}

/// A grid without constraints, with its named rules changed.
fn switched(grid: Puzzle, edit: &SudokuEdit) -> Result<Puzzle, Fault> {
    let old = grid.rules().to_string();
    let is_kept = |name: &&str| !edit.off.iter().any(|own| own == name);
    let added = edit.on.iter().map(String::as_str);
    let new = Vec::from_iter(old.split(' ').filter(is_kept).chain(added)).join(" ");
    if !old.contains("jigsaw") {
        return empty(grid.shape(), &new.parse()?);
    }
    // Only a rule file can state the regions.
    let size = grid.shape().size();
    let text = Entry::from(grid).to_string();
    let lines = text.lines().filter(|line| !line.starts_with("version"));
    let lines = lines.filter(|line| !line.starts_with("rules"));
    let rest = Vec::from_iter(lines).join("\n");
    read_grid(&format!("rules {new}\n{rest}\n"), size)
}

#[wasm_bindgen(js_name = sudokuCandidates)]
pub fn candidates(puzzle: Ts<SudokuPuzzle>) -> Answer<SudokuCandidates> {
    let marks = solver().candidates(puzzle.to_rust()?.entry()?.puzzle())?;
    let cells = marks.into_iter().map(values).collect();
    answer(&SudokuCandidates { cells })
}

#[wasm_bindgen(js_name = sudokuContradiction)]
pub fn contradiction(puzzle: Ts<SudokuPuzzle>) -> Answer<SudokuContradiction> {
    let found = solver().contradiction(puzzle.to_rust()?.entry()?.puzzle())?;
    let found = found.map(|found| SudokuContradiction {
        clause: Some(found.to_string()),
        constraints: found.constraints().map(ToString::to_string).collect(),
        givens: found.givens().to_vec(),
    });
    answer(&found.unwrap_or_default())
}
