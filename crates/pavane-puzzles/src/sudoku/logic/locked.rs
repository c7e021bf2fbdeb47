//! Locked candidates: a cell cannot have a value if it sees all that value's places in a house.
//! In classic Sudoku this is *pointing* from a box along a line, and *claiming* the other way.

use super::state::Words;
use super::step::bits;
use super::{State, Step, Technique};

pub(super) fn find(state: &State) -> Option<Step> {
    state.houses().iter().rev().find_map(|house| {
        let places = state.places(house).into_iter().enumerate();
        let mut open = places.filter(|&(_, places)| places != 0);
        open.find_map(|(bit, places)| {
            let cells = Vec::from_iter(bits(places).map(|position| house.cells[position]));
            let losses = state.losses(state.seeing_all(&cells), 1 << bit)?;
            let premise = |words: &Words| words.must_have(house, 1 << bit, &cells);
            let step = state.elimination(Technique::LockedCandidates, &cells, losses, premise);
            Some(state.within([house], step))
        })
    })
}
