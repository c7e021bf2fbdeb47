//! Local search with weights, after Morris's breakout method. Every variable has a value, and one
//! flips at a time to mend a broken constraint. A constraint weighs more each time that it cannot be
//! mended without loss, until the search goes another way.

use std::ops::RangeInclusive;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::formula::occurrences;
use super::{Formula, Literal};
use crate::matrix::Lists;

/// A variable is not flipped back for so many steps.
const TENURE: RangeInclusive<u32> = 1..=2;

/// Weights are halved once they have grown by this much on average.
const MEAN_WEIGHT: usize = 10;

/// A search that has broken no more constraints than this at its best has usual prospects.
const NEAR: f64 = 4.0;

/// The promise of a search that is far from a model, but has only just come nearer.
const WHILE_GAINING: f64 = 2.0;
const MOST_PROMISE: f64 = 6.0;

pub(crate) struct Breakout {
    /// Every constraint is a limit here: a clause limits its false literals.
    limits: Lists<Literal>,
    limits_of: Lists<u32>,
    states: Vec<State>,
    /// The limits with an excess.
    broken: Vec<u32>,
    values: Vec<bool>,
    /// For each variable, the step from which it may flip again.
    free_from: Vec<u64>,
    steps: u64,
    /// The sum of the weights, less one for each limit.
    added_weight: usize,
    /// The fewest limits that have been broken at one time, and the step at which that first came.
    fewest_broken: usize,
    best_step: u64,
    random: ChaCha8Rng,
}

#[derive(Clone, Copy)]
struct State {
    /// How many more literals are true than may be.
    excess: i32,
    weight: i32,
    /// Its place among the broken limits, while it is one.
    place: u32,
}

impl Breakout {
    pub fn new(formula: &Formula, random: ChaCha8Rng) -> Self {
        let mut limits = formula.limits.clone();
        let mut most = Vec::from_iter(formula.most.iter().map(|&most| most as i32));
        for clause in formula.clauses.iter() {
            limits.push(clause.iter().map(|&literal| !literal));
            most.push(clause.len() as i32 - 1);
        }
        let (mut states, mut broken) = (Vec::new(), Vec::new());
        for ((literals, most), limit) in limits.iter().zip(most).zip(0..) {
            let excess = literals.iter().filter(|it| !it.is_positive()).count() as i32 - most;
            states.push(State {
                excess,
                weight: 1,
                place: broken.len() as u32,
            });
            broken.extend((excess > 0).then_some(limit));
        }
        Self {
            limits_of: occurrences(formula.variables, limits.iter().zip(0..)),
            limits,
            states,
            fewest_broken: broken.len(),
            broken,
            values: vec![false; formula.variables],
            free_from: vec![0; formula.variables],
            steps: 0,
            best_step: 0,
            added_weight: 0,
            random,
        }
    }

    /// Goes on until it has a model, or `budget` has run down.
    pub fn advance(&mut self, budget: &mut u64) -> Option<&[bool]> {
        while !self.broken.is_empty() {
            if *budget == 0 {
                return None;
            }
            *budget = budget.saturating_sub(self.step() as u64);
        }
        Some(&self.values)
    }

    /// How near it has come, and how lately, as a factor on its usual share of the work. Where there
    /// is no model, it soon comes near and then no nearer.
    pub fn promise(&self) -> f64 {
        let nearness = NEAR / self.fewest_broken.max(1) as f64;
        let recent = self.best_step + self.values.len() as u64;
        let freshness = (recent as f64 / (self.steps + 1) as f64).min(1.0);
        let promise =
            nearness * freshness.sqrt() + WHILE_GAINING * freshness * freshness * freshness;
        promise.clamp(1.0 / MOST_PROMISE, MOST_PROMISE)
    }

    /// Returns its ticks.
    fn step(&mut self) -> usize {
        self.steps += 1;
        let limit = self.broken[self.random.random_range(0..self.broken.len() as u32) as usize];
        let literals = self.limits.get(limit);
        let (mut best, mut ticks) = (None, 40 + literals.len());
        let salt: u32 = self.random.random();
        for &literal in literals.iter().filter(|it| it.holds_in(&self.values)) {
            let (mended, strained) = (
                self.limits_of.get(literal.0),
                self.limits_of.get(literal.0 ^ 1),
            );
            ticks += 8 + mended.len() + strained.len();
            let free_from = self.free_from[literal.variable()];
            let loss = self.weight_above(strained, -1) - self.weight_above(mended, 0);
            let chance = (literal.0 ^ salt).wrapping_mul(0x9e37_79b9);
            let rank = (free_from > self.steps, loss, free_from, chance, literal);
            best = Some(best.map_or(rank, |best| rank.min(best)));
        }
        // An empty clause has no literal to flip.
        let Some((is_held, loss, _, _, literal)) = best else {
            return ticks;
        };
        if loss >= 0 || is_held {
            ticks += self.add_weight(limit);
        }
        if !is_held {
            ticks += self.falsify(literal);
        }
        ticks
    }

    /// The weight of those of these limits whose excess is above `excess`.
    #[inline]
    fn weight_above(&self, limits: &[u32], excess: i32) -> i32 {
        let states = limits.iter().map(|&limit| self.states[limit as usize]);
        states
            .map(|state| state.weight * i32::from(state.excess > excess))
            .sum()
    }

    /// Old weights fade, so that they stay in proportion to the trouble of late.
    fn add_weight(&mut self, limit: u32) -> usize {
        self.states[limit as usize].weight += 1;
        self.added_weight += 1;
        if self.added_weight < MEAN_WEIGHT * self.states.len() {
            return 0;
        }
        self.added_weight = 0;
        for state in &mut self.states {
            state.weight = (state.weight + 1) / 2;
            self.added_weight += state.weight as usize - 1;
        }
        self.states.len()
    }

    fn falsify(&mut self, literal: Literal) -> usize {
        self.values[literal.variable()] = !literal.is_positive();
        self.free_from[literal.variable()] =
            self.steps + 1 + u64::from(self.random.random_range(TENURE));
        let (mended, strained) = (
            self.limits_of.get(literal.0),
            self.limits_of.get(literal.0 ^ 1),
        );
        for &limit in mended {
            let state = &mut self.states[limit as usize];
            state.excess -= 1;
            if state.excess == 0 {
                let place = state.place;
                self.broken.swap_remove(place as usize);
                if let Some(&moved) = self.broken.get(place as usize) {
                    self.states[moved as usize].place = place;
                }
            }
        }
        for &limit in strained {
            let state = &mut self.states[limit as usize];
            state.excess += 1;
            if state.excess == 1 {
                state.place = self.broken.len() as u32;
                self.broken.push(limit);
            }
        }
        if self.broken.len() < self.fewest_broken {
            (self.fewest_broken, self.best_step) = (self.broken.len(), self.steps);
        }
        20 + 3 * (mended.len() + strained.len())
    }
}
