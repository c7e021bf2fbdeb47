//! The two one-line codes in which killer puzzles are passed around.

use std::collections::BTreeMap;

use super::layout::check_cage;
use crate::InputError;
use crate::input::{quoted, refuse};
use crate::sudoku::rules::{Cage, Rule};
use crate::sudoku::{Puzzle, Rules, Shape};

const SHAPE: Shape = Shape::CLASSIC;
const CELLS: usize = 81;

/// The sums from 0, which stands for none.
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// Each points from a cell to another in its cage, by rows and columns.
const ARROWS: [(char, isize, isize); 8] = [
    ('<', 0, -1),
    ('>', 0, 1),
    ('^', -1, 0),
    ('v', 1, 0),
    ('`', -1, -1),
    ('\'', -1, 1),
    (',', 1, -1),
    ('.', 1, 1),
];

/// The puzzle, if the line is in one of the codes.
pub(super) fn killer(line: &str) -> Option<Result<Puzzle, InputError>> {
    let line = line.trim();
    let is_arrows = || {
        line.len() == CELLS
            && line.contains(['<', '^', '`'])
            && !line.starts_with(['<', '#'])
            && !line.contains(' ')
    };
    match line
        .strip_prefix("3x3:")
        .filter(|rest| rest.contains(":k:"))
    {
        Some(rest) => Some(numbers(rest)),
        None => is_arrows().then(|| arrows(line)),
    }
}

/// `3x3:d:k:` and a number for each cell: 256 times its cage's sum, plus the cage's own number.
fn numbers(code: &str) -> Result<Puzzle, InputError> {
    let (mut rules, mut cages) = (Rules::default(), BTreeMap::<usize, Vec<usize>>::new());
    let (flags, numbers) = code.split_once(":k:").unwrap_or_default();
    match flags {
        "" => {}
        "d" => rules.add(Rule::Diagonal),
        _ => refuse!("{} is no known flag of a killer code", quoted(flags)),
    }
    let numbers = Vec::from_iter(numbers.trim_end_matches(':').split(':'));
    if numbers.len() != CELLS {
        refuse!("this killer code has {} cells, not {CELLS}", numbers.len());
    }
    for (cell, word) in numbers.into_iter().enumerate() {
        let Ok(number) = word.parse() else {
            refuse!(
                "{} is no number, at {}",
                quoted(word),
                SHAPE.cell_name(cell)
            );
        };
        cages.entry(number).or_default().push(cell);
    }
    let caged = cages.into_iter().filter(|&(number, _)| number >= 256);
    puzzle(rules, caged.map(|(number, cells)| (number / 256, cells)))
}

/// A character for each cell: its cage's sum, or an arrow that leads towards that.
fn arrows(code: &str) -> Result<Puzzle, InputError> {
    let (symbols, mut cages) = (
        Vec::from_iter(code.chars()),
        BTreeMap::<_, Vec<usize>>::new(),
    );
    let next = |&cell: &usize| {
        let &(_, down, across) = ARROWS
            .iter()
            .find(|arrow| Some(&arrow.0) == symbols.get(cell))?;
        let (row, column) = SHAPE.position(cell);
        SHAPE.cell_at(
            row.checked_add_signed(down)?,
            column.checked_add_signed(across)?,
        )
    };
    for cell in 0..CELLS {
        let end = std::iter::successors(Some(cell), next)
            .take(CELLS)
            .last()
            .unwrap_or(cell);
        let Some(sum) = symbols.get(end).and_then(|&symbol| SUMS.find(symbol)) else {
            refuse!(
                "in this killer code, {} does not lead to a sum",
                SHAPE.cell_name(cell)
            );
        };
        cages.entry((end, sum)).or_default().push(cell);
    }
    puzzle(
        Rules::default(),
        cages.into_iter().map(|((_, sum), cells)| (sum, cells)),
    )
}

fn puzzle(
    mut rules: Rules,
    cages: impl Iterator<Item = (usize, Vec<usize>)>,
) -> Result<Puzzle, InputError> {
    rules.add(Rule::Killer);
    for (sum, cells) in cages {
        let sum = (sum > 0).then_some(sum);
        rules.cages.push(check_cage(Cage { cells, sum }, SHAPE)?);
    }
    Puzzle::new(SHAPE, &[0; CELLS])
        .map_err(InputError::new)?
        .with_rules(rules)
}
