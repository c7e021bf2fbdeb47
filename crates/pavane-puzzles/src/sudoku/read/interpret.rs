//! Making an entry of cells that have been found, or rejecting them.

use std::sync::Arc;

use super::block::Block;
use super::classify::Line;
use super::plain::Pattern;
use super::square::{Square, wrong_length};
use super::words::{self, Span, is_bar};
use super::{Entry, Found, Reader, Remark, values};
use crate::sudoku::template::{Alignment, Template};
use crate::sudoku::{Alphabet, Shape};

/// The length of a line that has nine places for the pencil marks of each of 81 cells.
const PENCIL_LINE: usize = 729;

/// After this many warnings, more would only bury the first.
const MOST_WARNINGS: usize = 10;

/// The cells of one puzzle, before they are read.
struct Draft<'a> {
    cells: Vec<&'a str>,
    /// The number of each line that has cells. They all have equally many.
    lines: Vec<u64>,
    separated: bool,
    box_columns: Option<usize>,
    template: Option<Template>,
}

impl Reader<'_> {
    /// Reads a puzzle that is one word of its line, with a character for each cell.
    pub(super) fn read_word(&mut self, number: u64, text: &str, word: Span) {
        let cells: Vec<&str> = text[word.clone()].split_inclusive(|_| true).collect();
        // A number that a spreadsheet has rounded is beyond repair, so say what happened to it.
        if cells.len() < 30 && text[word.clone()].to_lowercase().contains("e+") {
            self.reject(
                number,
                format!(
                    "a spreadsheet has rounded the puzzle to {}; keep that column as text",
                    &text[word]
                ),
            );
            self.context.in_list = true;
            return;
        }
        let is_unsolved = |other: &Span| {
            other.len() == word.len()
                && other.start > word.start
                && text[other.clone()].contains(['.', '_', '*', '-'])
        };
        let has_another = text.len() > 2 * word.len()
            && words::words(text, 0..text.len()).iter().any(is_unsolved);
        let entry = self.accept(Draft {
            cells,
            lines: vec![number],
            separated: false,
            box_columns: None,
            template: None,
        });
        let is_classic = entry.is_some_and(|entry| {
            entry.puzzle.shape() == Shape::CLASSIC
                && entry.alphabet == Alphabet::usual(Shape::CLASSIC)
        });
        self.context.pattern = Pattern::of(text, word)
            .filter(|_| is_classic && !has_another && text.matches('"').count().is_multiple_of(2));
        self.context.in_list = true;
        if has_another {
            self.warn(number, "only the first puzzle of a line is read");
        }
    }

    /// Reads a puzzle that is all the cells of one line.
    pub(super) fn read_line(&mut self, line: &Line) {
        let template = Template {
            text: format!("{}\n", line.text),
            holes: line.row.cells.clone(),
            ..Template::default()
        };
        let is_word = line
            .row
            .cells
            .windows(2)
            .all(|pair| pair[0].end == pair[1].start);
        let (cells, separated) = (line.cells().collect(), line.row.separated);
        self.accept(Draft {
            cells,
            lines: vec![line.number],
            separated,
            box_columns: None,
            template: (!is_word).then_some(template),
        });
        self.context.in_list = true;
    }

    pub(super) fn read_grid(&mut self, block: &Block) {
        self.context.in_list = false;
        let square = match Square::of(block) {
            Ok(square) => square,
            Err((line, cause)) => return self.reject(line, cause),
        };
        let first = &square.rows[0];
        let cells: Vec<&str> = square
            .rows
            .iter()
            .flat_map(|line| {
                line.cells()
                    .take(square.columns.end)
                    .skip(square.columns.start)
            })
            .collect();
        let template = Some(self.template(block, &square, &cells));
        let lines = square.rows.iter().map(|line| line.number).collect();
        let box_columns = first.row.box_columns.filter(|_| {
            square
                .rows
                .iter()
                .all(|line| line.row.box_columns == first.row.box_columns)
        });
        self.accept(Draft {
            cells,
            lines,
            separated: first.row.separated,
            box_columns,
            template,
        });
    }

    fn template(&self, block: &Block, square: &Square, cells: &[&str]) -> Template {
        let length = |line: &Arc<Line>| line.text.trim_end().chars().count();
        let is_padded = |line: &Arc<Line>| {
            !line.row.delimited && (line.text.contains("  ") || line.text.contains(is_bar))
        };
        let has_lists = square.rows.len() <= 9
            && cells
                .iter()
                .any(|cell| cell.len() > 1 && !cell.starts_with(['-', '0']));
        let alignment = if has_lists && square.rows.iter().any(is_padded) {
            Alignment::Left
        } else if square.rows.iter().any(is_padded)
            && square
                .rows
                .iter()
                .all(|line| length(line) == length(&square.rows[0]))
        {
            Alignment::Right
        } else {
            Alignment::Ragged
        };
        let mut template = Template {
            alignment,
            follows_gap: self.context.gap,
            ..Template::default()
        };
        let mut rows = square.rows.iter().peekable();
        for line in self.context.preamble.iter().chain(&block.lines) {
            if rows.next_if(|row| Arc::ptr_eq(row, line)).is_some() {
                let start = template.text.len();
                template.holes.extend(
                    line.row.cells[square.columns.clone()]
                        .iter()
                        .map(|cell| start + cell.start..start + cell.end),
                );
            }
            template.text.extend([&line.text, "\n"]);
        }
        template
    }

    /// The shape that the user named, outright or by its symbols.
    pub(super) fn named_shape(&self) -> Option<Shape> {
        self.shape
            .or_else(|| Shape::of_size(self.lines.alphabet.as_ref()?.symbols()?.chars().count()))
    }

    fn accept(&mut self, draft: Draft) -> Option<&Entry> {
        match self.interpret(draft) {
            Ok(entry) => {
                self.context.last_shape = Some(entry.puzzle.shape());
                self.context.last_alphabet = Some(entry.alphabet.clone());
                self.push(Found::Entry(entry));
            }
            Err(remark) => self.push(Found::Malformed(remark)),
        }
        match self.ready.back() {
            Some(Found::Entry(entry)) => Some(entry),
            _ => None,
        }
    }

    fn interpret(&mut self, draft: Draft) -> Result<Entry, Remark> {
        let (line, cells) = (draft.lines[0], draft.cells.as_slice());
        let at_cell = |(cell, cause): values::Fault| {
            Remark::new(draft.lines[cell * draft.lines.len() / cells.len()], cause)
        };
        let has_letters = || {
            cells
                .iter()
                .any(|cell| cell.contains(|c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X')))
        };
        if cells.len() == PENCIL_LINE
            && self.named_shape().map_or_else(
                || draft.lines.len() == 1 && !draft.separated && !has_letters(),
                |shape| shape == Shape::CLASSIC,
            )
        {
            let puzzle = values::pencil_line(cells).map_err(at_cell)?;
            return Ok(Entry {
                puzzle,
                line,
                alphabet: Alphabet::usual(Shape::CLASSIC),
                template: None,
            });
        }
        let shape = self
            .shape_of(&draft)
            .map_err(|cause| Remark::new(line, cause))?;
        let mut alphabets = match &self.lines.alphabet {
            Some(named) => vec![named.clone()],
            None => values::alphabets(cells, shape, draft.separated),
        };
        let as_before = alphabets
            .iter()
            .position(|alphabet| Some(alphabet) == self.context.last_alphabet.as_ref());
        let alphabet = alphabets.remove(as_before.unwrap_or(0));
        let puzzle = values::puzzle(cells, shape, &alphabet).map_err(at_cell)?;
        if let (None, Some(other)) = (as_before, alphabets.first()) {
            self.warn(
                line,
                format!("the symbols are taken to be {alphabet}, though {other} would fit too"),
            );
        }
        // A line that was cut short may happen to have the length of a smaller puzzle.
        if let Some(last) = self
            .context
            .last_shape
            .filter(|last| self.context.in_list && last.size() > shape.size())
        {
            self.warn(
                line,
                format!("this is read as {shape}, though the puzzle before it is {last}"),
            );
        }
        Ok(Entry {
            puzzle,
            line,
            alphabet,
            template: draft.template,
        })
    }

    fn shape_of(&self, draft: &Draft) -> Result<Shape, String> {
        let count = draft.cells.len();
        if let Some(named) = self.named_shape() {
            let symbols = self
                .lines
                .alphabet
                .as_ref()
                .and_then(Alphabet::symbols)
                .map(|symbols| symbols.chars().count());
            if named.cell_count() != count {
                return Err(format!(
                    "there are {count} cells here, but a {named} puzzle has {}",
                    named.cell_count()
                ));
            } else if let Some(symbols) = symbols.filter(|&symbols| symbols != named.size()) {
                return Err(format!("a {named} puzzle cannot have {symbols} symbols"));
            }
        }
        let usual = Shape::of_cells(count).ok_or_else(|| wrong_length(count))?;
        let drawn = draft
            .box_columns
            .filter(|&columns| columns > 0 && usual.size().is_multiple_of(columns));
        Ok(self
            .shape
            .or(drawn.and_then(|columns| Shape::new(usual.size() / columns, columns)))
            .unwrap_or(usual))
    }

    pub(super) fn reject(&mut self, line: u64, cause: String) {
        self.push(Found::Malformed(Remark::new(line, cause)));
    }

    fn push(&mut self, puzzle: Found) {
        self.ready.push_back(puzzle);
        self.context.puzzles += 1;
        self.context.gap = false;
        self.context.pattern = None;
        self.context.preamble.clear();
    }

    pub(super) fn warn(&mut self, line: u64, message: impl Into<String>) {
        self.context.warnings += 1;
        let remark = match self.context.warnings {
            ..=MOST_WARNINGS => Remark::new(line, message),
            count if count == MOST_WARNINGS + 1 => {
                Remark::new(line, "warnings are left out from here on")
            }
            _ => return,
        };
        self.ready.push_back(Found::Warning(remark));
    }
}
