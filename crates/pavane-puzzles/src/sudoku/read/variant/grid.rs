//! The givens of a rule file. The usual reader takes them, but for the grids that it does not
//! know: samurai, and the prime sizes that only a jigsaw can have.

use super::plain_entry;
use crate::InputError;
use crate::input::{Line, refuse};
use crate::sudoku::read::words::is_blank_mark;
use crate::sudoku::template::Template;
use crate::sudoku::{Alphabet, Entry, Puzzle, ReadError, Reader, Shape};

pub(super) fn read(
    lines: &[Line],
    shape: Option<Shape>,
    alphabet: Option<&Alphabet>,
) -> Result<Vec<Entry>, InputError> {
    if let Some(shape) = shape.filter(|&shape| shape == Shape::SAMURAI || shape.box_rows() == 1) {
        return read_by_symbol(lines, shape, alphabet);
    }
    let text = String::from_iter(lines.iter().flat_map(|line| [&line.text, "\n"]));
    let mut reader = Reader::new(text.as_bytes());
    (reader.shape, reader.lines.alphabet) = (shape, alphabet.cloned());
    let original = |own: u64| lines.get(own as usize - 1).map(|line| line.number);
    let entries = reader.map(|entry| match entry {
        Ok(entry) => Ok(Entry {
            line: original(entry.line).unwrap_or_default() as u64,
            ..entry
        }),
        Err(ReadError::Malformed(remark)) => {
            Err(InputError::new(remark.message).at(original(remark.line)))
        }
        Err(error) => Err(InputError::new(error)),
    });
    entries.collect()
}

/// The cells of one line, each with its place in the line.
struct Row<'a> {
    line: &'a Line,
    cells: Vec<(usize, char, u8)>,
}

fn read_by_symbol(
    lines: &[Line],
    shape: Shape,
    alphabet: Option<&Alphabet>,
) -> Result<Vec<Entry>, InputError> {
    let alphabet = alphabet.cloned().unwrap_or_else(|| Alphabet::usual(shape));
    let value = |c: char| {
        alphabet
            .value(c)
            .or((is_blank_mark(c) || "0xX".contains(c)).then_some(0))
    };
    let is_frame = |c: char| c.is_whitespace() || "|+,;".contains(c) || ('─'..='╿').contains(&c);
    let is_stroke = |line: &Line| {
        line.text.contains(['+', '─']) || line.text.trim().chars().all(|c| "-=".contains(c))
    };
    // A line with anything else in it is a title or a note. If it was meant as a row, it is missed.
    let rows = lines
        .iter()
        .filter(|line| !is_stroke(line))
        .filter_map(|line| {
            let marks = line.text.char_indices().filter(|&(_, c)| !is_frame(c));
            let cells = marks
                .map(|(at, c)| Some((at, c, value(c)?)))
                .collect::<Option<_>>()?;
            Some(Row { line, cells })
        });
    let rows = Vec::from_iter(rows.filter(|row: &Row| !row.cells.is_empty()));
    let (mut rest, mut entries) = (&rows[..], Vec::new());
    while let Some(first) = rest.first() {
        let plan = plan(shape, first.cells.len());
        let Some((own, later)) = rest.split_at_checked(plan.len()) else {
            let cause = format!("this puzzle has {} of its {} lines", rest.len(), plan.len());
            return Err(first.line.error(cause));
        };
        let mut entry = assemble(own, &plan, shape)?;
        entry.alphabet = alphabet.clone();
        entries.push(entry);
        rest = later;
    }
    Ok(entries)
}

/// The cells that each line holds, judged by how many the first has. `None` is a filler.
fn plan(shape: Shape, first: usize) -> Vec<Vec<Option<usize>>> {
    let (size, side) = (shape.size(), shape.side());
    let row = |row| (0..side).map(move |column| shape.cell_at(row, column));
    let grid = |&(top, left): &(usize, usize)| {
        Vec::from_iter((0..size * size).map(|n| shape.cell_at(top + n / size, left + n % size)))
    };
    match first {
        _ if first == shape.cell_count() => vec![(0..first).map(Some).collect()],
        _ if first == side * side => vec![(0..side).flat_map(row).collect()],
        _ if first == size * size => shape.corners().iter().map(grid).collect(),
        _ if first == side => (0..side).map(|n| row(n).collect()).collect(),
        _ => (0..side)
            .map(|n| row(n).filter(Option::is_some).collect())
            .collect(),
    }
}

fn assemble(rows: &[Row], plan: &[Vec<Option<usize>>], shape: Shape) -> Result<Entry, InputError> {
    let (mut givens, mut template) = (vec![0; shape.cell_count()], Template::default());
    for (Row { line, cells }, places) in rows.iter().zip(plan) {
        if cells.len() != places.len() {
            return Err(line.error(format!(
                "this line has {} cells, and needs {}",
                cells.len(),
                places.len()
            )));
        }
        for (&(at, symbol, value), place) in cells.iter().zip(places) {
            let start = template.text.len() + at;
            fill(&mut givens, *place, value, shape).map_err(|error| error.at(line.number))?;
            template
                .holes
                .extend(place.map(|_| start..start + symbol.len_utf8()));
            template.order.extend(place);
        }
        template.text.extend([&line.text, "\n"]);
    }
    let puzzle = Puzzle::new(shape, &givens).map_err(InputError::new)?;
    Ok(Entry {
        template: Some(template),
        ..plain_entry(puzzle, rows[0].line.number)
    })
}

fn fill(
    givens: &mut [u8],
    place: Option<usize>,
    value: u8,
    shape: Shape,
) -> Result<(), InputError> {
    match place {
        _ if value == 0 => {}
        None => refuse!("there is a given outside the five grids"),
        Some(cell) if givens[cell] == 0 || givens[cell] == value => givens[cell] = value,
        Some(cell) => refuse!(
            "two grids disagree at {}; their order is top left, top right, centre, bottom left, \
             bottom right",
            shape.cell_name(cell)
        ),
    }
    Ok(())
}
