//! Making an entry of the cells that a form has found, or refusing them.

use super::entry::{Entry, Found, Remark};
use super::scanner::{Claim, Scanner};
use super::values;
use crate::sudoku::template::Template;
use crate::sudoku::{Alphabet, Puzzle, Shape};

/// The length of a line that has nine places for the pencil marks of each of 81 cells.
const PENCIL_LINE: usize = 729;

/// The cells of one puzzle, before they are read.
#[derive(Default)]
pub struct Draft<'a> {
    pub cells: Vec<&'a str>,
    /// The number of each line that has cells. They all have equally many.
    pub lines: Vec<u64>,
    /// Whether something comes between any two cells.
    pub separated: bool,
    /// How wide the boxes are drawn.
    pub box_columns: Option<usize>,
    /// Whether it has regions, so that its size may be prime.
    pub is_jigsaw: bool,
    pub template: Option<Template>,
}

impl Draft<'_> {
    /// The puzzle or its fault, after any warnings, as a claim to so many lines.
    pub fn read(self, scanner: &mut Scanner, lines: usize) -> Claim {
        let (mut claim, line) = (Claim::of(lines), self.lines[0]);
        let (puzzle, alphabet) = match self.puzzle(scanner, &mut claim) {
            Ok(read) => read,
            Err((cell, cause)) => {
                let line = self.lines[cell * self.lines.len() / self.cells.len().max(1)];
                return claim.with(Found::Malformed(Remark::new(line, cause)));
            }
        };
        let (context, shape) = (&mut scanner.context, puzzle.shape());
        // A line that was cut short may happen to have the length of a smaller puzzle.
        if let Some(last) = context.last_shape.replace(shape)
            && context.in_list
            && last.size() > shape.size()
        {
            let doubt = format!("this is read as {shape}, though the puzzle before it is {last}");
            claim.warn(line, doubt);
        }
        context.last_alphabet = Some(alphabet.clone());
        claim.with(Found::Entry(Entry {
            puzzle,
            line,
            alphabet,
            template: self.template,
        }))
    }

    fn puzzle(
        &self,
        scanner: &Scanner,
        claim: &mut Claim,
    ) -> Result<(Puzzle, Alphabet), values::Fault> {
        let (cells, hints) = (&self.cells[..], &scanner.hints);
        let is_digits =
            self.lines.len() == 1 && !self.separated && values::letters(cells).count() == 0;
        if cells.len() == PENCIL_LINE && hints.size.map_or(is_digits, |own| own == Shape::CLASSIC) {
            return Ok((values::pencil_line(cells)?, Alphabet::usual(Shape::CLASSIC)));
        }
        let shape = self.shape(scanner).map_err(|cause| (0, cause))?;
        if is_map(cells) {
            let cause =
                "this is a map of regions or cages, not a puzzle; a rule file joins the two";
            return Err((0, cause.into()));
        }
        let mut alphabets = match &hints.alphabet {
            Some(named) => vec![named.clone()],
            None => values::alphabets(cells, shape, self.separated),
        };
        let last = scanner.context.last_alphabet.as_ref();
        let as_before = alphabets.iter().position(|own| Some(own) == last);
        let alphabet = alphabets.remove(as_before.unwrap_or(0));
        let puzzle = values::puzzle(cells, shape, &alphabet)?;
        // Any letters can pass for a large grid, but only a grid's givens seldom clash.
        let givens = puzzle.givens().filter(|&given| given > 0).count();
        if hints.size.is_none()
            && shape.size() > 9
            && puzzle.clashes().len() > shape.size().max(givens / 2)
        {
            let cause = format!(
                "as a {shape} puzzle, most of this would clash; --size says that it is one"
            );
            return Err((0, cause));
        }
        if let (None, Some(other)) = (as_before, alphabets.first()) {
            let doubt =
                format!("the symbols are taken to be {alphabet}, though {other} would fit too");
            claim.warn(self.lines[0], doubt);
        }
        Ok((puzzle, alphabet))
    }

    fn shape(&self, scanner: &Scanner) -> Result<Shape, String> {
        let (count, hints) = (self.cells.len(), &scanner.hints);
        let counted = match self.is_jigsaw {
            true => Shape::of_jigsaw(count.isqrt()),
            false => Shape::of_cells(count),
        };
        let usual = hints
            .size
            .or(counted)
            .ok_or_else(|| wrong_length(count, None))?;
        let symbols = hints.alphabet.as_ref().and_then(Alphabet::size);
        if usual.cell_count() != count {
            return Err(wrong_length(count, Some(usual.size())));
        } else if let Some(symbols) = symbols.filter(|&symbols| symbols != usual.size()) {
            return Err(format!("a {usual} puzzle cannot have {symbols} symbols"));
        }
        let drawn = self
            .box_columns
            .filter(|&own| usual.size().is_multiple_of(own));
        let drawn = drawn.and_then(|columns| Shape::new(usual.size() / columns, columns));
        Ok(drawn.filter(|_| !hints.has_boxes).unwrap_or(usual))
    }
}

/// The complaint about cells that are not those of a puzzle of this size, or of any.
pub fn wrong_length(cells: usize, size: Option<usize>) -> String {
    let is_near = |size: &usize| (1..=size / 2).contains(&cells.abs_diff(size * size));
    let size = size
        .or([4, 6, 12, 16, 25, 36].into_iter().find(is_near))
        .unwrap_or(9);
    let needed = size * size;
    format!("there are {cells} cells here, but a {size}×{size} puzzle has {needed}")
}

/// Whether a square is patches of equal symbols. In a puzzle only the empty cells lie together, and
/// they are either too many for one patch or too few to matter.
pub fn is_map(cells: &[&str]) -> bool {
    let size = cells.len().isqrt();
    let is_joined = |at: &usize| {
        [1, size]
            .iter()
            .any(|step| cells.get(at + step) == cells.get(*at))
    };
    let is_in_patch = |cell: &&str| {
        let is_symbol = cell.parse().is_ok_and(char::is_alphanumeric);
        is_symbol && cells.iter().filter(|other| *other == cell).count() < 2 * size
    };
    5 * (0..cells.len()).filter(is_joined).count() > 2 * cells.len()
        && cells.iter().all(is_in_patch)
}
