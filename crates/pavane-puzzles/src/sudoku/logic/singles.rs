//! A value with one place left in a house, and a cell with one value left.

use super::{Board, Step, Technique};

pub(super) fn hidden(board: &Board) -> Option<Step> {
    // People look in the boxes first, and those come after the lines.
    let lines = 2 * board
        .sight
        .geometry
        .lines()
        .map(|[rows, _]| rows.len())
        .sum::<usize>();
    let (lines, others) = board.houses().split_at(lines);
    others.iter().chain(lines).find_map(|house| {
        let marks = house.cells.iter().map(|&cell| board.marks[cell]);
        let (once, twice) = marks.fold((0, 0), |(once, twice), own| {
            (once | own, twice | once & own)
        });
        let lone = Some(once & !twice).filter(|&lone| lone != 0)?;
        let mark = 1 << lone.trailing_zeros();
        let cell = *house
            .cells
            .iter()
            .find(|&&cell| board.marks[cell] & mark != 0)?;
        let reason = board.say(|words| {
            format!(
                "{} has room for {} only in {}",
                house.house,
                words.values(mark),
                words.cells(&[cell])
            )
        });
        Some(placement(
            Technique::HiddenSingle,
            house.cells.clone(),
            cell,
            mark,
            reason,
        ))
    })
}

pub(super) fn naked(board: &Board) -> Option<Step> {
    let cell = board.cells_with(1).next()?;
    let mark = board.marks[cell];
    let reason = board.say(|words| {
        format!(
            "every value but {} is ruled out of {}",
            words.values(mark),
            words.cells(&[cell])
        )
    });
    Some(placement(
        Technique::NakedSingle,
        vec![cell],
        cell,
        mark,
        reason,
    ))
}

fn placement(
    technique: Technique,
    cells: Vec<usize>,
    cell: usize,
    mark: u64,
    reason: String,
) -> Step {
    Step {
        technique,
        cells,
        placement: Some((cell, mark.ilog2() as u8 + 1)),
        losses: Vec::new(),
        reason,
    }
}
