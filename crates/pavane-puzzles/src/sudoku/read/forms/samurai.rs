//! Grids that are read a character at a time, as their boxes give no help in finding the cells:
//! samurai, and the prime sizes that only a jigsaw can have.

use crate::input::{InputError, refuse};
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::entry::Found;
use crate::sudoku::read::scanner::{Attempt, Scanner};
use crate::sudoku::read::text::words::{length, may_be_blank, span, symbols};
use crate::sudoku::read::text::{Kind, Line};
use crate::sudoku::template::Template;
use crate::sudoku::{Alphabet, Entry, Puzzle, Shape};

pub fn rows(scanner: &mut Scanner, first: &Line) -> Attempt {
    let is_special = |shape: &Shape| *shape == Shape::SAMURAI || shape.box_rows() == 1;
    let Some(shape) = scanner.hints.size.filter(is_special) else {
        return Ok(None);
    };
    let alphabet = scanner.hints.alphabet.clone();
    let alphabet = alphabet.unwrap_or(Alphabet::usual(shape));
    let is_word =
        first.kind == Kind::Record && first.cells().all(|own| length(own) == shape.cell_count());
    let plan = match cells(first, &alphabet) {
        Some(cells) if cells.is_empty() => return Ok(Some(Claim::of(1))),
        Some(cells) if !is_word => plan(shape, cells.len()),
        _ => return Ok(None),
    };
    let (mut rows, mut lines) = (Vec::new(), 0);
    while rows.len() < plan.len()
        && let Some(line) = scanner.peek(lines)?
        && let Some(count) = cells(&line, &alphabet).map(|cells| cells.len())
    {
        rows.extend((count > 0).then_some(line));
        lines += 1;
    }
    let mut template = Template::new(scanner.context.puzzles > 0);
    let entry = assemble(&rows, &plan, shape, &alphabet, &mut template).map(|puzzle| Entry {
        alphabet,
        template: Some(template),
        ..puzzle.into()
    });
    Ok(Some(Claim::of(lines).with(Found::of(entry, first.number))))
}

/// The cells of a line, each with any value that it spells; `None` for a title or a note.
fn cells<'a>(line: &'a Line, alphabet: &Alphabet) -> Option<Vec<(&'a str, Option<u8>)>> {
    let text = line.content();
    let is_frame = |c: char| " \t|+,;[]\"'".contains(c) || ('─'..='╿').contains(&c);
    let is_stroke = |c: char| is_frame(c) || "-=".contains(c);
    let has_corner = text.contains(['+', '─']) || !text.trim().contains(is_frame);
    if matches!(line.kind, Kind::Comment | Kind::Blank) || has_corner && text.chars().all(is_stroke)
    {
        return Some(Vec::new());
    }
    let cell = |symbol: &'a str| {
        let value = symbol.parse().ok().and_then(|own| alphabet.value(own));
        (symbol, value.or(may_be_blank(symbol).then_some(0)))
    };
    let cells = Vec::from_iter(text.split(is_frame).flat_map(symbols).map(cell));
    let slips = cells.iter().filter(|(_, value)| value.is_none()).count();
    (3 * slips <= cells.len() && (slips == 0 || line.kind != Kind::Text)).then_some(cells)
}

/// The cells that each line holds, judged by how many the first has. `None` is a filler.
fn plan(shape: Shape, first: usize) -> Vec<Vec<Option<usize>>> {
    let (size, side) = (shape.size(), shape.side());
    let row = |row| (0..side).map(move |column| shape.cell_at(row, column));
    let grid = |&(top, left): &(usize, usize)| {
        Vec::from_iter((0..size * size).map(|n| shape.cell_at(top + n / size, left + n % size)))
    };
    let is_kept = |cell: &Option<usize>| first == side || cell.is_some();
    match first {
        _ if first == shape.cell_count() => vec![(0..first).map(Some).collect()],
        _ if first == side * side => vec![(0..side).flat_map(row).collect()],
        _ if first == size * size => shape.corners().iter().map(grid).collect(),
        _ => (0..side)
            .map(|n| row(n).filter(is_kept).collect())
            .collect(),
    }
}

fn assemble(
    rows: &[Line],
    plan: &[Vec<Option<usize>>],
    shape: Shape,
    alphabet: &Alphabet,
    template: &mut Template,
) -> Result<Puzzle, InputError> {
    let mut givens = vec![0; shape.cell_count()];
    for (line, places) in rows.iter().zip(plan) {
        let fault = |cause: String| Err(InputError::new(cause).at(line.number as usize));
        let cells = cells(line, alphabet).unwrap_or_default();
        let (count, needed) = (cells.len(), places.len());
        if count != needed {
            return fault(format!("this line has {count} cells, and needs {needed}"));
        }
        let mut holes = Vec::new();
        for ((symbol, value), &place) in cells.into_iter().zip(places) {
            let Some(value) = value else {
                return fault(format!("{symbol:?} is not one of the symbols {alphabet}"));
            };
            match place {
                _ if value == 0 => {}
                None => return fault("there is a given outside the five grids".into()),
                Some(cell) if [0, value].contains(&givens[cell]) => givens[cell] = value,
                Some(cell) => {
                    let order = "top left, top right, centre, bottom left, bottom right";
                    let name = shape.cell_name(cell);
                    return fault(format!("grids disagree at {name}; their order is {order}"));
                }
            }
            holes.extend(place.map(|_| span(&line.text, symbol)));
        }
        template.order.extend(places.iter().flatten());
        template.push(&line.text, &holes);
    }
    if rows.len() < plan.len() {
        refuse!("this puzzle has {} of its {} lines", rows.len(), plan.len());
    }
    Puzzle::new(shape, &givens).map_err(InputError::new)
}
