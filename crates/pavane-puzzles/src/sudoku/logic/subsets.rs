//! Naked and hidden pairs, triples and quads: so many cells of a house that share so many values.

use super::board::bits;
use super::{Board, Step, Technique};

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
        (chosen, union): (u64, u64),
        accept: &impl Fn(u64, u64) -> Option<T>,
    ) -> Option<T> {
        if chosen.count_ones() == count {
            return accept(chosen, union);
        }
        let later = sets
            .iter()
            .enumerate()
            .skip((u64::BITS - chosen.leading_zeros()) as usize);
        later
            .filter(|&(_, &set)| set != 0 && (union | set).count_ones() <= count)
            .find_map(|(index, set)| {
                extend(sets, count, (chosen | 1 << index, union | set), accept)
            })
    }
    extend(sets, count, (0, 0), accept)
}

/// The cells use those values up, so the rest of the house loses them.
pub(super) fn naked(board: &Board, technique: Technique, count: u32) -> Option<Step> {
    board.houses().iter().find_map(|house| {
        let marks = Vec::from_iter(house.cells.iter().map(|&cell| board.marks[cell]));
        tight(&marks, count, &|positions, marks| {
            let cells = Vec::from_iter(bits(positions).map(|position| house.cells[position]));
            let losses = board.losses(board.seeing_all(&cells), marks)?;
            Some(
                board.elimination(technique, cells.clone(), losses, |words| {
                    format!(
                        "in {}, {} must hold {} between them",
                        house.house,
                        words.cells(&cells),
                        words.values(marks)
                    )
                }),
            )
        })
    })
}

/// The values use those cells up, so the cells lose every other value.
pub(super) fn hidden(board: &Board, technique: Technique, count: u32) -> Option<Step> {
    board.houses().iter().find_map(|house| {
        tight(&board.places(house), count, &|marks, positions| {
            let cells = Vec::from_iter(bits(positions).map(|position| house.cells[position]));
            let losses = board.losses(cells.iter().copied(), !marks)?;
            Some(
                board.elimination(technique, cells.clone(), losses, |words| {
                    format!(
                        "{} has room for {} only in {}",
                        house.house,
                        words.values(marks),
                        words.cells(&cells)
                    )
                }),
            )
        })
    })
}
