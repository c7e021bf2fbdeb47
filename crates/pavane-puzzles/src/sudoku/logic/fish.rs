//! X-wing, swordfish and jellyfish: if in so many rows a value keeps to as many columns, those rows
//! supply it to those columns, and no other row can. Likewise with rows and columns exchanged.

use super::step::bits;
use super::subsets::tight;
use super::{State, Step, Technique};
use crate::input::joined;
use crate::sudoku::geometry::Group;

pub(super) fn find(state: &State, technique: Technique, count: u32) -> Option<Step> {
    let grids = state.sight.geometry.lines();
    let mut directions = grids.flat_map(|[rows, columns]| [(rows, columns), (columns, rows)]);
    directions.find_map(|(bases, covers)| {
        let places = Vec::from_iter(bases.iter().map(|line| state.places(line)));
        (0..bases.len()).find_map(|bit| {
            let own = Vec::from_iter(places.iter().map(|places| places[bit]));
            tight(&own, count, &|chosen, crossing| {
                let crossed =
                    |line: usize| bits(crossing).map(move |position| bases[line].cells[position]);
                let others = (0..bases.len()).filter(|line| chosen >> line & 1 == 0);
                let losses = state.losses(others.flat_map(crossed), 1 << bit)?;
                let has_value = |&cell: &usize| state.marks[cell] >> bit & 1 == 1;
                let cells = Vec::from_iter(bits(chosen).flat_map(crossed).filter(has_value));
                let names = |lines: &[Group], set| joined(bits(set).map(|n| lines[n].house), "and");
                let step = state.elimination(technique, &cells, losses, |words| {
                    let (bases, covers) = (names(bases, chosen), names(covers, crossing));
                    let value = words.values(1 << bit);
                    format!("{bases} have room for {value} only in {covers}")
                });
                Some(state.within(bits(chosen).map(|line| &bases[line]), step))
            })
        })
    })
}
