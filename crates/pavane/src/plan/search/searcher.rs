//! One thread's search: a walk through its pieces, in turns with a portfolio of other methods and
//! with probes that say whether the walk's end is near.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::engines::{Engines, levels};
use super::forecast::Forecast;
use super::lattice::Lattice;
use super::portfolio::{Portfolio, Report};
use super::shared::Shared;
use crate::list::{Root, Walk};
use crate::matrix::Piece;
use crate::run::{Method, Step, Stop, Turns};

/// The most that a forecast raises or lowers a share by.
const MOST_FOR_FORECAST: f64 = 8.0;

/// A promising lattice makes the search as much better than an engine as the best clauses do.
const WORTH_OF_LATTICE: f64 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Walk,
    Portfolio,
    Probes,
    Lattice,
}

pub(crate) struct Searcher {
    root: Root,
    shared: Arc<Shared>,
    turns: Turns<Side>,
    walk: Walk,
    engines: Engines,
    portfolio: Portfolio,
    forecast: Forecast,
    lattice: Option<Lattice>,
    /// Whether the walk has been cut down to the solutions that the lattice found.
    is_narrowed: bool,
    /// Whether the tree has few levels, and an engine that is fast at each node.
    is_shallow: bool,
    /// The walk's ticks since its last solution.
    since_solution: u64,
    /// How many hints there had been when it last looked, and how many in a row it has had no use for.
    hints_seen: usize,
    useless_hints: i32,
    was_steered: bool,
    /// What is left of the walk's slice, if a visitor broke it off. It may have solutions in hand.
    broken_slice: Option<u64>,
    latest: Method,
}

impl Searcher {
    /// The search of a whole root, on this thread.
    pub fn new(root: &Root, shared: &Arc<Shared>) -> Self {
        let mut searcher = Self::idle(root, shared, 0);
        searcher.start(root.pieces());
        searcher
    }

    /// One of several, which has no pieces yet.
    pub(super) fn idle(root: &Root, shared: &Arc<Shared>, index: u64) -> Self {
        let (matrix, control) = (&root.residual.matrix, &root.control);
        let (tuning, mut turns) = (&control.tuning().search, Turns::new());
        turns.enter(Side::Walk, 1.0, tuning.listing_slice);
        let forecast = Forecast::new(root, index);
        turns.book(
            Side::Probes,
            control.settings.is_auto().then_some(forecast.next_ticks),
        );
        Self {
            root: root.clone(),
            shared: Arc::clone(shared),
            turns,
            walk: Walk::new(root),
            engines: Engines::new(root),
            portfolio: Portfolio::new(root, index, shared.goal),
            forecast,
            lattice: Lattice::new(root, index),
            is_narrowed: false,
            is_shallow: levels(matrix) <= tuning.shallow_levels && !matrix.has_weights(),
            since_solution: 0,
            hints_seen: 0,
            useless_hints: 0,
            was_steered: false,
            broken_slice: None,
            latest: Method::Listing,
        }
    }

    /// Whatever it had before is exhausted.
    pub fn start(&mut self, pieces: Vec<Piece>) {
        self.walk.start(pieces);
        // A hint may have come while these pieces were on their way.
        self.hints_seen = 0;
        self.is_narrowed = false;
    }

    /// Takes turns for about `ticks`, or until it is done or `visit` breaks.
    pub fn run(
        &mut self,
        ticks: u64,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<Step, Stop> {
        let until = self.work().saturating_add(ticks);
        while self.work() < until {
            self.root.control.check()?;
            let step = self.take_turn(visit)?;
            if step != Step::Paused {
                self.root.control.answered_by(self.latest);
                return Ok(step);
            }
        }
        Ok(Step::Paused)
    }

    /// Gives one method a turn. `Exhausted` is about its own pieces, unless [`Searcher::is_over`].
    pub(super) fn take_turn(
        &mut self,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<Step, Stop> {
        if let Some(ticks) = self.broken_slice {
            return Ok(self.advance_walk(ticks, visit));
        } else if let Some(method) = self.shared.ended_by() {
            self.latest = method;
            self.walk.start(Vec::new());
            return Ok(Step::Exhausted);
        }
        if let Some(solutions) = self.shared.solutions() {
            if !std::mem::replace(&mut self.is_narrowed, true) {
                self.walk.keep_only(solutions);
                self.walk.use_engine();
                self.latest = Method::Lattice;
            }
            let ticks = self.root.control.tuning().search.listing_slice;
            return Ok(self.advance_walk(ticks, visit));
        }
        if let Some(hint) = self.shared.new_hint(&mut self.hints_seen) {
            let is_useful = self.walk.steer(hint);
            self.useless_hints = if is_useful { 0 } else { self.useless_hints + 1 };
            self.was_steered |= is_useful;
            self.since_solution = 0;
        }
        self.set_shares();
        match self.turns.next() {
            (Side::Walk, ticks) => {
                let outlook = self.outlook_of_learning();
                self.latest = self.engines.prepare(&mut self.walk, &self.root, outlook)?;
                Ok(self.advance_walk(ticks, visit))
            }
            (Side::Portfolio, _) => self.advance_portfolio(visit),
            (Side::Probes, _) => self.probe().map(|()| Step::Paused),
            (Side::Lattice, ticks) => self.advance_lattice(ticks, visit),
        }
    }

    /// With no ticks, it only hands over the solutions that it has in hand.
    pub(super) fn advance_walk(
        &mut self,
        ticks: u64,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Step {
        let (mut left, mut found) = (ticks, 0);
        let step = self.walk.advance(&mut left, &mut |chosen| {
            found += 1;
            visit(chosen)
        });
        let spent = ticks - left;
        self.root.control.meter(self.latest).add(spent as usize);
        self.turns.charge(Side::Walk, spent);
        self.engines.charge(spent, found);
        self.shared.add_listed(found);
        self.since_solution = if found > 0 {
            0
        } else {
            self.since_solution + spent
        };
        self.broken_slice = (step == Step::Broken).then_some(left);
        step
    }

    fn advance_portfolio(
        &mut self,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<Step, Stop> {
        let (before, goal) = (self.portfolio.work(), self.shared.goal);
        let (method, report) = self.portfolio.take_turn()?;
        self.turns
            .charge(Side::Portfolio, self.portfolio.work() - before);
        match report {
            Some(Report::Solution(solution)) => return Ok(self.accept(solution, method, visit)),
            Some(Report::Total(total)) if goal.is_whole || total == 0 => {
                self.shared.set_total(total, method)
            }
            _ => {}
        }
        Ok(Step::Paused)
    }

    fn advance_lattice(
        &mut self,
        ticks: u64,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<Step, Stop> {
        let wants_few = self.wants_few();
        let lattice = self.lattice.as_mut().expect("the turn was booked");
        let (spent, solution) = lattice.take_turn(&self.root, ticks, &self.shared)?;
        self.turns.charge(Side::Lattice, spent);
        Ok(match solution.filter(|_| wants_few).map(Vec::from) {
            Some(solution) => self.accept(solution, Method::Lattice, visit),
            None => Step::Paused,
        })
    }

    /// Takes a solution from a method other than the walk.
    fn accept(
        &mut self,
        solution: Vec<u32>,
        method: Method,
        visit: &mut impl FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Step {
        let goal = self.shared.goal;
        // A first solution cannot be a repeat, so the walk need not go there.
        if goal.is_whole && goal.wanted == Some(1) {
            self.latest = method;
            self.shared.add_listed(1);
            if visit(&solution).is_break() {
                return Step::Broken;
            }
        } else {
            self.shared.add_hint(solution);
        }
        Step::Paused
    }

    /// Whether the caller may be content with a few solutions, which the portfolio can then supply.
    fn wants_few(&self) -> bool {
        let few = self.root.control.tuning().search.few_solutions;
        self.shared
            .goal
            .wanted
            .is_none_or(|wanted| wanted <= few.max(1))
    }

    /// The ticks that an engine is expected to take for all this thread's walk, unless it has proved
    /// that wrong.
    fn expected_ticks(&self) -> Option<f64> {
        let control = &self.root.control;
        let by_engine = self.engines.spent(Method::Listing) as f64;
        let own_part = self.forecast.ticks()? / control.threads() as f64;
        (by_engine < control.tuning().search.overrun * own_part).then_some(own_part)
    }

    /// How far off the walk's end is, as a factor on the shares of the methods that might end it sooner.
    fn remoteness(&self) -> f64 {
        let reach = self.root.control.tuning().search.reach * self.work() as f64;
        let factor = self
            .expected_ticks()
            .map_or(1.0, |ticks| ticks / reach.max(1.0));
        factor.clamp(1.0 / MOST_FOR_FORECAST, MOST_FOR_FORECAST)
    }

    /// The shares are for each tick of the walk.
    fn set_shares(&mut self) {
        let tuning = &self.root.control.tuning().search;
        let has_solution = self.shared.has_solution();
        let share = if has_solution {
            self.share_for_more()
        } else {
            self.share_for_first()
        };
        let is_wanted = !has_solution || self.since_solution >= tuning.patience;
        let next = self.portfolio.next_ticks().filter(|_| is_wanted);
        self.turns.set_share(Side::Portfolio, share);
        self.turns.book(Side::Portfolio, next);

        let all_work = if has_solution { 1.0 } else { 1.0 + share };
        let probing = match self.forecast.is_rough() {
            true => tuning.share_of_first_probes,
            false => tuning.share_of_probing,
        };
        self.turns.set_share(Side::Probes, probing * all_work);

        let lattice = self.promise_of_lattice();
        let share = tuning.share_of_lattice * lattice.unwrap_or(1.0) * all_work;
        self.turns.set_share(Side::Lattice, share);
        (self.turns).book(Side::Lattice, lattice.map(|_| tuning.finding_turn));
    }

    /// The portfolio's share while no solution is known.
    fn share_for_first(&self) -> f64 {
        let (tuning, promise) = (&self.root.control.tuning().search, self.portfolio.promise());
        let is_within = |reach: f64| {
            let ticks = reach * self.portfolio.work() as f64;
            self.expected_ticks()
                .is_some_and(|expected| expected < ticks)
        };
        if self.shared.goal.is_unlimited_count() {
            tuning.share_of_portfolio
        } else if !self.wants_few() && is_within(tuning.reach / self.promise_of_learning().max(1.0))
        {
            tuning.least_share
        } else if !self.wants_few() {
            tuning.share_when_listing * promise * self.remoteness().max(1.0)
        } else if is_within(tuning.reach_when_finding) {
            tuning.share_when_in_reach
        } else if self.is_shallow {
            tuning.share_when_shallow * promise
        } else {
            tuning.share_of_portfolio * promise
        }
    }

    /// Its share once one is known, and the walk is stuck.
    fn share_for_more(&self) -> f64 {
        let tuning = &self.root.control.tuning().search;
        let usual = if self.wants_few() {
            tuning.share_when_stuck
        } else {
            tuning.least_share
        };
        usual / f64::from(1 << self.useless_hints.min(8))
    }

    /// The work that clause learning deserves for each tick of the engine. Until there is a solution
    /// it gets none, since the portfolio has its own.
    fn outlook_of_learning(&self) -> Option<f64> {
        let tuning = &self.root.control.tuning().search;
        let promise = self.promise_of_learning();
        let factor = promise * promise.max(1.0) * self.remoteness();
        let usual = if self.shared.goal.is_unlimited_count() {
            tuning.share_of_portfolio
        } else if self.is_learning_overdue() {
            0.0
        } else if self.was_steered {
            tuning.share_after_steering
        } else {
            tuning.share_of_walk_learning
        };
        self.shared.has_solution().then_some(usual * factor)
    }

    /// Whether learning has had all the work that is worth risking on it, however good its clauses look.
    fn is_learning_overdue(&self) -> bool {
        let risk = self.root.control.tuning().search.risk_on_learning;
        let learnt = self.engines.spent(Method::Learning) as f64;
        self.expected_ticks()
            .is_some_and(|ticks| learnt > risk * ticks)
    }

    fn probe(&mut self) -> Result<(), Stop> {
        self.turns
            .charge(Side::Probes, self.forecast.improve(&self.root)?);
        self.turns
            .book(Side::Probes, Some(self.forecast.next_ticks));
        Ok(())
    }

    /// Whether any method has found a solution, which the walk may not have given yet.
    pub fn has_solution(&self) -> bool {
        self.shared.has_solution()
    }

    /// Whether some method has shown that no thread has anything left to list.
    pub fn is_over(&self) -> bool {
        self.shared.ended_by().is_some()
    }

    /// The method of its latest solution, or of the end of the search.
    pub fn latest(&self) -> Method {
        self.latest
    }

    /// The ticks of all its methods.
    pub fn work(&self) -> u64 {
        self.turns.total()
    }

    /// The ticks of its walk.
    pub fn walked(&self) -> u64 {
        self.turns.spent(Side::Walk)
    }

    fn promise_of_learning(&self) -> f64 {
        let promise = self
            .walk
            .promise_of_learning()
            .or(self.portfolio.promise_of_learning());
        promise.unwrap_or(1.0)
    }

    /// How much better it is doing than an engine alone would, by and large.
    pub fn promise(&self) -> f64 {
        let learning = self.engines.share_of_learning();
        let lattice = self
            .promise_of_lattice()
            .or(self.is_narrowed.then_some(1.0));
        let of_lattice = lattice.map_or(0.0, |promise| promise * WORTH_OF_LATTICE);
        of_lattice.max(learning.unwrap_or(self.promise_of_learning()))
    }

    fn promise_of_lattice(&self) -> Option<f64> {
        self.lattice.as_ref()?.promise()
    }

    pub(super) fn split(&mut self) -> Option<Vec<Piece>> {
        self.walk.split()
    }

    pub(super) fn rest(&self) -> impl Iterator<Item = Piece> {
        self.walk.rest()
    }
}
