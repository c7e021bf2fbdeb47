//! A drawn board: its cells, its labels, and the pieces that are already placed on it.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Need};
use super::piece::Piece;
use super::read::{Drawing, LONGEST_NAME, Mark};
use crate::InputError;
use crate::input::{quoted, refuse};
use crate::space::{Cell, Form, neighbours};

/// The symbols that are neither names nor labels.
const SIGNS: &str = "#?._·";

/// A piece, by its number, and the cells that it lies on.
pub(super) type Placed = (usize, Vec<Cell>);

pub(super) fn read_board(
    drawing: &Drawing,
    pieces: &[Piece],
) -> Result<(Board, Vec<Placed>), InputError> {
    let names = BTreeMap::from_iter(pieces.iter().map(|piece| piece.name.as_str()).zip(0..));
    // The other case of a name marks the same piece, so that two copies can touch.
    let piece_named = |symbol: &str| {
        let spellings = [
            symbol.to_owned(),
            symbol.to_uppercase(),
            symbol.to_lowercase(),
        ];
        spellings
            .iter()
            .find_map(|name| names.get(name.as_str()))
            .copied()
    };
    let is_symbol = |c: char| SIGNS.contains(c) || piece_named(&c.to_string()).is_some();
    let is_word = |word: &str| {
        !word.chars().all(is_symbol) || word.chars().nth(1).is_some() && names.contains_key(word)
    };
    let has_words = drawing.words().any(is_word);
    let marks = if has_words {
        drawing.by_word()?
    } else {
        drawing.by_symbol()?
    };

    let (mut cells, mut labels, mut seen) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
    let mut marked: BTreeMap<_, Vec<&Mark>> = BTreeMap::new();
    let is_one_column = marks.iter().all(|mark| mark.cell[2] == 0);
    for mark in &marks {
        let symbol = mark.symbol.as_str();
        cells.insert(
            mark.cell,
            if symbol == "?" {
                Need::Either
            } else {
                Need::Covered
            },
        );
        if let Some(piece) = piece_named(symbol) {
            marked.entry((piece, symbol)).or_default().push(mark);
        } else if !matches!(symbol, "#" | "?") {
            let is_new = seen.insert(symbol);
            check_label(symbol, is_new, is_one_column).map_err(|error| error.at(mark.line))?;
            labels.insert(mark.cell, symbol.to_owned());
        }
    }
    if cells.is_empty() {
        refuse!("the board has no cells: draw them as `#`, for `.` is a hole");
    }
    let board = Board::new(cells, labels);
    let (mut placed, mut copies) = (Vec::new(), vec![0; pieces.len()]);
    for ((piece, _), marks) in marked {
        let found = copies_of(&pieces[piece], &marks, &board)?;
        copies[piece] += found.len();
        let Piece { name, count, .. } = &pieces[piece];
        if copies[piece] > count.1 as usize {
            let cause = format!(
                "`{name}` is placed {} times, but its count is {}",
                copies[piece], count.1
            );
            return Err(InputError::new(cause).at(marks[0].line));
        }
        placed.extend(found.into_iter().map(|cells| (piece, cells)));
    }
    Ok((board, placed))
}

fn check_label(label: &str, is_new: bool, is_one_column: bool) -> Result<(), InputError> {
    let shown = quoted(label);
    if label.contains(['#', '?']) || label.starts_with('.') || is_one_column {
        refuse!(
            "cannot read {shown}: a board is drawn in `#`, `.`, `?` and the names of its pieces; \
             with labels, spaces part all its cells; and only `//` starts a comment in it"
        );
    } else if !is_new {
        refuse!("{shown} names no piece, and as a label it is on two cells");
    } else if label.chars().count() > LONGEST_NAME || label.contains(char::is_control) {
        refuse!("the label {shown} is not {LONGEST_NAME} printable characters or fewer");
    }
    Ok(())
}

/// Splits the cells that bear a piece's name into copies of it.
fn copies_of(piece: &Piece, marks: &[&Mark], board: &Board) -> Result<Vec<Vec<Cell>>, InputError> {
    let forms = piece.orientations(board.is_flat());
    let is_copy = |cells: &[Cell]| forms.contains(&Form::new(cells.iter().copied()));
    let all = Vec::from_iter(marks.iter().map(|mark| mark.cell));
    if is_copy(&all) {
        return Ok(vec![all]);
    }
    let (mut rest, mut copies) = (BTreeSet::from_iter(all), Vec::new());
    for mark in marks {
        let mut cells = Vec::from_iter(rest.take(&mark.cell));
        let mut grown = 0;
        while let Some(&cell) = cells.get(grown) {
            cells.extend(neighbours(cell).iter().filter_map(|next| rest.take(next)));
            grown += 1;
        }
        cells.sort_unstable();
        if is_copy(&cells) {
            copies.push(cells);
        } else if !cells.is_empty() {
            let cause = format!(
                "the cells marked `{}` at {} are not that piece in a position that it may take; \
                 of two copies that touch, mark one in the other case",
                mark.symbol,
                board.cell_name(mark.cell)
            );
            return Err(InputError::new(cause).at(mark.line));
        }
    }
    Ok(copies)
}
