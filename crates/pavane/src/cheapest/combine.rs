//! The cheapest ways to pick one solution of each independent component.
//!
//! A combination is described by the components in which it departs from the cheapest solution.
//! With the components in order of what a first departure costs, each combination has at most three
//! successors, none cheaper than itself, and every combination is the successor of just one. So the
//! work for each does not depend on the number of components, apart from writing it out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::best::Priced;

/// A combination, by its last departure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Departure {
    /// What the whole combination costs beyond the cheapest.
    extra: i128,
    component: usize,
    /// Which of that component's solutions it has, from 1.
    rank: usize,
    /// The combination that has the other departures.
    earlier: Option<usize>,
}

/// The unions of one solution from each of some lists, cheapest first.
pub(crate) struct Unions {
    lists: Vec<Vec<Priced>>,
    /// The combinations so far, apart from the cheapest.
    chosen: Vec<Departure>,
    waiting: BinaryHeap<Reverse<Departure>>,
    has_begun: bool,
}

impl Unions {
    /// Each list is cheapest first.
    pub fn new(mut lists: Vec<Vec<Priced>>) -> Self {
        lists.sort_by_cached_key(|list| extra(list, 1).unwrap_or(i128::MAX));
        Self {
            lists,
            chosen: Vec::new(),
            waiting: BinaryHeap::new(),
            has_begun: false,
        }
    }

    /// How many option numbers the lists hold.
    pub fn entry_count(&self) -> usize {
        self.lists
            .iter()
            .flatten()
            .map(|(_, options)| options.len())
            .sum()
    }

    fn depart(&mut self, component: usize, rank: usize, earlier: Option<usize>) {
        if let Some(own) = self.lists.get(component).and_then(|list| extra(list, rank)) {
            let extra = own + earlier.map_or(0, |at| self.chosen[at].extra);
            self.waiting.push(Reverse(Departure {
                extra,
                component,
                rank,
                earlier,
            }));
        }
    }
}

impl Iterator for Unions {
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        if self.lists.iter().any(Vec::is_empty) {
            return None;
        } else if std::mem::replace(&mut self.has_begun, true) {
            let Reverse(next) = self.waiting.pop()?;
            self.chosen.push(next);
            self.depart(next.component, next.rank + 1, next.earlier);
            self.depart(next.component + 1, 1, Some(self.chosen.len() - 1));
            if next.rank == 1 {
                self.depart(next.component + 1, 1, next.earlier);
            }
        } else {
            self.depart(0, 1, None);
        }
        let mut ranks = vec![0; self.lists.len()];
        let earlier = |departure: &&Departure| Some(&self.chosen[departure.earlier?]);
        for departure in std::iter::successors(self.chosen.last(), earlier) {
            ranks[departure.component] = departure.rank;
        }
        let solutions = self
            .lists
            .iter()
            .zip(ranks)
            .map(|(list, rank)| &list[rank].1);
        Some(solutions.flatten().copied().collect())
    }
}

/// What the solution at some rank costs beyond the first.
fn extra(list: &[Priced], rank: usize) -> Option<i128> {
    Some(list.get(rank)?.0 - list[0].0)
}
