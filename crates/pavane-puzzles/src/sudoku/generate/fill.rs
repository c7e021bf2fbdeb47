//! Random full grids.

use itertools::iproduct;
use pavane::Stop;
use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Setup;
use crate::sudoku::{Shape, Solver};

/// The random exchanges for each cell, which leave no trace of the pattern that they start from.
const EXCHANGES: usize = 4;

pub(super) fn grid(
    setup: &Setup,
    solver: &mut Solver,
    random: &mut ChaCha8Rng,
) -> Result<Vec<u8>, Stop> {
    let shape = setup.empty.shape();
    if setup.empty.rules().is_classic() {
        return Ok(rearranged(&shuffled_pattern(shape, random), shape, random));
    }
    // Each random given that leaves a solution is kept, and moves the grid somewhere new.
    let mut candidates = setup.empty.candidates().to_vec();
    let first = solver.solve(&setup.empty).into_result()?;
    let mut grid = first.expect("the setup has checked that there is a grid");
    for _ in 0..shape.cell_count() / shape.size() {
        let mut trial = candidates.clone();
        trial[below(shape.cell_count(), random)] = 1 << below(shape.size(), random);
        let puzzle = setup.empty.with_other_candidates(trial.clone());
        if let Some(found) = solver.solve(&puzzle).into_result()? {
            (grid, candidates) = (found, trial);
        }
    }
    if solver.suits_search(&setup.empty) {
        return Ok(grid.values);
    }
    Ok(relabelled(grid.values().iter().copied(), shape, random))
}

/// Drawn as 32 bits, so that a seed means the same on every processor.
pub(super) fn below(bound: usize, random: &mut ChaCha8Rng) -> usize {
    random.random_range(0..bound as u32) as usize
}

/// A classic grid of any size without search, which is slow on large empty grids. Two rows of a
/// band can exchange their values in any set of columns where both hold the same values.
fn shuffled_pattern(shape: Shape, random: &mut ChaCha8Rng) -> Vec<u8> {
    let (size, tall, wide) = (shape.size(), shape.box_rows(), shape.box_columns());
    let pattern =
        |cell: usize| (cell / size % tall * wide + cell / size / tall + cell % size) % size;
    let mut values = Vec::from_iter((0..size * size).map(|cell| pattern(cell) as u8 + 1));
    for _ in 0..EXCHANGES * values.len() {
        let (band, across, along) = if random.random() {
            (tall, size, 1)
        } else {
            (wide, 1, size)
        };
        let one = below(size, random);
        let other = one - one % band + (one + 1 + below(band - 1, random)) % band;
        let mut place = Some(below(size, random));
        while let Some(own) = place {
            values.swap(one * across + own * along, other * across + own * along);
            let value = |place| values[one * across + place * along];
            place = (0..size).find(|&place| place != own && value(place) == value(own));
        }
        // So can two values, along a chain of cells that see each other. That moves between bands.
        let (cell, value) = (below(size * size, random), below(size, random) as u8 + 1);
        exchange_values(&mut values, shape, cell, value);
    }
    values
}

fn exchange_values(values: &mut [u8], shape: Shape, start: usize, other: u8) {
    let (own, size) = (values[start], shape.size());
    let houses = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        let square = row / shape.box_rows() * size + column / shape.box_columns();
        [row, column, square]
    };
    let rest =
        (0..values.len()).filter(|&cell| cell != start && [own, other].contains(&values[cell]));
    let mut rest = Vec::from_iter(rest.map(|cell| (cell, houses(cell))));
    let mut chain = vec![(start, houses(start))];
    while let Some((cell, houses)) = chain.pop() {
        values[cell] = own + other - values[cell];
        chain.extend(rest.extract_if(.., |(_, theirs)| {
            (0..3).any(|kind| theirs[kind] == houses[kind])
        }));
    }
}

/// A classic grid with its bands, its stacks, the lines in each and its values in a random order.
pub(super) fn rearranged(values: &[u8], shape: Shape, random: &mut ChaCha8Rng) -> Vec<u8> {
    let size = shape.size();
    let [rows, columns] = [shape.box_rows(), shape.box_columns()].map(|band| {
        let mut lines = Vec::from_iter(0..size);
        let mut bands = Vec::from_iter(lines.chunks_mut(band));
        bands.shuffle(random);
        bands.iter_mut().for_each(|band| band.shuffle(random));
        Vec::from_iter(bands.into_iter().flatten().map(|line| *line))
    });
    let cells = iproduct!(&rows, &columns).map(|(row, column)| values[row * size + column]);
    relabelled(cells, shape, random)
}

fn relabelled(values: impl Iterator<Item = u8>, shape: Shape, random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut labels = Vec::from_iter(1..=shape.size() as u8);
    labels.shuffle(random);
    values.map(|value| labels[usize::from(value) - 1]).collect()
}
