//! The regions of a jigsaw. Most random layouts have no solution, and are slow to show it. So they
//! start as the boxes, and two regions trade a cell each whenever a short search can mend the grid.

use pavane::Stop;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Setup;
use super::fill::below;
use crate::sudoku::search::{Event, Facts, Network, Search};
use crate::sudoku::shape::SIDES;
use crate::sudoku::{Grid, Puzzle, Shape};

/// The trades that are drawn for each cell. About one in ten is made, after which no region is
/// recognisable as a box.
const TRIES_PER_CELL: usize = 12;

/// The most ticks for each cell that mending the grid may take.
const TICKS_PER_CELL: u64 = 2_000;

/// The boxes of a shape, which for a prime size are its rows.
pub(super) fn first(shape: Shape) -> Vec<Vec<usize>> {
    let label = |cell| shape.box_of(cell);
    listed(&Vec::from_iter((0..shape.cell_count()).map(label)))
}

/// An empty jigsaw, and a solution of it. `grid` is one for the [`first`] regions.
pub(super) fn jigsaw(
    setup: &Setup,
    mut grid: Vec<u8>,
    random: &mut ChaCha8Rng,
) -> Result<(Puzzle, Vec<u8>), Stop> {
    let (shape, mut rules) = (setup.empty.shape(), setup.empty.rules().clone());
    let mut labels = vec![0; grid.len()];
    for (label, region) in rules.regions.iter().enumerate() {
        region.iter().for_each(|&cell| labels[cell] = label);
    }
    for _ in 0..TRIES_PER_CELL * grid.len() {
        let Some(trial) = traded(&labels, shape, random) else {
            continue;
        };
        setup.settings.check()?;
        let before = std::mem::replace(&mut rules.regions, listed(&trial));
        let network = Network::new(&Facts::of(shape, &rules), shape);
        let mut search = Search::new(&network, setup.empty.candidates());
        search.preferred = grid.iter().map(|&value| shape.marks_of(value)).collect();
        if search.run(TICKS_PER_CELL * grid.len() as u64) == Event::Solution {
            (grid, labels) = (Grid::from_marks(shape, search.marks()).values, trial);
        } else {
            rules.regions = before;
        }
    }
    let empty = Puzzle::empty(shape).with_rules(rules);
    Ok((empty.expect("the regions are of this grid"), grid))
}

/// The regions after a random trade between neighbours, if both are then still in one piece.
fn traded(labels: &[usize], shape: Shape, random: &mut ChaCha8Rng) -> Option<Vec<usize>> {
    let given = below(labels.len(), random);
    let beside = shape.neighbour(given, SIDES[below(SIDES.len(), random)])?;
    let (own, other) = (labels[given], labels[beside]);
    let touches = |cell| {
        shape
            .beside(cell)
            .any(|next| next != given && labels[next] == own)
    };
    let offers = (0..labels.len()).filter(|&cell| own != other && labels[cell] == other);
    let taken = *Vec::from_iter(offers.filter(|&cell| touches(cell))).choose(random)?;
    let mut labels = labels.to_vec();
    labels.swap(given, taken);
    let is_whole = |start: usize| {
        let mut reached = vec![start];
        for at in 0..shape.size() {
            let cell = *reached.get(at)?;
            let is_new = |next: &usize| labels[*next] == labels[start] && !reached.contains(next);
            reached.extend(Vec::from_iter(shape.beside(cell).filter(is_new)));
        }
        Some(())
    };
    is_whole(given).and(is_whole(taken)).map(|()| labels)
}

/// The cells of each region, in the order of their first ones.
fn listed(labels: &[usize]) -> Vec<Vec<usize>> {
    let mut regions = vec![Vec::new(); labels.len().isqrt()];
    labels
        .iter()
        .enumerate()
        .for_each(|(cell, &label)| regions[label].push(cell));
    regions.sort_unstable();
    regions
}
