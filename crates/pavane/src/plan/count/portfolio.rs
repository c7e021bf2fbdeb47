//! One component, counted by a search and a sweep in turns until either finishes.
//!
//! Neither can be predicted well. The sweep wins on narrow problems by any factor, and the search
//! on wide or symmetric ones, so both run, and [`Standing`] shares out the work.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::shares::{Standing, next_turn};
use crate::count::frontier::{Allowance, Frontier, FrontierView, SavedFrontier, order};
use crate::count::{Board, Counter, SavedTree, Tree};
use crate::engine;
use crate::engine::Search;
use crate::matrix::Matrix;
use crate::plan::list::count_within;
use crate::run::{Method, Step, Stop};

/// A sweep that is expected to lose waits once it holds this part of its memory.
const UNDERDOG_MEMORY: usize = 8;

/// A search may start again, with what it has learnt, while this share of it is left.
const BARELY_BEGUN: f64 = 0.75;

enum Sweeper {
    Unplanned,
    Running(Box<Frontier>),
    Declined,
}

pub(super) struct Portfolio {
    tree: Tree,
    sweeper: Sweeper,
    search_spent: u64,
    frontier_spent: u64,
    /// The plain listing towards a limit, and how many solutions it has had.
    scout: Option<(Box<dyn Search>, u64)>,
}

pub(super) struct Finish {
    pub count: BigUint,
    pub by_frontier: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedPortfolio<S> {
    tree: SavedTree,
    sweep: Option<S>,
    search_spent: u64,
    #[serde(rename = "sweep_spent")]
    frontier_spent: u64,
}

impl Portfolio {
    /// Starts a race, unless a short listing already gives the count.
    pub fn start(
        matrix: Matrix,
        counter: &mut Counter,
    ) -> Result<ControlFlow<BigUint, Self>, Stop> {
        /// An estimate counts as low up to this many tests, and is raised to that if one fails.
        const LOW: f64 = 32.0;
        let board = Board::new(matrix);
        let mut estimate = Tree::estimate(&board, counter);
        let (control, tuning) = (&counter.context.control, counter.context.control.tuning());
        let test =
            tuning.test_listing + tuning.test_listing_per_size * board.matrix().size() as u64;
        if estimate < LOW * test as f64
            && !counter.context.shortcuts.eager
            && counter.context.shortcuts.any()
        {
            if let Some(count) = count_within(&board.residual, test, control)? {
                control.answered_by(Method::Listing);
                return Ok(ControlFlow::Break(count.into()));
            }
            estimate = LOW * test as f64;
        }
        Ok(ControlFlow::Continue(Self {
            tree: Tree::new(board, estimate),
            sweeper: Sweeper::Unplanned,
            search_spent: 0,
            frontier_spent: 0,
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
        let spent = self.search_spent + self.frontier_spent;
        let (ticks, threads) = next_turn(spent, &context.control);
        let mut count = match limit {
            Some(limit) if context.shortcuts.any() => {
                self.scout(limit, ticks / threads as u64, counter)?
            }
            _ => None,
        };
        let (before, credit) = (
            counter.context.control.work(),
            self.frontier_credit(counter),
        );
        let by_frontier = count.is_none() && credit > 0;
        if by_frontier {
            count = self.sweep(ticks.min(credit.max(ticks / 8)), threads, counter)?;
            self.frontier_spent += counter.context.control.work() - before;
        } else if count.is_none() {
            count = self.tree.advance(ticks, threads, counter)?;
            if count.is_none()
                && counter.payoff().should_restart()
                && self.tree.remainder().share > BARELY_BEGUN
            {
                let board = Board::new(self.tree.board().matrix().clone());
                self.tree = Tree::new(board, self.tree.remainder().ticks);
            }
            self.search_spent += counter.context.control.work() - before;
        }
        let reached = || limit.filter(|&limit| self.tally() >= *limit).cloned();
        Ok(count
            .or_else(reached)
            .map(|count| Finish { count, by_frontier }))
    }

    fn standing(&self, counter: &mut Counter) -> Standing {
        let remainder = self.tree.remainder();
        Standing {
            size: self.tree.board().matrix().size(),
            search_spent: self.search_spent,
            search_left: remainder.ticks * counter.payoff().scale(),
            share_left: remainder.share,
            frontier_spent: self.frontier_spent,
            frontier_forecast: self.running().map(|sweep| sweep.forecast().ticks),
        }
    }

    fn running(&self) -> Option<&Frontier> {
        match &self.sweeper {
            Sweeper::Running(sweep) => Some(sweep),
            _ => None,
        }
    }

    fn frontier_credit(&self, counter: &mut Counter) -> u64 {
        let (shortcuts, memory) = (
            counter.context.shortcuts,
            counter.context.control.memory.limit(),
        );
        if !shortcuts.frontier || matches!(self.sweeper, Sweeper::Declined) {
            return 0;
        }
        if shortcuts.eager {
            return (4 * self.search_spent + 1).saturating_sub(self.frontier_spent);
        }
        let standing = self.standing(counter);
        let credit = standing.frontier_credit(counter.context.control.tuning());
        let waits = match self.running() {
            Some(sweep) => {
                !standing.frontier_leads() && sweep.bytes() > memory / 8 * 7 / UNDERDOG_MEMORY
            }
            None => {
                credit < order::TICKS_PER_ENTRY * self.tree.board().matrix().entries().len() as u64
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
        let mut meter = context.control.meter(Method::Frontier);
        if let Sweeper::Running(sweep) = &mut self.sweeper {
            let bytes = context
                .control
                .memory
                .free()
                .saturating_sub(context.control.memory.limit() / 8);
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
            let sweep = Frontier::plan(self.tree.board().matrix(), &mut meter)?;
            self.sweeper = sweep.map_or(Sweeper::Declined, |sweep| Sweeper::Running(sweep.into()));
        }
        Ok(count)
    }

    fn scout(
        &mut self,
        limit: &BigUint,
        ticks: u64,
        counter: &Counter,
    ) -> Result<Option<BigUint>, Stop> {
        let Some(limit) = u32::try_from(limit)
            .ok()
            .filter(|&limit| limit <= counter.context.control.tuning().most_listable)
        else {
            return Ok(None);
        };
        let start = || {
            (
                engine::start(
                    &self.tree.board().residual,
                    &counter.context.control.settings,
                ),
                0,
            )
        };
        let (search, found) = self.scout.get_or_insert_with(start);
        let mut count = |_: &[u32]| {
            *found += 1;
            if *found < limit.into() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let mut meter = counter.context.control.meter(Method::Listing);
        let step = meter.run(ticks, |slice| search.advance(slice, &mut count))?;
        Ok((step != Step::Paused).then(|| (*found).into()))
    }

    /// How many solutions there are at least.
    pub fn tally(&self) -> BigUint {
        let by_frontier = self.running().map(|sweep| sweep.total.clone());
        let listed = self.scout.as_ref().map(|&(_, found)| found.into());
        by_frontier
            .into_iter()
            .chain(listed)
            .fold(self.tree.tally(), Ord::max)
    }

    /// How much the likely winner has done, if that can be told.
    pub fn share(&self) -> Option<f64> {
        match self.running() {
            Some(sweep) if self.frontier_spent > self.search_spent => sweep.forecast().share,
            _ => Some((1.0 - self.tree.remainder().share).max(0.0)),
        }
    }

    pub fn save(&self) -> SavedPortfolio<FrontierView<'_>> {
        SavedPortfolio {
            tree: self.tree.save(),
            sweep: self.running().map(Frontier::view),
            search_spent: self.search_spent,
            frontier_spent: self.frontier_spent,
        }
    }
}

impl SavedPortfolio<SavedFrontier> {
    pub(super) fn restore(self) -> Option<Portfolio> {
        Some(Portfolio {
            tree: self.tree.restore()?,
            sweeper: match self.sweep {
                Some(sweep) => Sweeper::Running(sweep.restore()?.into()),
                None => Sweeper::Unplanned,
            },
            search_spent: self.search_spent,
            frontier_spent: self.frontier_spent,
            scout: None,
        })
    }
}
