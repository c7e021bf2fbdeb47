//! A solution with some of its options given up.

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::cheapest::model::Costed;
use crate::matrix::{Entry, Lists, NO_COLOUR};

pub(super) struct Hole<'a> {
    pub problem: &'a Costed,
    /// The solution's options that hold each item.
    pub holders: Lists<u32>,
    /// By item, the weight of those that are kept; by option, whether it is.
    uses: Vec<i64>,
    pub is_kept: Vec<bool>,
    pub released: Vec<u32>,
}

impl<'a> Hole<'a> {
    pub fn new(problem: &'a Costed, solution: &[u32]) -> Self {
        let matrix = &problem.matrix;
        let entries = solution.iter().flat_map(|&option| {
            let entries = matrix.option(option).iter();
            entries.map(move |entry| (entry.item, option))
        });
        let holders = Lists::grouped(matrix.item_count(), entries);
        let mut is_kept = vec![false; matrix.option_count()];
        let mut uses = vec![0; matrix.item_count()];
        for &option in solution {
            is_kept[option as usize] = true;
            for entry in matrix.option(option) {
                uses[entry.item as usize] += i64::from(entry.weight());
            }
        }
        Self {
            problem,
            uses,
            holders,
            is_kept,
            released: Vec::new(),
        }
    }

    pub fn release(&mut self, option: u32) {
        if std::mem::take(&mut self.is_kept[option as usize]) {
            self.released.push(option);
            for entry in self.problem.matrix.option(option) {
                self.uses[entry.item as usize] -= i64::from(entry.weight());
            }
        }
    }

    /// Releases a holder of each item that is too full for an option, or that it could take over.
    pub fn make_room(&mut self, option: u32, random: &mut ChaCha8Rng) {
        for entry in self.problem.matrix.option(option) {
            let (low, high) = self.problem.matrix.role(entry.item).range();
            let (uses, weight) = (self.uses[entry.item as usize], i64::from(entry.weight()));
            if (uses + weight > high || (low..low + weight).contains(&uses))
                && let Some(&holder) = self.holders.get(entry.item).choose(random)
            {
                self.release(holder);
            }
        }
    }

    /// Whether an option may fit, and could be of use.
    pub fn admits(&self, option: u32) -> bool {
        let matrix = &self.problem.matrix;
        let uses = |entry: &Entry| self.uses[entry.item as usize];
        let fits = |entry: &Entry| {
            entry.colour() != NO_COLOUR
                || uses(entry) + i64::from(entry.weight()) <= matrix.role(entry.item).range().1
        };
        let is_needed = |entry: &Entry| uses(entry) < matrix.role(entry.item).range().0;
        let entries = matrix.option(option);
        !self.is_kept[option as usize]
            && entries.iter().all(fits)
            && (self.problem.costs[option as usize] < 0 || entries.iter().any(is_needed))
    }
}
