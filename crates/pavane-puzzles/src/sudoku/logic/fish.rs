//! X-wing, swordfish and jellyfish: if in so many rows a value keeps to as many columns, those rows
//! supply it to those columns, and no other row can. Likewise with rows and columns exchanged.

use super::board::bits;
use super::subsets::tight;
use super::{Board, Step, Technique};
use crate::input::listed;
use crate::sudoku::geometry::Group;

pub(super) fn find(board: &Board, technique: Technique, count: u32) -> Option<Step> {
    let grids = board.sight.geometry.lines();
    let mut directions = grids.flat_map(|[rows, columns]| [(rows, columns), (columns, rows)]);
    directions.find_map(|(bases, covers)| {
        let places = Vec::from_iter(bases.iter().map(|line| board.places(line)));
        (0..bases.len()).find_map(|bit| {
            let own = Vec::from_iter(places.iter().map(|places| places[bit]));
            tight(&own, count, &|chosen, crossing| {
                let crossed =
                    |line: usize| bits(crossing).map(move |position| bases[line].cells[position]);
                let others = (0..bases.len()).filter(|line| chosen >> line & 1 == 0);
                let losses = board.losses(others.flat_map(crossed), 1 << bit)?;
                let cells = bits(chosen)
                    .flat_map(crossed)
                    .filter(|&cell| board.marks[cell] >> bit & 1 == 1);
                let names = |lines: &[Group], set| listed(bits(set).map(|line| lines[line].house));
                Some(
                    board.elimination(technique, cells.collect(), losses, |words| {
                        format!(
                            "{} have room for {} only in {}",
                            names(bases, chosen),
                            words.values(1 << bit),
                            names(covers, crossing)
                        )
                    }),
                )
            })
        })
    })
}
