//! A search on the candidates of the cells, for puzzles with cages or other relations.
//!
//! The exact cover model of a sum has an option for each set of values or partial sum, and each is
//! struck out on its own. Here a relation strikes them out a word at a time.
//!
//! Each guess is of one value for one cell; if that fails, the value is struck out. The cell is the
//! one that has been in most failures for its number of candidates (Boussemart and others, ECAI 2004).

mod facts;
mod network;

use super::relation::{Marks, bits, is_fixed};
pub(super) use facts::Facts;
pub(super) use network::Network;

/// The search starts again after this many failures, with what it has learnt of the cells.
const FIRST_RESTART: u64 = 50;

/// Each run is this many times as long as the last, so that in a proof all but the last cost little.
const RESTART_GROWTH: f64 = 8.0;

/// The same where solutions are expected. One is then likelier after a new start than after a long run.
const RESTART_GROWTH_FOR_SOLUTIONS: f64 = 1.5;

/// Where a proof is expected, a run that has had this many failures is worth too much to give up.
const LAST_RESTART: u64 = 5000;

/// Where a proof is expected, a cell is chosen as if it had so many more candidates. That favours
/// cells that fail often over those with only two values, and keeps the search in one part of the grid.
const ADDED_CANDIDATES: u32 = 2;

/// What a start keeps of the weights from the last, whose candidates were others.
const KEPT_WEIGHT: f64 = 0.01;

/// A short search takes this many ticks for each cell: about a hundred guesses. That keeps large
/// puzzles quick to make, and leaves out those that no person could solve.
const SHORT_TICKS_PER_CELL: u64 = 20_000;

/// Why a search has handed back control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// Each cell has one candidate, and they are a solution that has not been met before.
    Solution,
    /// There are no more solutions.
    End,
    /// The ticks have run out. It can go on.
    Pause,
}

pub(super) struct Search<'a> {
    network: &'a Network,
    marks: Marks,
    /// A bit for each relation that may be able to narrow.
    waiting: Vec<u64>,
    /// Each guess, as a cell and the bit of a value.
    guesses: Vec<(usize, u64)>,
    /// The candidates before each guess, end to end.
    saved: Vec<u64>,
    /// Whether nothing more is to be found under the guesses.
    is_exhausted: bool,
    /// For each cell, its share of the failures.
    weights: Vec<f64>,
    failures: u64,
    /// `None` after the last, and once there has been a solution, which a restart would meet again.
    next_restart: Option<u64>,
    /// For each cell, the values to guess first.
    pub preferred: Vec<u64>,
    /// Whether solutions are expected. The search then restarts often, and guesses values at random.
    pub expects_solutions: bool,
    pub ticks: u64,
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network, candidates: &[u64]) -> Self {
        let mut search = Self {
            network,
            marks: Marks::default(),
            waiting: Vec::new(),
            guesses: Vec::new(),
            saved: Vec::new(),
            is_exhausted: false,
            weights: vec![0.0; candidates.len()],
            failures: 0,
            next_restart: None,
            preferred: vec![u64::MAX; candidates.len()],
            expects_solutions: false,
            ticks: 0,
        };
        search.start(candidates);
        search
    }

    /// Begins anew, on other candidates.
    pub fn start(&mut self, candidates: &[u64]) {
        self.marks.of = candidates.to_vec();
        self.marks.changed = (0..candidates.len()).collect();
        self.waiting = self.network.all_waiting();
        for (weight, first) in self.weights.iter_mut().zip(&self.network.first_weights) {
            *weight = KEPT_WEIGHT * *weight + first;
        }
        self.guesses.clear();
        self.saved.clear();
        self.is_exhausted = candidates.contains(&0);
        (self.failures, self.next_restart) = (0, Some(FIRST_RESTART));
    }

    pub fn marks(&self) -> &[u64] {
        &self.marks.of
    }

    /// Goes on until something happens, or until it has used so many ticks in all.
    pub fn run(&mut self, until: u64) -> Event {
        loop {
            if self.is_exhausted && !self.go_back() {
                return Event::End;
            }
            let (marks, waiting) = (&mut self.marks, &mut self.waiting);
            if let Err(relation) = self.network.settle(marks, waiting, &mut self.ticks) {
                self.fail(relation);
            } else if let Some(cell) = self.choose() {
                self.guess(cell);
            } else {
                (self.is_exhausted, self.next_restart) = (true, None);
                return Event::Solution;
            }
            if self.ticks >= until && !(self.is_exhausted && self.guesses.is_empty()) {
                return Event::Pause;
            }
        }
    }

    /// Whether a short search from the start shows that there is just one solution.
    pub fn is_soon_unique(&mut self) -> bool {
        let until = self.ticks + SHORT_TICKS_PER_CELL * self.preferred.len() as u64;
        self.run(until) == Event::Solution && self.run(until) == Event::End
    }

    fn choose(&mut self) -> Option<usize> {
        let added = if self.expects_solutions {
            0
        } else {
            ADDED_CANDIDATES
        };
        let (mut best, mut best_score) = (None, 0.0);
        for (cell, (&marks, weight)) in self.marks.of.iter().zip(&self.weights).enumerate() {
            if !is_fixed(marks) {
                let score = weight / f64::from(marks.count_ones() + added);
                if score > best_score {
                    (best, best_score) = (Some(cell), score);
                }
            }
        }
        self.ticks += 2 * self.weights.len() as u64;
        best
    }

    fn guess(&mut self, cell: usize) {
        let marks = self.marks.of[cell];
        let values = Some(marks & self.preferred[cell]).filter(|&own| own != 0);
        let values = values.unwrap_or(marks);
        // The ticks are as good as random here, and the same on every run.
        let skipped = if self.expects_solutions {
            self.ticks / 2 % u64::from(values.count_ones())
        } else {
            0
        };
        let value = 1 << bits(values).nth(skipped as usize).unwrap_or_default();
        self.saved.extend_from_slice(&self.marks.of);
        self.guesses.push((cell, value));
        self.set(cell, value);
    }

    fn set(&mut self, cell: usize, marks: u64) {
        self.marks.of[cell] = marks;
        self.marks.changed.push(cell);
    }

    /// Shares the blame among the cells of the relation that broke which were open at the last guess.
    fn fail(&mut self, relation: Option<usize>) {
        let cells = relation.map_or(&[][..], |own| self.network.relations[own].cells());
        let before = &self.saved[self.saved.len().saturating_sub(self.weights.len())..];
        let was_open = |&&cell: &&usize| before.get(cell).is_some_and(|&own| !is_fixed(own));
        let share = 1.0 / cells.iter().filter(was_open).count() as f64;
        cells
            .iter()
            .filter(was_open)
            .for_each(|&cell| self.weights[cell] += share);
        self.failures += 1;
        self.is_exhausted = true;
    }

    /// Strikes out the last guess, or takes back every guess if it is time to restart. It says
    /// whether there was any.
    fn go_back(&mut self) -> bool {
        let is_due = self.next_restart.is_some_and(|due| self.failures >= due);
        let restarts = is_due && self.guesses.len() > 1;
        let count = self.marks.of.len();
        if restarts {
            let growth = if self.expects_solutions {
                RESTART_GROWTH_FOR_SOLUTIONS
            } else {
                RESTART_GROWTH
            };
            let next = FIRST_RESTART + (growth * self.failures as f64) as u64;
            self.next_restart = (self.expects_solutions || next <= LAST_RESTART).then_some(next);
            self.guesses.truncate(1);
        }
        let Some((cell, value)) = self.guesses.pop() else {
            return false;
        };
        let start = self.guesses.len() * count;
        self.marks.of.copy_from_slice(&self.saved[start..][..count]);
        self.saved.truncate(start);
        self.marks.changed.clear();
        self.waiting.fill(0);
        self.is_exhausted = false;
        if !restarts {
            self.set(cell, self.marks.of[cell] & !value);
        }
        true
    }
}
