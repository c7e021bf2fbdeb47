//! The search of a whole problem: its independent parts take turns until each is finished.

use std::cell::OnceCell;
use std::sync::Mutex;

use super::best::Priced;
use super::combine::cheapest_unions;
use super::model::Costed;
use super::part::{Part, Terms};
use super::scout::Scout;
use super::threads::side_by_side;
use super::{Answer, Request};
use crate::plan::finding::Finder;
use crate::reduce::Residual;
use crate::reduce::components::components;
use crate::solve::{Progress, SLICE, Stop};

/// Unfinished parts are shared out among the threads when each gets at least this many; fewer are
/// searched one after another by all threads.
const PARTS_A_THREAD: usize = 2;

/// The scout's work for each tick of the parts', and the same where all options have one cost, so
/// that the first solution is likely to be the answer.
const SCOUT_WEIGHT: f64 = 1.0 / 3.0;
const SCOUT_WEIGHT_AT_ONE_COST: f64 = 4.0;

pub(super) struct Search<'a> {
    root: &'a Residual,
    request: Request<'a>,
    /// The greatest common divisor of the costs. The parts count in these, so that a bound is
    /// rounded up to a cost that a solution can have.
    unit: i128,
    /// The options that every answer has, and the cheapest solutions of the finished parts that
    /// have a choice.
    certain: Vec<u32>,
    lists: Vec<Vec<Priced>>,
    /// The least cost of those together.
    settled_cost: i128,
    is_impossible: bool,
    unfinished: Vec<Part>,
    /// The ticks so far, as if the parts had taken their turns one after another.
    work: u64,
}

impl<'a> Search<'a> {
    pub fn new(root: &'a Residual, request: Request<'a>) -> Result<Self, Stop> {
        let cost = |option: u32| request.costs[option as usize];
        let unit = root.options.iter().fold(0, |unit, &option| {
            divisor(cost(option).unsigned_abs(), unit)
        });
        let in_units = |&option: &u32| match i64::try_from(unit) {
            Ok(0 | 1) => cost(option),
            Ok(unit) => cost(option) / unit,
            Err(_) => cost(option).signum(),
        };
        let mut search = Self {
            root,
            request,
            unit: unit.max(1).into(),
            certain: root.taken.clone(),
            lists: Vec::new(),
            settled_cost: request.cost(&root.taken),
            is_impossible: false,
            unfinished: Vec::new(),
            work: 0,
        };
        for mut component in components(&root.matrix) {
            request.control.check()?;
            component
                .options
                .iter_mut()
                .for_each(|option| *option = root.options[*option as usize]);
            let costs = component.options.iter().map(in_units).collect();
            let problem = Costed {
                matrix: component.matrix,
                costs,
            };
            search.file(Part::new(
                problem,
                component.options,
                request.wanted,
                request.control,
            )?);
        }
        Ok(search)
    }

    pub fn run(mut self) -> Answer {
        let stop = self.take_turns().err().filter(|_| !self.is_over());
        self.request.control.report_last(self.progress());
        let floor = match &self.unfinished[..] {
            // Its solutions in hand then make the only unions that the bound does not cover.
            [only] if self.lists.is_empty() => self.total(only.bound().unwrap_or(0)),
            _ => self.lower_bound(),
        };
        if self.is_impossible {
            return Answer::default();
        }
        self.lists.push(vec![(0, self.certain)]);
        self.lists
            .extend(self.unfinished.into_iter().map(Part::into_solutions));
        Answer {
            solutions: cheapest_unions(self.lists, self.request.wanted),
            stopped: stop.map(|stop| (stop, floor)),
        }
    }

    /// Keeps a part for its next turn, or only its solutions if it is finished.
    fn file(&mut self, part: Part) {
        if part.bound().is_some() {
            return self.unfinished.push(part);
        }
        self.settled_cost = self.total(part.lower_bound());
        let solutions = part.into_solutions();
        match &solutions[..] {
            [] => self.is_impossible = true,
            [(_, only)] => self.certain.extend(only),
            _ => self.lists.push(solutions),
        }
    }

    fn refile(&mut self) {
        for part in std::mem::take(&mut self.unfinished) {
            self.file(part);
        }
    }

    fn take_turns(&mut self) -> Result<(), Stop> {
        let Request {
            settings, control, ..
        } = self.request;
        let (wanted, weight) = match self.request.has_one_cost(self.root) {
            true => (self.request.wanted, SCOUT_WEIGHT_AT_ONE_COST),
            false => (1, SCOUT_WEIGHT),
        };
        let (scout, mut finder, mut is_scouting) = (OnceCell::new(), None, true);
        while !self.is_over() {
            let before = self.work;
            let outcome = self.sweep();
            self.refile();
            outcome?;
            control.report(|| self.progress());
            is_scouting &= !self.is_over() && self.unfinished.iter().any(|part| part.lacks(wanted));
            if !is_scouting {
                finder = None;
                continue;
            }
            let scout = match scout.get() {
                Some(scout) => scout,
                None => {
                    let new = Scout::new(self.root, self.request)?;
                    scout.get_or_init(|| new)
                }
            };
            let finder = finder
                .get_or_insert_with(|| Finder::new(&scout.residual, settings, wanted, control));
            if let Some(found) = finder.advance(((self.work - before) as f64 * weight) as u64)? {
                is_scouting = false;
                self.adopt(scout, &found, found.len() < wanted)?;
            }
        }
        Ok(())
    }

    /// Hands the scout's solutions to the parts.
    fn adopt(&mut self, scout: &Scout, found: &[Vec<u32>], is_all: bool) -> Result<(), Stop> {
        for solution in found {
            let chosen = scout.chosen(solution, self.request);
            self.unfinished
                .iter_mut()
                .for_each(|part| part.offer(&chosen));
            if let Err(stop) = self.request.control.check() {
                self.refile();
                return Err(stop);
            }
        }
        if is_all {
            self.unfinished.iter_mut().for_each(Part::finish);
        }
        self.refile();
        Ok(())
    }

    /// Gives every unfinished part a turn, so that each soon has a solution.
    fn sweep(&mut self) -> Result<(), Stop> {
        let (control, count) = (self.request.control, self.unfinished.len());
        let memory = self.request.memory / count;
        let mut waiting = self.unfinished.iter_mut();
        let share_out = count / PARTS_A_THREAD >= control.threads();
        // A small problem never starts a thread.
        while !share_out || self.work < SLICE {
            let Some(part) = waiting.next() else {
                return Ok(());
            };
            let threads = if self.work < SLICE {
                1
            } else {
                control.threads()
            };
            self.work += part.advance(Terms {
                control,
                threads,
                memory,
            })?;
            if part.is_impossible() {
                return Ok(());
            }
        }
        let waiting = Mutex::new(waiting);
        let next = || waiting.lock().ok()?.next();
        let take_parts = |work: &mut u64| {
            while let Some(part) = next() {
                *work += part.advance(Terms {
                    control,
                    threads: 1,
                    memory,
                })?;
                while part.is_impossible() && next().is_some() {}
            }
            Ok(())
        };
        let mut work = vec![0; control.threads()];
        let outcomes = side_by_side(&mut work, take_parts);
        self.work += work.iter().sum::<u64>();
        outcomes.into_iter().collect()
    }

    fn is_over(&self) -> bool {
        self.is_impossible || self.unfinished.is_empty()
    }

    /// The cost of a solution whose unfinished parts add up to this many units.
    fn total(&self, units: i128) -> i128 {
        self.settled_cost + self.unit * units
    }

    fn lower_bound(&self) -> i128 {
        self.total(self.unfinished.iter().map(Part::lower_bound).sum())
    }

    fn progress(&self) -> Progress {
        let least: Option<i128> = self.unfinished.iter().map(Part::least).sum();
        let is_possible = |_: &i128| !self.is_impossible;
        Progress {
            best_cost: least.map(|units| self.total(units)).filter(is_possible),
            cost_bound: Some(self.lower_bound()).filter(is_possible),
            share: self
                .unfinished
                .iter()
                .map(Part::share_done)
                .min_by(f64::total_cmp),
            work: Some(self.work),
            ..Progress::default()
        }
    }
}

/// The greatest common divisor.
fn divisor(mut one: u64, mut other: u64) -> u64 {
    while other > 1 {
        (one, other) = (other, one % other);
    }
    if other == 1 { 1 } else { one }
}
