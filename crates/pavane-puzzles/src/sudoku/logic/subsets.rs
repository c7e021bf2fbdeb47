//! Naked and hidden pairs, triples and quads: so many cells of a house that share so many values.

use super::state::Words;
use super::step::bits;
use super::{State, Step, Technique};

/// Offers `accept` each choice of `count` sets whose union has `count` members too. It gets the
/// choice and the union, both as bits.
pub(super) fn tight<T>(
    sets: &[u64],
    count: u32,
    accept: &impl Fn(u64, u64) -> Option<T>,
) -> Option<T> {
    fn extend<T>(
        sets: &[u64],
        count: u32,
        chosen: u64,
        union: u64,
        accept: &impl Fn(u64, u64) -> Option<T>,
    ) -> Option<T> {
        if chosen.count_ones() == count {
            return accept(chosen, union);
        }
        let after_last = (u64::BITS - chosen.leading_zeros()) as usize;
        let later = sets.iter().enumerate().skip(after_last);
        later
            .filter(|&(_, &set)| set != 0 && (union | set).count_ones() <= count)
            .find_map(|(index, set)| extend(sets, count, chosen | 1 << index, union | set, accept))
    }
    extend(sets, count, 0, 0, accept)
}

/// The cells use those values up, so the rest of the house loses them.
pub(super) fn naked(state: &State, technique: Technique, count: u32) -> Option<Step> {
    state.houses().iter().find_map(|house| {
        let name = house.house;
        let marks = Vec::from_iter(house.cells.iter().map(|&cell| state.marks[cell]));
        tight(&marks, count, &|positions, marks| {
            let cells = Vec::from_iter(bits(positions).map(|position| house.cells[position]));
            let losses = state.losses(state.seeing_all(&cells), marks)?;
            let step = state.elimination(technique, &cells, losses, |words| {
                let (cells, values) = (words.cells(&cells), words.values(marks));
                format!("in {name}, {cells} must hold {values} between them")
            });
            Some(state.within([house], step))
        })
    })
}

/// The values use those cells up, so the cells lose every other value.
pub(super) fn hidden(state: &State, technique: Technique, count: u32) -> Option<Step> {
    state.houses().iter().find_map(|house| {
        tight(&state.places(house), count, &|marks, positions| {
            let cells = Vec::from_iter(bits(positions).map(|position| house.cells[position]));
            let losses = state.losses(cells.iter().copied(), !marks)?;
            let premise = |words: &Words| words.room_only_in(house, marks, &cells);
            let step = state.elimination(technique, &cells, losses, premise);
            Some(state.within([house], step))
        })
    })
}
