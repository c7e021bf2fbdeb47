//! Which shortcuts of a count are worth their cost. Everything is judged in ticks, from estimates
//! of search trees and from how the shortcuts have done so far.

use super::{Engine, Settings};
use crate::solve::SLICE;

/// The shortcuts that a count may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tactics {
    pub sweep: bool,
    pub cache: bool,
    pub components: bool,
    pub symmetry: bool,
    /// Uses them wherever they apply, whatever they cost.
    pub eager: bool,
    /// The longest turn for each thread. Progress and checkpoints come between turns.
    pub turn: u64,
}

impl Tactics {
    pub fn new(settings: Settings) -> Self {
        let all = settings.engine == Engine::Auto;
        Self {
            sweep: all,
            cache: all,
            components: all,
            symmetry: all,
            eager: false,
            turn: 16 * SLICE,
        }
    }

    /// Whether there is anything to gain from branching outside the listing engine.
    pub fn any(self) -> bool {
        self.sweep || self.cache || self.components || self.symmetry
    }

    /// The ticks and threads of the next turn. Turns start short and on one thread, and grow with
    /// the work so far, so that the race stays close and small problems start no threads.
    pub fn next_turn(self, spent: u64, threads: usize) -> (u64, usize) {
        const SHORTEST: u64 = 1 << 16;
        const TICKS_A_THREAD: u64 = 1 << 18;
        let ticks = (spent / 4).max(SHORTEST).min(self.turn * threads as u64);
        let affordable = (ticks / TICKS_A_THREAD).clamp(1, threads as u64) as usize;
        (ticks, if self.eager { threads } else { affordable })
    }
}

/// How the race between a component's search and its sweep stands.
pub(crate) struct Standing {
    /// The size of the matrix.
    pub size: usize,
    pub search_spent: u64,
    /// An estimate that ignores the shortcuts to come, so it may be far too high.
    pub search_left: f64,
    /// The share of the search's branches that is left.
    pub share_left: f64,
    pub sweep_spent: u64,
    /// For the whole sweep, once it has an order.
    pub sweep_forecast: Option<f64>,
}

impl Standing {
    /// However well the sweep looks, it gets at most this part of what the search would need. That
    /// is several times as much of the time, since growing tables fault in their pages.
    const SWEEP_RISK: f64 = 0.03;
    /// Besides that, a few milliseconds that nobody will miss, if the search needs a good deal more.
    const STAKE: f64 = 1e6;
    /// The ticks that the sweep gets for each of the search's: when it is expected to win soon, or
    /// by very far…
    const FAVOURITE: f64 = 16.0;
    /// …when it is expected to win, but neither is expected to end…
    const OUTSIDER: f64 = 0.5;
    /// …when it is expected to lose, which forecasts often get wrong…
    const UNDERDOG: f64 = 0.125;
    /// …and when it is expected to lose by far.
    const HOPELESS: f64 = 1.0 / 64.0;
    /// What counts as soon, against the work so far, and as by far.
    const FAR: f64 = 1000.0;
    /// A node of the search cannot be paused, so one is charged in advance, for each unit of size.
    const NEXT_NODE: f64 = 60.0;

    fn search_total(&self) -> f64 {
        /// The pace so far corrects the estimate, but only by so much: the first branches may have
        /// been dead ends.
        const TRUST_IN_PACE: f64 = 16.0;
        let spent = self.search_spent as f64;
        let by_pace = (spent + 1.0) * self.share_left / (1.0 - self.share_left).max(0.0);
        spent
            + (2.0 * by_pace)
                .min(self.search_left)
                .max(self.search_left / TRUST_IN_PACE)
    }

    pub fn sweep_leads(&self) -> bool {
        (self.sweep_forecast).is_none_or(|forecast| forecast < self.search_total())
    }

    /// The ticks that the sweep is owed.
    pub fn sweep_credit(&self) -> u64 {
        let search = self.search_spent as f64 + Self::NEXT_NODE * self.size as f64;
        let forecast = self.sweep_forecast.unwrap_or(0.0);
        let odds = match self.sweep_leads() {
            true if forecast * Self::FAR.powi(2) < self.search_total() => Self::FAVOURITE,
            true if forecast < Self::FAR * (search + self.sweep_spent as f64) => Self::FAVOURITE,
            true => Self::OUTSIDER,
            false if forecast < Self::FAR * self.search_total() => Self::UNDERDOG,
            false => Self::HOPELESS,
        };
        let total = self.search_total();
        let due = (search * odds).min(total * Self::SWEEP_RISK + Self::STAKE.min(total / 4.0));
        (due as u64).saturating_sub(self.sweep_spent)
    }
}

/// How often something has paid lately.
#[derive(Clone, Copy, Default)]
struct Rate {
    hits: f64,
    tries: f64,
}

impl Rate {
    /// About the last 500 tries count, since a cache pays more as it fills.
    const MEMORY: f64 = 0.998;
    /// An untried shortcut is taken to have paid once in this many tries.
    const BENEFIT_OF_DOUBT: f64 = 8.0;

    fn record(&mut self, hit: bool) {
        self.hits = self.hits * Self::MEMORY + f64::from(u8::from(hit));
        self.tries = self.tries * Self::MEMORY + 1.0;
    }

    fn proven(self) -> f64 {
        self.hits / (self.tries + Self::BENEFIT_OF_DOUBT)
    }

    fn hoped(self) -> f64 {
        (self.hits + 1.0) / (self.tries + Self::BENEFIT_OF_DOUBT)
    }
}

/// One thread's experience of the shortcuts, for nodes of each size.
#[derive(Default)]
pub(crate) struct Payoff {
    /// How often a node's branch was in the cache or fell apart.
    branching: Vec<Rate>,
    /// How often a node had useful symmetry or a twin in the cache.
    symmetry: Vec<Rate>,
    /// What small sweeps may still spend, and how many have failed since one succeeded.
    sweep_credit: f64,
    sweep_failures: u32,
    /// The estimates of finished listings, and the ticks that they took.
    listed: (f64, f64),
    /// Whether the search was too large to be given over to listing before any shortcut had failed.
    hesitated: bool,
}

impl Payoff {
    /// A shortcut that never pays may still cost this part of the work, in case that changes.
    const LOSS: f64 = 1.0 / 48.0;
    /// From this rate up, the cache and components are worth more than a small group.
    const PAYING: f64 = 0.15;
    /// For each unit of a node's size: making a branch and looking it up, and the least and the
    /// most that a search for symmetry takes.
    const TICKS_A_BRANCH: f64 = 20.0;
    const SYMMETRY_TICKS: (f64, f64) = (60.0, 4000.0);
    /// Bounds the memory of a search for symmetry, and the work that a pause has to wait for.
    const LONGEST_ATTEMPT: f64 = (1u64 << 27) as f64;

    /// Sizes within a factor of √2 share their experience.
    fn class(size: usize) -> usize {
        (size as u128 | 1).pow(2).ilog2() as usize
    }

    fn rate(rates: &mut Vec<Rate>, size: usize) -> &mut Rate {
        rates.resize(rates.len().max(Self::class(size) + 1), Rate::default());
        &mut rates[Self::class(size)]
    }

    /// The engine's ticks for each one that was estimated. It differs from one problem to the next.
    pub fn scale(&self) -> f64 {
        /// Until about this many ticks have been listed, the estimates are mostly believed.
        const PRIOR: f64 = 50_000.0;
        let (estimated, spent) = self.listed;
        ((spent + PRIOR) / (estimated + PRIOR)).clamp(1.0 / 64.0, 2.0)
    }

    pub fn record_listing(&mut self, estimate: f64, ticks: u64) {
        self.listed = (self.listed.0 + estimate, self.listed.1 + ticks as f64);
    }

    /// The best rate at which branching has paid at nodes of this size or less.
    fn proven_gain(&self, size: usize) -> f64 {
        let rates = self.branching.iter().take(Self::class(size) + 1);
        rates.map(|rate| rate.proven()).fold(0.0, f64::max)
    }

    /// Whether branches have hardly ever paid after many tries, or never after some.
    fn is_barren(&self) -> bool {
        const MANY: f64 = 400.0;
        const SOME: f64 = 50.0;
        let tries: f64 = self.branching.iter().map(|rate| rate.tries).sum();
        let gain = self.proven_gain(u32::MAX as usize);
        tries > MANY && gain < Self::PAYING || tries > SOME && gain == 0.0
    }

    /// Whether a search may give up all other shortcuts for the full use of a small group. For a
    /// listing of more than some seconds, the others have to fail first.
    pub fn may_only_list(&mut self, estimate: f64) -> bool {
        const SOME_SECONDS: f64 = 4e9;
        let may = estimate < SOME_SECONDS || self.is_barren();
        self.hesitated = !may;
        may
    }

    /// Whether the other shortcuts have now failed, so that a fresh search would do better. It says
    /// so once.
    pub fn regrets(&mut self) -> bool {
        self.is_barren() && std::mem::take(&mut self.hesitated)
    }

    /// Whether a node is worth a look in the cache and for components.
    pub fn worth_a_look(size: usize, estimate: f64) -> bool {
        estimate > 2.0 * Self::TICKS_A_BRANCH * size as f64
    }

    /// The estimate above which a node is better split into branches than listed. The branches
    /// may already leave out a share of the work.
    pub fn branching_threshold(&mut self, size: usize, branches: usize, saving: f64) -> f64 {
        // Smaller nodes that pay can be reached only through this one.
        let own = Self::rate(&mut self.branching, size).hoped();
        let gain = self.proven_gain(size).max(own).max(saving).max(Self::LOSS);
        Self::TICKS_A_BRANCH * (size * branches) as f64 / gain
    }

    pub fn record_branch(&mut self, parent_size: usize, paid: bool) {
        Self::rate(&mut self.branching, parent_size).record(paid);
    }

    /// The ticks to spend on a node's symmetry, if any.
    pub fn symmetry_budget(&mut self, size: usize, estimate: f64) -> Option<u64> {
        let gain = estimate * Self::rate(&mut self.symmetry, size).hoped().max(Self::LOSS);
        let (least, most) = Self::SYMMETRY_TICKS;
        let budget = (estimate / 2.0)
            .min(most * size as f64)
            .min(Self::LONGEST_ATTEMPT);
        (gain > least * size as f64).then_some(budget as u64)
    }

    pub fn record_symmetry(&mut self, size: usize, paid: bool) {
        Self::rate(&mut self.symmetry, size).record(paid);
    }

    /// Earns credit for small sweeps.
    pub fn record_work(&mut self, ticks: u64) {
        self.sweep_credit += ticks as f64 * Self::LOSS;
    }

    /// The ticks to risk on sweeping a node, whose order takes `planning` to find. After each
    /// failure, it saves up for an attempt twice as long.
    pub fn sweep_budget(&self, planning: u64, estimate: f64) -> Option<u64> {
        let ante = (2 * planning) as f64 * f64::from(self.sweep_failures.min(30)).exp2();
        let budget = (estimate / 4.0).min(Self::LONGEST_ATTEMPT / 4.0);
        let affordable = budget > (2 * planning) as f64 && self.sweep_credit >= ante.min(budget);
        affordable.then_some(budget.min(self.sweep_credit) as u64)
    }

    /// A success earns more than it cost, so that the next sweep can be longer.
    pub fn record_sweep(&mut self, ticks: u64, finished: bool) {
        self.sweep_credit += if finished {
            ticks as f64
        } else {
            -(ticks as f64)
        };
        self.sweep_failures = if finished { 0 } else { self.sweep_failures + 1 };
    }
}
