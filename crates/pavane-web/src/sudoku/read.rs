//! The puzzles in a user's text.

use pavane_puzzles::sudoku::{Alphabet, Entry, ReadError, Reader, Remark, Shape};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::layout::SudokuLayout;
use super::puzzle::SudokuPuzzle;
use crate::fault::{Answer, Fault, answer};

/// More faults than this are only counted.
const MOST_FAULTS: usize = 100;

/// A text, with what the command's flags of the same names would say of it. Each may be empty.
#[derive(Deserialize, Tsify)]
pub struct SudokuSource {
    text: String,
    rules: String,
    size: String,
    #[serde(rename = "box")]
    boxes: String,
    symbols: String,
}

#[derive(Default, Serialize, Tsify)]
pub struct SudokuReading {
    /// How many puzzles could be read, and those of them that were asked for.
    count: usize,
    puzzles: Vec<SudokuFound>,
    /// How many could not, and why for the first of them.
    malformed: usize,
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
}

#[derive(Serialize, Tsify)]
pub struct SudokuFound {
    /// From 1, among those that could be read.
    number: usize,
    line: usize,
    puzzle: SudokuPuzzle,
    layout: SudokuLayout,
}

impl From<Remark> for Fault {
    fn from(remark: Remark) -> Self {
        Self {
            line: Some(remark.line as usize),
            ..Self::new(remark.message)
        }
    }
}

impl SudokuSource {
    fn reader(&self) -> Result<Reader<'_>, Fault> {
        let mut reader = Reader::new(self.text.as_bytes()).rules(self.rules.parse()?);
        let size = given(&self.size).map(Shape::parse_size).transpose()?;
        let boxes = given(&self.boxes).map(Shape::parse_box).transpose()?;
        reader = match (size, boxes) {
            (Some(size), Some(boxes)) if size.size() != boxes.size() => {
                return Err(Fault::new(format!(
                    "those boxes make a {boxes} grid, not a {size} one"
                )));
            }
            (_, Some(boxes)) => reader.shape(boxes),
            (Some(size), None) => reader.size(size),
            (None, None) => reader,
        };
        let alphabet = given(&self.symbols).map(str::parse::<Alphabet>).transpose();
        let alphabet = alphabet.map_err(Fault::new)?;
        Ok(alphabet.into_iter().fold(reader, Reader::alphabet))
    }
}

fn given(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|text| !text.is_empty())
}

impl SudokuFound {
    fn new(number: usize, entry: &Entry) -> Result<Self, Fault> {
        Ok(Self {
            number,
            line: entry.line() as usize,
            puzzle: SudokuPuzzle::new(entry)?,
            layout: SudokuLayout::new(entry)?,
        })
    }
}

/// Reads the whole text, and gives up to `most` puzzles after the first `skipped`.
#[wasm_bindgen(js_name = sudokuRead)]
pub fn read(source: Ts<SudokuSource>, skipped: usize, most: usize) -> Answer<SudokuReading> {
    let source = source.to_rust()?;
    let (mut reader, mut reading) = (source.reader()?, SudokuReading::default());
    for found in &mut reader {
        match found {
            Ok(entry) => {
                reading.count += 1;
                if reading.count > skipped && reading.puzzles.len() < most {
                    reading
                        .puzzles
                        .push(SudokuFound::new(reading.count, &entry)?);
                }
            }
            Err(ReadError::Malformed(remark)) => {
                reading.malformed += 1;
                if reading.faults.len() < MOST_FAULTS {
                    reading.faults.push(remark.into());
                }
            }
            Err(other) => return Err(Fault::new(other)),
        }
    }
    reading.warnings = Vec::from_iter(reader.take_warnings().into_iter().map(Fault::from));
    answer(&reading)
}
