//! Wings: a few cells of which one must hold some value, so a cell that sees them all cannot.

use super::board::bits;
use super::{Board, Step, Technique};

/// A pivot that sees the cells {x, z} and {y, z}. In an XY-wing it is {x, y}, and in an XYZ-wing
/// {x, y, z}, so that it may hold z itself.
pub(super) fn pivoted(board: &Board, technique: Technique, candidates: u32) -> Option<Step> {
    let marks = &board.marks;
    board.cells_with(candidates).find_map(|pivot| {
        let peers = board.sight.peers[pivot].iter().copied();
        let pairs = Vec::from_iter(peers.filter(|&peer| marks[peer].count_ones() == 2));
        let mut wings = (0..pairs.len()).flat_map(|n| (0..n).map(move |m| (m, n)));
        wings.find_map(|(m, n)| {
            let (one, other) = (pairs[m], pairs[n]);
            let (shared, apart) = (marks[one] & marks[other], marks[one] ^ marks[other]);
            (shared.is_power_of_two() && marks[pivot] & !shared == apart).then_some(())?;
            let holders = &[one, other, pivot][..candidates as usize];
            let losses = board.losses(board.seeing_all(holders), shared)?;
            Some(
                board.elimination(technique, vec![pivot, one, other], losses, |words| {
                    format!(
                        "whether {} is {}, one of {} is {}",
                        words.cells(&[pivot]),
                        words.any_value(marks[pivot]),
                        words.cells(holders),
                        words.values(shared)
                    )
                }),
            )
        })
    })
}

/// A W-wing: two cells {x, z} that cannot both be x, since that would leave a house without it.
pub(super) fn linked(board: &Board) -> Option<Step> {
    let pairs = Vec::from_iter(board.cells_with(2));
    let twins = pairs
        .iter()
        .enumerate()
        .flat_map(|(n, &other)| pairs[..n].iter().map(move |&one| [one, other]));
    let twins = twins.filter(|&[one, other]| board.marks[one] == board.marks[other]);
    let mut cases =
        twins.flat_map(|twins| bits(board.marks[twins[0]]).map(move |bit| (twins, 1 << bit)));
    cases.find_map(|(twins, link): (_, u64)| {
        let shared = board.marks[twins[0]] & !link;
        let losses = board.losses(board.seeing_all(&twins), shared)?;
        let is_seen = |&cell: &usize| twins.iter().any(|&twin| board.sight.sees(twin, cell));
        board.houses().iter().find_map(|house| {
            let places = house
                .cells
                .iter()
                .copied()
                .filter(|&cell| board.marks[cell] & link != 0);
            let places = Some(Vec::from_iter(places)).filter(|places| places.len() == 2)?;
            places
                .iter()
                .all(|cell| is_seen(cell) && !twins.contains(cell))
                .then_some(())?;
            let cells = [&twins[..], &places].concat();
            Some(
                board.elimination(Technique::WWing, cells, losses.clone(), |words| {
                    format!(
                        "{} cannot both be {link}, or {} would have no {link}; one of them is {}",
                        words.cells(&twins),
                        house.house,
                        words.values(shared),
                        link = words.values(link)
                    )
                }),
            )
        })
    })
}
