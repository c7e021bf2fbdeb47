//! Random drafts: a few givens and constraints, mostly drawn from one hidden grid.

use itertools::{Itertools, iproduct};
use pavane_puzzles::sudoku::{Constraint, ConstraintKind as Kind, Puzzle, Shape};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::definitions::{Full, Position, completions};

pub struct Drafter {
    pub shape: Shape,
    pub hidden: Vec<u8>,
    /// The hidden grid with its values rotated.
    others: Vec<Vec<u8>>,
    pub random: ChaCha8Rng,
}

impl Drafter {
    pub fn new(shape: Shape, mut random: ChaCha8Rng) -> Self {
        let (size, tall, wide) = (shape.size(), shape.box_rows(), shape.box_columns());
        let mut labels = Vec::from_iter(1..=size as u8);
        labels.shuffle(&mut random);
        let pattern = |(row, column)| labels[(row % tall * wide + row / tall + column) % size];
        let hidden = iproduct!(0..size, 0..size).map(pattern).collect();
        let mut drafter = Self {
            shape,
            hidden,
            others: Vec::new(),
            random,
        };
        let others = completions(shape, true, &drafter.givens(size * size / 2));
        drafter.hidden = others.choose(&mut drafter.random).unwrap().clone();
        let rotated = |by| {
            drafter
                .hidden
                .iter()
                .map(|own| (own + by) % size as u8 + 1)
                .collect()
        };
        drafter.others = (0..size as u8).map(rotated).collect();
        drafter
    }

    pub fn givens(&mut self, count: usize) -> Vec<u8> {
        let mut givens = vec![0; self.hidden.len()];
        for cell in rand::seq::index::sample(&mut self.random, givens.len(), count) {
            givens[cell] = self.hidden[cell];
        }
        givens
    }

    /// One that fits the grid, and nearly always one that the hidden grid keeps.
    pub fn constraint(&mut self, kind: Kind) -> Constraint {
        let empty = Puzzle::new(self.shape, &vec![0; self.hidden.len()]).unwrap();
        let mut tries = if self.random.random_bool(0.85) {
            300
        } else {
            0
        };
        loop {
            let Some(own) = self.attempt(kind) else {
                continue;
            };
            let (shape, values, all) = (self.shape, &self.hidden[..], [own]);
            if empty.clone().with_constraints(all.clone()).is_ok() {
                // One that every grid keeps, as a region sum in one box, would test nothing.
                let keeps = |values| Full { shape, values }.keeps(&all[0], &all);
                if tries == 0 || keeps(values) && !self.others.iter().all(|own| keeps(own)) {
                    return all[0].clone();
                }
                tries -= 1;
            }
        }
    }

    fn attempt(&mut self, kind: Kind) -> Option<Constraint> {
        let size = self.shape.size();
        let (line, length) = (
            self.random.random_range(0..size),
            self.random.random_range(2..=size.min(6)),
        );
        let mut parts = match kind {
            Kind::Sandwich | Kind::XSum | Kind::Skyscraper => {
                vec![(0..size).map(|n| (line, n)).collect()]
            }
            Kind::LittleKiller => vec![(0..=line).map(|n| (n, line - n)).collect()],
            Kind::Quadruple => vec![iproduct!(line..line + 2, length - 2..length).collect()],
            Kind::WhiteDot | Kind::BlackDot | Kind::X | Kind::V => vec![self.walk(2)],
            Kind::Odd | Kind::Even | Kind::Minimum | Kind::Maximum => vec![self.walk(length / 2)],
            Kind::RowIndexer | Kind::ColumnIndexer => vec![self.walk(length / 2)],
            Kind::Clone => vec![self.walk(length / 2), self.walk(length / 2)],
            Kind::Arrow => {
                let (mut circle, digits) = (self.walk(length + 1), self.random.random_range(1..=2));
                let shaft = circle.split_off(digits);
                vec![circle, shaft]
            }
            Kind::RegionSum => vec![self.walk(length + 2)],
            _ => vec![self.walk(length)],
        };
        let [turns, mirrors] = self.random.random::<[bool; 2]>();
        for (row, column) in parts.iter_mut().flatten() {
            *column = if mirrors {
                (size - 1).checked_sub(*column)?
            } else {
                *column
            };
            (*row, *column) = if turns {
                (*column, *row)
            } else {
                (*row, *column)
            };
        }
        let (shape, values) = (self.shape, &self.hidden[..]);
        let random = &mut self.random;
        let numbers = match kind {
            Kind::Cage if random.random_bool(0.2) => vec![],
            Kind::Whisper | Kind::WhiteDot | Kind::BlackDot if random.random_bool(0.3) => {
                vec![random.random_range(1..4)]
            }
            Kind::Quadruple => (0..random.random_range(1..=4))
                .map(|_| random.random_range(1..=size))
                .collect(),
            _ => {
                let number = Full { shape, values }.number(kind, &parts[0]);
                number
                    .map(|own| own + usize::from(random.random_bool(0.3)))
                    .into_iter()
                    .collect()
            }
        };
        Constraint::new(
            kind,
            &numbers,
            &parts.iter().map(Vec::as_slice).collect_vec(),
        )
        .ok()
    }

    /// Cells that each touch the next. Now and then it comes back to one.
    fn walk(&mut self, length: usize) -> Vec<Position> {
        let (size, random) = (self.shape.size(), &mut self.random);
        let mut cells = vec![(random.random_range(0..size), random.random_range(0..size))];
        while cells.len() < length {
            let (row, column) = cells[cells.len() - 1];
            let mut near =
                |line: usize| random.random_range(line.saturating_sub(1)..(line + 2).min(size));
            let next = (near(row), near(column));
            if next != (row, column) && (!cells.contains(&next) || random.random_bool(0.2)) {
                cells.push(next);
            }
        }
        cells
    }
}
