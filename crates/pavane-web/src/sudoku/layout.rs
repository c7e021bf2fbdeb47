//! What the page needs to draw a grid and its rules.

use pavane_puzzles::sudoku::{Entry, House};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::drawing::SudokuDrawing;
use super::puzzle::read_grid;
use crate::fault::{Answer, Fault, answer};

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
    drawing: SudokuDrawing,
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
    pub fn new(entry: &Entry) -> Result<Self, Fault> {
        let puzzle = entry.puzzle();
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
        let names = rules.to_string();
        let names = names.split(' ').filter(|_| !rules.is_classic());
        Ok(Self {
            shape: shape.to_string(),
            side: shape.side(),
            positions: Vec::from_iter((0..shape.cell_count()).map(|cell| shape.position(cell))),
            rules: names.map(String::from).collect(),
            houses,
            drawing: SudokuDrawing::new(entry)?,
        })
    }
}

#[wasm_bindgen(js_name = sudokuLayout)]
pub fn layout(grid: &str, symbols: Vec<String>) -> Answer<SudokuLayout> {
    let entry = Entry::from(read_grid(grid, symbols.len())?);
    answer(&SudokuLayout::new(&entry.with_symbols(&symbols)?)?)
}
