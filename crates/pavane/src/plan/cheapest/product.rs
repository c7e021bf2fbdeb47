//! The search of a whole problem: its independent components take turns until each is finished.

use std::cell::OnceCell;
use std::sync::Mutex;

use num_integer::gcd;

use super::component::{ComponentSearch, Terms};
use super::first::CheapFirst;
use super::{Answer, Request};
use crate::cheapest::{Costed, Priced, cheapest_unions};
use crate::matrix::{Residual, components};
use crate::plan::find::Finder;
use crate::run::{Progress, SLICE, Stop, side_by_side};

/// Unfinished components are shared out among the threads when each gets at least this many; fewer are
/// searched one after another by all threads.
const COMPONENTS_PER_THREAD: usize = 2;

/// The bytes for open nodes, unless the memory is bounded. Beyond them the search goes on depth first.
const MEMORY: u64 = 1 << 30;

pub(super) struct Product<'a> {
    root: &'a Residual,
    request: Request<'a>,
    /// The greatest common divisor of the costs. The components count in these, so that a bound is
    /// rounded up to a cost that a solution can have.
    unit: i128,
    /// The options that every answer has, and the cheapest solutions of the finished components that
    /// have a choice.
    certain: Vec<u32>,
    lists: Vec<Vec<Priced>>,
    /// The least cost of those together.
    settled_cost: i128,
    is_impossible: bool,
    unfinished: Vec<ComponentSearch>,
    /// The ticks so far, as if the components had taken their turns one after another.
    work: u64,
}

impl<'a> Product<'a> {
    pub fn new(root: &'a Residual, request: Request<'a>) -> Result<Self, Stop> {
        let cost = |option: u32| request.costs[option as usize];
        let unit = root.options.iter().fold(0, |unit, &option| {
            if unit == 1 {
                1
            } else {
                gcd(cost(option).unsigned_abs(), unit)
            }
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
            search.file(ComponentSearch::new(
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
        self.lists.extend(
            self.unfinished
                .into_iter()
                .map(ComponentSearch::into_solutions),
        );
        Answer {
            solutions: cheapest_unions(self.lists, self.request.wanted),
            stopped: stop.map(|stop| (stop, floor)),
        }
    }

    /// Keeps a component for its next turn, or only its solutions if it is finished.
    fn file(&mut self, component: ComponentSearch) {
        if component.bound().is_some() {
            return self.unfinished.push(component);
        }
        self.settled_cost = self.total(component.lower_bound());
        let solutions = component.into_solutions();
        match &solutions[..] {
            [] => self.is_impossible = true,
            [(_, only)] => self.certain.extend(only),
            _ => self.lists.push(solutions),
        }
    }

    fn refile(&mut self) {
        for component in std::mem::take(&mut self.unfinished) {
            self.file(component);
        }
    }

    fn take_turns(&mut self) -> Result<(), Stop> {
        let control = self.request.control;
        let (wanted, weight) = match self.request.has_one_cost(self.root) {
            true => (
                self.request.wanted,
                control.tuning().share_of_finding_at_one_cost,
            ),
            false => (1, control.tuning().share_of_finding),
        };
        let (scout, mut finder, mut is_scouting) = (OnceCell::new(), None, true);
        while !self.is_over() {
            let before = self.work;
            let outcome = self.round();
            self.refile();
            outcome?;
            control.report(|| self.progress());
            is_scouting &= !self.is_over()
                && self
                    .unfinished
                    .iter()
                    .any(|component| component.lacks(wanted));
            if !is_scouting {
                finder = None;
                continue;
            }
            let scout = match scout.get() {
                Some(scout) => scout,
                None => {
                    let new = CheapFirst::new(self.root, self.request)?;
                    scout.get_or_init(|| new)
                }
            };
            let finder =
                finder.get_or_insert_with(|| Finder::new(&scout.residual, wanted, control));
            if let Some(found) = finder.advance(((self.work - before) as f64 * weight) as u64)? {
                is_scouting = false;
                self.adopt(scout, &found, found.len() < wanted)?;
            }
        }
        Ok(())
    }

    /// Hands the scout's solutions to the components.
    fn adopt(&mut self, scout: &CheapFirst, found: &[Vec<u32>], is_all: bool) -> Result<(), Stop> {
        for solution in found {
            let chosen = scout.chosen(solution, self.request);
            self.unfinished
                .iter_mut()
                .for_each(|component| component.offer(&chosen));
            if let Err(stop) = self.request.control.check() {
                self.refile();
                return Err(stop);
            }
        }
        if is_all {
            self.unfinished.iter_mut().for_each(ComponentSearch::finish);
        }
        self.refile();
        Ok(())
    }

    /// Gives every unfinished component a turn, so that each soon has a solution.
    fn round(&mut self) -> Result<(), Stop> {
        let (control, count) = (self.request.control, self.unfinished.len());
        let memory = control.memory.bound().unwrap_or(MEMORY) as usize / count;
        let mut waiting = self.unfinished.iter_mut();
        let share_out = count / COMPONENTS_PER_THREAD >= control.threads();
        // A small problem never starts a thread.
        while !share_out || self.work < SLICE {
            let Some(component) = waiting.next() else {
                return Ok(());
            };
            let threads = if self.work < SLICE {
                1
            } else {
                control.threads()
            };
            self.work += component.advance(Terms {
                control,
                threads,
                memory,
            })?;
            if component.is_impossible() {
                return Ok(());
            }
        }
        let waiting = Mutex::new(waiting);
        let next = || waiting.lock().ok()?.next();
        let take_components = |work: &mut u64| {
            while let Some(component) = next() {
                *work += component.advance(Terms {
                    control,
                    threads: 1,
                    memory,
                })?;
                while component.is_impossible() && next().is_some() {}
            }
            Ok(())
        };
        let mut work = vec![0; control.threads()];
        let outcomes = side_by_side(&mut work, take_components, || ());
        self.work += work.iter().sum::<u64>();
        outcomes.into_iter().collect()
    }

    fn is_over(&self) -> bool {
        self.is_impossible || self.unfinished.is_empty()
    }

    /// The cost of a solution whose unfinished components add up to this many units.
    fn total(&self, units: i128) -> i128 {
        self.settled_cost + self.unit * units
    }

    fn lower_bound(&self) -> i128 {
        self.total(
            self.unfinished
                .iter()
                .map(ComponentSearch::lower_bound)
                .sum(),
        )
    }

    fn progress(&self) -> Progress {
        let least: Option<i128> = self.unfinished.iter().map(ComponentSearch::least).sum();
        let is_possible = |_: &i128| !self.is_impossible;
        Progress {
            best_cost: least.map(|units| self.total(units)).filter(is_possible),
            cost_bound: Some(self.lower_bound()).filter(is_possible),
            share: self
                .unfinished
                .iter()
                .map(ComponentSearch::share_done)
                .min_by(f64::total_cmp),
            work: Some(self.work),
            ..Progress::default()
        }
    }
}
