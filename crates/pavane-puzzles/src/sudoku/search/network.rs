//! All the relations of a puzzle, arranged for narrowing until none can narrow more.

use std::collections::BTreeMap;

use super::implied::{self, Equation};
use crate::sudoku::constraint::clues;
use crate::sudoku::geometry::Geometry;
use crate::sudoku::relation::{Broken, Marks, Onlookers, Relation, Sets, Sum, is_fixed};
use crate::sudoku::{Rules, Shape, killer};

/// A sum of different values is narrowed by its sets of values if it has no more than this.
const MOST_SETS: usize = 64;

pub struct Network {
    /// The cheapest first.
    pub relations: Vec<Relation>,
    costs: Vec<u64>,
    /// For each cell, those that must differ from it.
    peers: Vec<Vec<usize>>,
    /// For each cell, a row of bits for the relations that have it.
    watchers: Vec<u64>,
    /// The words in such a row.
    words: usize,
}

/// What must hold in a grid.
#[derive(Clone, Default)]
pub struct Facts {
    /// Cells whose values differ. Houses of one kind are listed together.
    pub groups: Vec<Vec<usize>>,
    /// Such cells with their sum.
    pub cages: Vec<(Vec<usize>, usize)>,
    pub relations: Vec<Relation>,
}

impl Facts {
    pub fn of(shape: Shape, rules: &Rules) -> Self {
        let (geometry, mut facts) = (Geometry::new(shape, rules), Self::default());
        let groups = geometry.houses.iter().chain(&geometry.partial);
        facts.groups.extend(groups.map(|group| group.cells.clone()));
        for cage in &rules.cages {
            facts.extend(&Self::of_group(&cage.cells, cage.sum));
        }
        let clues = clues(&geometry, rules).into_iter();
        facts
            .relations
            .extend(clues.flat_map(|clue| clue.relations));
        facts
    }

    /// That some cells differ, and have any sum.
    pub fn of_group(cells: &[usize], sum: Option<usize>) -> Self {
        let mut facts = Self::default();
        match sum {
            Some(sum) => facts.cages.push((cells.to_vec(), sum)),
            None => facts.groups.push(cells.to_vec()),
        }
        facts
    }

    pub fn of_relations(relations: Vec<Relation>) -> Self {
        Self {
            relations,
            ..Self::default()
        }
    }

    pub fn extend(&mut self, other: &Self) {
        self.groups.extend_from_slice(&other.groups);
        self.cages.extend_from_slice(&other.cages);
        self.relations.extend_from_slice(&other.relations);
    }
}

impl Network {
    /// About how long it took to make.
    pub fn building_ticks(&self) -> u64 {
        (self.peers.len() * (self.peers.len() + 100 * self.relations.len())) as u64
    }

    /// For each cell, a guess at its share of the failures: small relations break soonest.
    pub fn first_weights(&self) -> Vec<f64> {
        let mut weights = vec![f64::MIN_POSITIVE.sqrt(); self.peers.len()];
        for cells in self.relations.iter().map(Relation::cells) {
            let share = 1.0 / (cells.len() * cells.len()) as f64;
            cells.iter().for_each(|&cell| weights[cell] += share);
        }
        weights
    }

    pub fn new(facts: &Facts, shape: Shape) -> Self {
        let (size, cells) = (shape.size(), shape.cell_count());
        let mut differ = vec![false; cells * cells];
        let in_sets = facts
            .relations
            .iter()
            .filter(|own| matches!(own, Relation::Sets(_)));
        let caged = facts.cages.iter().map(|(cells, _)| &cells[..]);
        let groups = facts.groups.iter().map(Vec::as_slice);
        for group in groups
            .clone()
            .chain(caged)
            .chain(in_sets.map(Relation::cells))
        {
            for &one in group {
                group
                    .iter()
                    .for_each(|&other| differ[one * cells + other] = one != other);
            }
        }
        let differ = |one: usize, other: usize| differ[one * cells + other];

        let houses = Vec::from_iter(groups.filter(|group| group.len() == size));
        let whole =
            |house: &&[usize]| Relation::sets(house.to_vec(), vec![u64::MAX >> (64 - size)]);
        let mut relations = Vec::from_iter(houses.iter().map(whole));
        let cage = |(cells, sum): &(Vec<usize>, usize)| {
            (cells.iter().map(|&cell| (cell, 1)).collect(), *sum as i64)
        };
        let mut equations: Vec<Equation> = facts.cages.iter().map(cage).collect();
        for relation in &facts.relations {
            match relation {
                Relation::Sum(sum) => equations.push((sum.terms().collect(), sum.total)),
                other => relations.push(other.clone()),
            }
        }
        equations.extend(implied::equations(&houses, &equations, size, cells));
        for (terms, total) in equations {
            let sum = Sum::grouped(&terms, total, &differ);
            let sets = sum
                .as_cage()
                .map(|own| killer::sets(sum.cells.len(), size, own));
            relations.push(match sets.filter(|sets| sets.len() <= MOST_SETS) {
                Some(sets) => Relation::sets(sum.cells, sets),
                None => Relation::Sum(sum),
            });
        }
        for relation in &mut relations {
            if let Relation::Sets(sets) = relation {
                sets.onlookers = onlookers(sets, cells, &differ);
            }
        }
        relations.sort_by_key(Relation::cost);

        let words = relations.len().div_ceil(64);
        let mut watchers = vec![0; cells * words];
        for (index, relation) in relations.iter().enumerate() {
            for cell in relation.cells() {
                watchers[cell * words + index / 64] |= 1 << (index % 64);
            }
        }
        let peers_of = |cell| Vec::from_iter((0..cells).filter(|&other| differ(cell, other)));
        Self {
            costs: relations.iter().map(Relation::cost).collect(),
            relations,
            peers: (0..cells).map(peers_of).collect(),
            watchers,
            words,
        }
    }

    /// A row of bits with every relation waiting.
    pub fn all_waiting(&self) -> Vec<u64> {
        let count = |word: usize| (self.relations.len() - 64 * word).min(64);
        (0..self.words)
            .map(|word| u64::MAX >> (64 - count(word)))
            .collect()
    }

    /// Follows up every change. On failure it gives the relation that broke, unless two peers did.
    pub fn settle(
        &self,
        marks: &mut Marks,
        waiting: &mut [u64],
        ticks: &mut u64,
    ) -> Result<(), Option<usize>> {
        let mut from = 0;
        loop {
            while let Some(cell) = marks.changed.pop() {
                let watchers = &self.watchers[cell * self.words..][..self.words];
                waiting
                    .iter_mut()
                    .zip(watchers)
                    .for_each(|(own, more)| *own |= more);
                let value = marks.of[cell];
                if is_fixed(value) {
                    *ticks += self.peers[cell].len() as u64;
                    for &peer in &self.peers[cell] {
                        marks.keep(peer, !value).map_err(|Broken| None)?;
                    }
                }
            }
            let next = |from: usize| {
                let first = waiting.get(from / 64)? & u64::MAX << (from % 64);
                if first != 0 {
                    return Some(from / 64 * 64 + first.trailing_zeros() as usize);
                }
                let word = (from / 64 + 1..self.words).find(|&word| waiting[word] != 0)?;
                Some(word * 64 + waiting[word].trailing_zeros() as usize)
            };
            let Some(index) = next(from).or_else(|| next(0)) else {
                return Ok(());
            };
            from = index + 1;
            waiting[index / 64] &= !(1 << (index % 64));
            *ticks += self.costs[index];
            self.relations[index]
                .narrow(marks)
                .map_err(|Broken| Some(index))?;
        }
    }
}

fn onlookers(sets: &Sets, cells: usize, differ: &dyn Fn(usize, usize) -> bool) -> Vec<Onlookers> {
    let mut by_sight = BTreeMap::<u64, Vec<usize>>::new();
    for cell in (0..cells).filter(|cell| !sets.cells.contains(cell)) {
        let places = (0..sets.cells.len()).filter(|&place| differ(cell, sets.cells[place]));
        let seen = places.fold(0u64, |all, place| all | 1 << place);
        if seen.count_ones() > 1 {
            by_sight.entry(!seen).or_default().push(cell);
        }
    }
    by_sight
        .into_iter()
        .map(|(unseen, cells)| Onlookers { unseen, cells })
        .collect()
}
