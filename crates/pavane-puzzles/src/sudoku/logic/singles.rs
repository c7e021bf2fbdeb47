//! A value with one place left in a house, and a cell with one value left.

use super::Technique::{HiddenSingle, NakedSingle};
use super::{State, Step, Technique};

pub(super) fn hidden(state: &State) -> Option<Step> {
    // People look in the boxes first, and those come after the lines.
    let shape = state.sight.geometry.shape;
    let lines = 2 * shape.corners().len() * shape.size();
    let (lines, others) = state.houses().split_at(lines);
    others.iter().chain(lines).find_map(|house| {
        let marks = house.cells.iter().map(|&cell| state.marks[cell]);
        let (once, twice) = marks.fold((0, 0), |(once, twice), own| {
            (once | own, twice | once & own)
        });
        let lone = Some(once & !twice).filter(|&lone| lone != 0)?;
        let mark = 1 << lone.trailing_zeros();
        let has_mark = |&cell: &usize| state.marks[cell] & mark != 0;
        let cell = house.cells.iter().copied().find(has_mark)?;
        let cells = house.cells.clone();
        let reason = state.say(|words| words.room_only_in(house, mark, &[cell]));
        let step = placement(HiddenSingle, cells, cell, mark, reason);
        Some(state.within([house], step))
    })
}

pub(super) fn naked(state: &State) -> Option<Step> {
    let cell = state.cells_with(1).next()?;
    let mark = state.marks[cell];
    let reason = state.say(|words| {
        let (value, cell) = (words.values(mark), words.cells(&[cell]));
        format!("every value but {value} is ruled out of {cell}")
    });
    Some(placement(NakedSingle, vec![cell], cell, mark, reason))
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
        houses: Vec::new(),
        placement: Some((cell, mark.ilog2() as u8 + 1)),
        losses: Vec::new(),
        reason,
    }
}
