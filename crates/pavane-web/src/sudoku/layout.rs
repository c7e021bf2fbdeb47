//! What the page needs to draw a grid and its rules.

use pavane_puzzles::sudoku::{House, Puzzle};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::puzzle::read_grid;
use crate::fault::{Answer, Fault, answer};

/// Overlapping cages can be any number. This lets them cover the largest grid twice.
const MOST_CAGED_CELLS: usize = 8192;

#[derive(Serialize, Tsify)]
pub struct SudokuLayout {
    /// Such as `9×9` or `samurai`.
    shape: String,
    /// The rows, and the columns, of the square around all the cells.
    side: usize,
    /// The row and the column of each cell, from 0.
    positions: Vec<(usize, usize)>,
    /// The names of its extra rules.
    rules: Vec<String>,
    houses: Vec<SudokuHouse>,
}

/// Cells whose values differ.
#[derive(Serialize, Tsify)]
pub struct SudokuHouse {
    #[tsify(type = r#""box" | "region" | "diagonal" | "window" | "cage" | "undrawn""#)]
    kind: &'static str,
    name: String,
    cells: Vec<usize>,
    sum: Option<usize>,
}

impl SudokuLayout {
    pub fn new(puzzle: &Puzzle) -> Result<Self, Fault> {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        let house = |(house, cells): (House, _)| SudokuHouse {
            kind: match house {
                House::Box(_) => "box",
                House::Region(_) => "region",
                House::Diagonal(_) => "diagonal",
                House::Window(_) => "window",
                House::Cage(_) => "cage",
                _ => "undrawn",
            },
            name: house.to_string(),
            sum: rules.sum(house),
            cells,
        };
        let houses = Vec::from_iter(puzzle.houses().into_iter().map(house));
        let cages = houses.iter().filter(|house| house.kind == "cage");
        if cages.map(|cage| cage.cells.len()).sum::<usize>() > MOST_CAGED_CELLS {
            return Err(Fault::new(format!(
                "the page draws cages of up to {MOST_CAGED_CELLS} cells in all"
            )));
        }
        let names = rules.to_string();
        let names = names.split(' ').filter(|_| !rules.is_classic());
        Ok(Self {
            shape: shape.to_string(),
            side: shape.side(),
            positions: Vec::from_iter((0..shape.cell_count()).map(|cell| shape.position(cell))),
            rules: names.map(String::from).collect(),
            houses,
        })
    }
}

#[wasm_bindgen(js_name = sudokuLayout)]
pub fn layout(grid: &str, size: usize) -> Answer<SudokuLayout> {
    answer(&SudokuLayout::new(&read_grid(grid, size)?)?)
}
