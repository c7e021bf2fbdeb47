//! Wings: a few cells of which one must hold some value, so a cell that sees them all cannot.

use itertools::Itertools;

use super::state::Words;
use super::step::bits;
use super::{State, Step, Technique};

/// A pivot that sees the cells {x, z} and {y, z}. In an XY-wing it is {x, y}, and in an XYZ-wing
/// {x, y, z}, so that it may hold z itself.
pub(super) fn pivoted(state: &State, technique: Technique, candidates: u32) -> Option<Step> {
    let marks = &state.marks;
    state.cells_with(candidates).find_map(|pivot| {
        let peers = state.sight.peers[pivot].iter().copied();
        let pairs = Vec::from_iter(peers.filter(|&peer| marks[peer].count_ones() == 2));
        let mut wings = (0..pairs.len()).flat_map(|n| (0..n).map(move |m| (m, n)));
        wings.find_map(|(m, n)| {
            let (one, other) = (pairs[m], pairs[n]);
            let (shared, apart) = (marks[one] & marks[other], marks[one] ^ marks[other]);
            (shared.is_power_of_two() && marks[pivot] & !shared == apart).then_some(())?;
            let holders = &[one, other, pivot][..candidates as usize];
            let losses = state.losses(state.seeing_all(holders), shared)?;
            let cells = [pivot, one, other];
            Some(state.elimination(technique, &cells, losses, |words| {
                let (name, cases) = (words.cells(&[pivot]), words.any_value(marks[pivot]));
                let (holders, shared) = (words.cells(holders), words.values(shared));
                format!("whether {name} is {cases}, one of {holders} is {shared}")
            }))
        })
    })
}

/// A W-wing: two cells {x, z} that cannot both be x, since that would leave a house without it.
pub(super) fn linked(state: &State) -> Option<Step> {
    let pairs = &Vec::from_iter(state.cells_with(2));
    let earlier = |n: usize| pairs[..n].iter().map(move |&one| [one, pairs[n]]);
    let twins = (0..pairs.len()).flat_map(earlier);
    let twins = twins.filter(|&[one, other]| state.marks[one] == state.marks[other]);
    let mut cases =
        twins.flat_map(|twins| bits(state.marks[twins[0]]).map(move |bit| (twins, 1 << bit)));
    cases.find_map(|(twins, link): (_, u64)| {
        let shared = state.marks[twins[0]] & !link;
        let losses = state.losses(state.seeing_all(&twins), shared)?;
        let is_seen = |&cell: &usize| twins.iter().any(|&twin| state.sight.sees(twin, cell));
        let is_end = |cell: &usize| is_seen(cell) && !twins.contains(cell);
        let has_link = |&&cell: &&usize| state.marks[cell] & link != 0;
        state.houses().iter().find_map(|house| {
            let places = house.cells.iter().filter(has_link);
            let ends: [usize; 2] = places.copied().collect_array()?;
            ends.iter().all(is_end).then_some(())?;
            let premise = |words: &Words| {
                let (twins, house) = (words.cells(&twins), house.house);
                let (link, shared) = (words.values(link), words.values(shared));
                let dilemma = format!("cannot both be {link}, or {house} would have no {link}");
                format!("{twins} {dilemma}; one of them is {shared}")
            };
            let cells = [twins, ends].concat();
            let step = state.elimination(Technique::WWing, &cells, losses.clone(), premise);
            Some(state.within([house], step))
        })
    })
}
