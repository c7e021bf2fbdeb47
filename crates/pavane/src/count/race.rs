//! One component, counted by a search and a sweep in turns until either finishes.
//!
//! Neither can be predicted well. The sweep wins on narrow problems by any factor, and the search
//! on wide or symmetric ones, so both run, and [`Standing`] shares out the work.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::board::{Board, size};
use super::sweep::{Allowance, SavedSweep, Sweep, SweepView, order};
use super::tree::{SavedTree, Tree};
use super::{Counter, Meter};
use crate::engine::{Search, Step};
use crate::plan::{self, counting::Standing};
use crate::problem::Matrix;
use crate::solve::{SLICE, Stop};

/// Up to this limit, plain listing joins the race, since it reaches its first solutions soonest.
const LISTABLE: u32 = 1 << 26;

/// A sweep that is expected to lose waits once it holds this part of its memory.
const UNDERDOG_MEMORY: usize = 8;

/// A search may start again, with what it has learnt, while this share of it is left.
const BARELY_BEGUN: f64 = 0.75;

enum Sweeper {
    Unplanned,
    Running(Box<Sweep>),
    Declined,
}

pub(super) struct Race {
    tree: Tree,
    sweeper: Sweeper,
    search_spent: u64,
    sweep_spent: u64,
    /// The plain listing towards a limit, and how many solutions it has had.
    scout: Option<(Box<dyn Search>, u64)>,
}

pub(super) struct Finish {
    pub count: BigUint,
    pub swept: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedRace<S> {
    tree: SavedTree,
    sweep: Option<S>,
    search_spent: u64,
    sweep_spent: u64,
}

impl Race {
    /// Starts a race, unless a short listing already gives the count.
    pub fn start(
        matrix: Matrix,
        counter: &mut Counter,
    ) -> Result<ControlFlow<BigUint, Self>, Stop> {
        /// Random paths die early in puzzles, so a low estimate is put to the test: by a listing of
        /// this many ticks, and as many more for each unit of size.
        const TEST: (u64, u64) = (100_000, 100);
        /// An estimate counts as low up to this many tests, and is raised to that if one fails.
        const LOW: f64 = 32.0;
        let board = Board::new(matrix);
        let mut estimate = Tree::estimate(&board, counter);
        let test = TEST.0 + TEST.1 * size(board.matrix()) as u64;
        if estimate < LOW * test as f64
            && !counter.context.tactics.eager
            && counter.context.tactics.any()
        {
            if let Some(count) = counter.count_by_listing(&board.residual, test)? {
                return Ok(ControlFlow::Break(count));
            }
            estimate = LOW * test as f64;
        }
        Ok(ControlFlow::Continue(Self {
            tree: Tree::new(board, estimate),
            sweeper: Sweeper::Unplanned,
            search_spent: 0,
            sweep_spent: 0,
            scout: None,
        }))
    }

    /// Gives a turn to whichever is owed one. With a limit, the count may be cut down to it.
    pub fn turn(
        &mut self,
        counter: &mut Counter,
        limit: Option<&BigUint>,
    ) -> Result<Option<Finish>, Stop> {
        let context = &counter.context;
        let spent = self.search_spent + self.sweep_spent;
        let (ticks, threads) = context.tactics.next_turn(spent, context.control.threads());
        let mut count = match limit {
            Some(limit) if context.tactics.any() => {
                self.scout(limit, ticks / threads as u64, counter)?
            }
            _ => None,
        };
        let (before, credit) = (counter.spent, self.sweep_credit(counter));
        let swept = count.is_none() && credit > 0;
        if swept {
            count = self.sweep(ticks.min(credit.max(ticks / 8)), threads, counter)?;
            self.sweep_spent += counter.spent - before;
        } else if count.is_none() {
            count = self.tree.advance(ticks, threads, counter)?;
            if count.is_none()
                && counter.payoff().regrets()
                && self.tree.remainder().share > BARELY_BEGUN
            {
                let board = Board::new(self.tree.board().matrix().clone());
                self.tree = Tree::new(board, self.tree.remainder().ticks);
            }
            self.search_spent += counter.spent - before;
        }
        let reached = || limit.filter(|&limit| self.tally() >= *limit).cloned();
        Ok(count.or_else(reached).map(|count| Finish { count, swept }))
    }

    fn standing(&self, counter: &mut Counter) -> Standing {
        let remainder = self.tree.remainder();
        Standing {
            size: size(self.tree.board().matrix()),
            search_spent: self.search_spent,
            search_left: remainder.ticks * counter.payoff().scale(),
            share_left: remainder.share,
            sweep_spent: self.sweep_spent,
            sweep_forecast: self.running().map(|sweep| sweep.forecast().ticks),
        }
    }

    fn running(&self) -> Option<&Sweep> {
        match &self.sweeper {
            Sweeper::Running(sweep) => Some(sweep),
            _ => None,
        }
    }

    fn sweep_credit(&self, counter: &mut Counter) -> u64 {
        let (tactics, memory) = (counter.context.tactics, counter.context.memory);
        if !tactics.sweep || matches!(self.sweeper, Sweeper::Declined) {
            return 0;
        }
        if tactics.eager {
            return (4 * self.search_spent + 1).saturating_sub(self.sweep_spent);
        }
        let standing = self.standing(counter);
        let credit = standing.sweep_credit();
        let waits = match self.running() {
            Some(sweep) => {
                !standing.sweep_leads() && sweep.bytes() > memory.for_sweep(0) / UNDERDOG_MEMORY
            }
            None => {
                credit < order::TICKS_AN_ENTRY * self.tree.board().matrix().entries().len() as u64
            }
        };
        if waits { 0 } else { credit }
    }

    fn sweep(
        &mut self,
        ticks: u64,
        threads: usize,
        counter: &mut Counter,
    ) -> Result<Option<BigUint>, Stop> {
        let (context, mut count) = (&counter.context, None);
        let mut meter = Meter::new(&context.control);
        if let Sweeper::Running(sweep) = &mut self.sweeper {
            let bytes = context.memory.for_sweep(context.cache.bytes());
            if sweep.advance(
                Allowance {
                    ticks,
                    bytes,
                    threads,
                },
                &mut meter,
            )? {
                count = Some(sweep.total.clone());
            }
        } else {
            let sweep = Sweep::plan(self.tree.board().matrix(), &mut meter)?;
            self.sweeper = sweep.map_or(Sweeper::Declined, |sweep| Sweeper::Running(sweep.into()));
        }
        counter.spent += meter.spent;
        Ok(count)
    }

    fn scout(
        &mut self,
        limit: &BigUint,
        mut ticks: u64,
        counter: &Counter,
    ) -> Result<Option<BigUint>, Stop> {
        let Some(limit) = u32::try_from(limit).ok().filter(|&limit| limit <= LISTABLE) else {
            return Ok(None);
        };
        let start = || {
            (
                plan::search(&self.tree.board().residual, counter.context.settings),
                0,
            )
        };
        let (search, found) = self.scout.get_or_insert_with(start);
        while ticks > 0 {
            let mut slice = ticks.min(SLICE);
            ticks -= slice;
            let step = search.advance(&mut slice, &mut |_| {
                *found += 1;
                if *found < limit.into() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            if step != Step::Paused {
                return Ok(Some((*found).into()));
            }
            counter.context.control.check()?;
        }
        Ok(None)
    }

    /// How many solutions there are at least.
    pub fn tally(&self) -> BigUint {
        let swept = self.running().map(|sweep| sweep.total.clone());
        let listed = self.scout.as_ref().map(|&(_, found)| found.into());
        swept
            .into_iter()
            .chain(listed)
            .fold(self.tree.tally(), Ord::max)
    }

    /// How much the likely winner has done, if that can be told.
    pub fn share(&self) -> Option<f64> {
        match self.running() {
            Some(sweep) if self.sweep_spent > self.search_spent => sweep.forecast().share,
            _ => Some((1.0 - self.tree.remainder().share).max(0.0)),
        }
    }

    pub fn save(&self) -> SavedRace<SweepView<'_>> {
        SavedRace {
            tree: self.tree.save(),
            sweep: self.running().map(Sweep::view),
            search_spent: self.search_spent,
            sweep_spent: self.sweep_spent,
        }
    }
}

impl SavedRace<SavedSweep> {
    pub(super) fn restore(self) -> Option<Race> {
        Some(Race {
            tree: self.tree.restore()?,
            sweeper: match self.sweep {
                Some(sweep) => Sweeper::Running(sweep.restore()?.into()),
                None => Sweeper::Unplanned,
            },
            search_spent: self.search_spent,
            sweep_spent: self.sweep_spent,
            scout: None,
        })
    }
}
