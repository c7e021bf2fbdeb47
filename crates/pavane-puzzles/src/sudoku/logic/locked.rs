//! Locked candidates: a cell cannot have a value if it sees all that value's places in a house.
//! In classic Sudoku this is *pointing* from a box along a line, and *claiming* the other way.

use super::board::bits;
use super::{Board, Step, Technique};

pub(super) fn find(board: &Board) -> Option<Step> {
    board.houses().iter().rev().find_map(|house| {
        let places = board.places(house).into_iter().enumerate();
        places
            .filter(|&(_, places)| places != 0)
            .find_map(|(bit, places)| {
                let cells = Vec::from_iter(bits(places).map(|position| house.cells[position]));
                let losses = board.losses(board.seeing_all(&cells), 1 << bit)?;
                Some(board.elimination(
                    Technique::LockedCandidates,
                    cells.clone(),
                    losses,
                    |words| {
                        format!(
                            "{} must have its {} in {}",
                            house.house,
                            words.values(1 << bit),
                            words.any_cell(&cells)
                        )
                    },
                ))
            })
    })
}
