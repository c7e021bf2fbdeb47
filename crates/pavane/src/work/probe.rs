//! Knuth's estimate of the size of a search tree (1975): follow one random path, and let what is
//! found on it stand for all the paths that might have been followed instead.
//!
//! Most of that estimate's variance comes from the bottom of the tree, so a probe stops at a small
//! subtree and has the real engine list it. That also measures the work in the engine's own ticks.
//! Where to stop is decided before looking below, which keeps the estimate unbiased.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::lot::Lot;
use super::tree::Tree;
use super::walk::{Mirrored, engine, set_up_ticks};
use super::{Magnitude, Piece};
use crate::engine::{Decision, Step};
use crate::plan::Settings;
use crate::reduce::Residual;
use crate::solve::{Control, SLICE, Stop};

/// The engine may spend this many times its set-up on a subtree, and at least the fewest ticks.
const SET_UPS_A_SUBTREE: u64 = 4;
const FEWEST_TICKS: u64 = 1 << 18;

/// A subtree that takes less than its budget divided by this was smaller than it need have been.
const TOO_SMALL: u64 = 8;

/// Removing this many entries above the subtree is reckoned as one tick of an engine's.
const ENTRIES_A_TICK: f64 = 4.0;

/// Levels between two looks at the clock.
const LEVELS_A_CHECK: u32 = 64;

/// What one probe says about the whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub solutions: Magnitude,
    pub ticks: Magnitude,
}

pub(crate) struct Prober<'a> {
    root: &'a Residual,
    settings: Settings,
    mirror: Mirrored,
    tree: Tree<'a>,
    taken: Vec<u32>,
    forbidden: Vec<u32>,
    random: ChaCha8Rng,
    /// A node with no more live options than this is handed to the engine. It adapts.
    pub small: usize,
    /// The ticks and the time that the engine has run for.
    pub engine_ticks: u64,
    pub engine_time: Duration,
    set_ups: u64,
}

impl<'a> Prober<'a> {
    pub fn new(root: &'a Residual, settings: Settings) -> Self {
        Self {
            root,
            settings,
            mirror: None,
            tree: Tree::new(&root.matrix),
            taken: Vec::new(),
            forbidden: Vec::new(),
            random: ChaCha8Rng::seed_from_u64(0),
            small: root.options.len() / 2,
            engine_ticks: 0,
            engine_time: Duration::ZERO,
            set_ups: 0,
        }
    }

    pub fn mirrored(self, mirror: &Mirrored) -> Self {
        let mirror = mirror.clone();
        Self { mirror, ..self }
    }

    pub fn reseed(&mut self, seed: u64, stream: u64) {
        self.random = ChaCha8Rng::seed_from_u64(seed);
        self.random.set_stream(stream);
    }

    /// All the work of probing so far, in ticks.
    pub fn work(&self) -> u64 {
        self.engine_ticks + 2 * self.tree.work() + self.set_ups * set_up_ticks(self.root)
    }

    /// A guess at the share of the whole tree that a piece is, from the branching along its path.
    pub(super) fn guess(&mut self, piece: &Piece, control: &Control) -> Result<f64, Stop> {
        let (mut below, mut aside) = (1.0, 0.0);
        self.restart();
        for &decision in &piece.0 {
            control.check()?;
            let odds = self.odds(decision.option());
            match decision {
                Decision::Take(_) => below /= odds,
                Decision::Forbid(_) => below -= below / odds,
                Decision::Try(_) => (below, aside) = (below / odds, aside + below - below / odds),
            }
            if !self.decide(decision.option(), decision.takes()) {
                return Ok(aside);
            }
        }
        Ok(aside + below)
    }

    /// Follows one random path through one of several pieces, which stands for them all.
    pub(super) fn probe_among(&mut self, lot: &Lot, control: &Control) -> Result<Sample, Stop> {
        let (piece, odds) = lot.draw(self.random.random());
        let Sample { solutions, ticks } = self.probe(piece, control)?;
        Ok(Sample {
            solutions: solutions.times(odds),
            ticks: ticks.times(odds),
        })
    }

    /// Follows one random path through a piece.
    pub fn probe(&mut self, piece: &Piece, control: &Control) -> Result<Sample, Stop> {
        self.restart();
        let mut weight = Magnitude::ONE;
        for &decision in &piece.0 {
            control.check()?;
            let mut turns_aside = false;
            if let Decision::Try(option) = decision {
                let chance = 1.0 / self.odds(option);
                turns_aside = !self.random.random_bool(chance);
                weight = weight.times(1.0 / if turns_aside { 1.0 - chance } else { chance });
            }
            if !self.decide(decision.option(), decision.takes() && !turns_aside) {
                return Ok(Sample {
                    solutions: Magnitude::ZERO,
                    ticks: Magnitude::ZERO,
                });
            }
            if turns_aside {
                break;
            }
        }
        self.descend(weight, control)
    }

    fn descend(&mut self, mut weight: Magnitude, control: &Control) -> Result<Sample, Stop> {
        let budget = FEWEST_TICKS.max(SET_UPS_A_SUBTREE * set_up_ticks(self.root));
        let (mut above, mut level) = (Magnitude::ZERO, 0u32);
        let (solutions, ticks) = loop {
            if level % LEVELS_A_CHECK == 0 {
                control.check()?;
            }
            level += 1;
            let Some(item) = self.tree.choose() else {
                // Only a replay can tell how many solutions this one stands for.
                break match self.mirror {
                    Some(_) => self.list(u64::MAX, control)?.expect("it has no budget"),
                    None => (1, 0),
                };
            };
            let (branches, live) = (self.tree.branches(item), self.tree.live_count());
            if branches == 0 {
                break (0, 0);
            }
            if branches > 1 && live <= self.small {
                match self.list(budget, control)? {
                    Some(listed) => break listed,
                    None => self.small = live * 3 / 4,
                }
            }
            let before = self.tree.work();
            weight = weight.times(self.take_at_random(item));
            above = above.plus(weight.times((self.tree.work() - before) as f64 / ENTRIES_A_TICK));
        };
        if ticks < budget / TOO_SMALL {
            self.small = (self.small + self.small / 32 + 1).min(self.root.options.len());
        }
        Ok(Sample {
            solutions: weight.times(solutions as f64),
            ticks: above.plus(weight.times(ticks as f64)),
        })
    }

    /// Takes one of an item's branches, and returns 1 over the chance of that one. The chances
    /// make every way of meeting the item's need equally likely.
    fn take_at_random(&mut self, item: u32) -> f64 {
        let (need, exclusive) = (self.tree.need(item), self.tree.room(item) == 1);
        let (mut odds, forbidden) = (1.0, self.forbidden.len());
        while let Some(option) = self.tree.first_option(item) {
            let ways = self.tree.size(item) + u32::from(need == 0);
            let takes = self.random.random_ratio(need.max(1), ways);
            let favourable = if takes {
                need.max(1)
            } else {
                ways - need.max(1)
            };
            odds *= f64::from(ways) / f64::from(favourable);
            self.apply(option, takes);
            if takes {
                if exclusive {
                    self.forbidden.truncate(forbidden);
                }
                break;
            }
        }
        odds
    }

    /// The solutions and the ticks below the present node, unless that is over the budget.
    fn list(&mut self, budget: u64, control: &Control) -> Result<Option<(u64, u64)>, Stop> {
        self.set_ups += 1;
        let residual = (self.root.narrow(&self.taken, &self.forbidden))
            .expect("the tree takes only live options");
        let mut search = engine(&residual, self.settings, &self.mirror);
        let (mut solutions, mut ticks) = (0, 0);
        while ticks < budget {
            control.check()?;
            let (slice, started) = (SLICE.min(budget - ticks), Instant::now());
            let mut left = slice;
            let step = search.advance(&mut left, &mut |_| {
                solutions += 1;
                ControlFlow::Continue(())
            });
            self.engine_time += started.elapsed();
            self.engine_ticks += slice - left;
            ticks += slice - left;
            if step == Step::Exhausted {
                return Ok(Some((solutions, ticks)));
            }
        }
        Ok(None)
    }

    fn restart(&mut self) {
        self.tree.rewind(0);
        self.taken.clear();
        self.forbidden.clear();
    }

    /// One in how many of the solutions below the present node may be expected to have an option,
    /// given by its original number. At least 2, so that neither side is ever ruled out.
    fn odds(&self, original: u32) -> f64 {
        let Ok(option) = self.root.options.binary_search(&original) else {
            return 2.0;
        };
        let items = self.root.matrix.option(option as u32).iter();
        let needy = items.filter(|entry| self.tree.need(entry.item) > 0);
        let odds = needy.map(|entry| self.tree.size(entry.item) / self.tree.need(entry.item));
        f64::from(odds.min().unwrap_or(0).max(2))
    }

    /// Takes or forbids an option given by its original number; `false` if that is impossible.
    fn decide(&mut self, original: u32, takes: bool) -> bool {
        match self.root.options.binary_search(&original) {
            Ok(option) if takes && !self.tree.is_live(option as u32) => return false,
            Ok(option) => self.apply(option as u32, takes),
            Err(_) => return takes == self.root.taken.contains(&original),
        }
        true
    }

    fn apply(&mut self, option: u32, takes: bool) {
        if takes {
            self.tree.take(option);
            self.taken.push(option);
        } else if self.tree.is_live(option) {
            self.tree.forbid(option);
            self.forbidden.push(option);
        }
    }
}
