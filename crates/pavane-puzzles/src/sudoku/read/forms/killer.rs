//! The two one-line codes in which killer puzzles are passed around.

use std::collections::BTreeMap;

use crate::input::{InputError, quoted, refuse};
use crate::sudoku::killer::check_cage;
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::entry::Found;
use crate::sudoku::read::scanner::{Attempt, Scanner};
use crate::sudoku::read::text::Line;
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

pub fn code(scanner: &mut Scanner, line: &Line) -> Attempt {
    let code = line.content().trim();
    let is_word = code.len() == CELLS && !code.starts_with('<') && !code.contains(' ');
    let numbered = code.strip_prefix("3x3:");
    let puzzle = match numbered.and_then(|rest| rest.split_once(":k:")) {
        Some((flags, cells)) => numbers(flags, cells),
        None if is_word && code.contains(['<', '^', '`']) => arrows(code.as_bytes()),
        None => return Ok(None),
    };
    scanner.context.in_list = false;
    let found = Found::of(puzzle.map(Into::into), line.number);
    Ok(Some(Claim::of(1).with(found)))
}

/// `3x3:d:k:` and a number for each cell: 256 times its cage's sum, plus the cage's own number.
fn numbers(flags: &str, numbers: &str) -> Result<Puzzle, InputError> {
    let (mut rules, mut cages) = (Rules::default(), BTreeMap::<usize, Vec<usize>>::new());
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
            let name = SHAPE.cell_name(cell);
            refuse!("{name} holds {}, not a number", quoted(word));
        };
        cages.entry(number).or_default().push(cell);
    }
    let caged = cages.into_iter().filter(|&(number, _)| number >= 256);
    puzzle(rules, caged.map(|(number, cells)| (number / 256, cells)))
}

/// A character for each cell: its cage's sum, or an arrow that leads towards that.
fn arrows(code: &[u8]) -> Result<Puzzle, InputError> {
    let mut cages = BTreeMap::<_, Vec<usize>>::new();
    let next = |&cell: &usize| {
        let &(_, down, across) = ARROWS.iter().find(|arrow| arrow.0 == code[cell].into())?;
        SHAPE.neighbour(cell, [down, across])
    };
    for cell in 0..CELLS {
        let path = std::iter::successors(Some(cell), next);
        let end = path.take(CELLS).last().unwrap_or(cell);
        let Some(sum) = SUMS.find(char::from(code[end])) else {
            let name = SHAPE.cell_name(cell);
            refuse!("in this killer code, {name} does not lead to a sum");
        };
        cages.entry((end, sum)).or_default().push(cell);
    }
    let cages = cages.into_iter().map(|((_, sum), cells)| (sum, cells));
    puzzle(Rules::default(), cages)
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
    Puzzle::empty(SHAPE).with_rules(rules)
}
