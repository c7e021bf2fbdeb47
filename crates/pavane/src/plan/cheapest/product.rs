//! The search of a whole problem: its independent components take turns until each is finished.

use std::sync::Mutex;

use num_integer::gcd;

use super::component::ComponentSearch;
use super::first::CheapFirst;
use super::standing::Standing;
use super::{Answer, EarlyEnd, Request};
use crate::cheapest::{Costed, Priced};
use crate::matrix::{Component, Residual};
use crate::plan::find::Finder;
use crate::run::{Progress, SLICE, Stop, Turns, lock, side_by_side};

/// Unfinished components are shared out among the threads when each gets at least this many; fewer
/// are searched one after another by all threads.
const COMPONENTS_PER_THREAD: usize = 2;

/// The bytes for open nodes, unless the memory is bounded. Beyond them the search goes on depth
/// first.
const MEMORY: usize = 1 << 30;

pub(super) struct Product<'a> {
    root: &'a Residual,
    request: Request<'a>,
    /// The greatest common divisor of the costs. The components count in these, so that a bound is
    /// rounded up to a cost that a solution can have.
    unit: i128,
    /// The options that every answer has, and the cheapest solutions of the finished components
    /// that have a choice.
    certain: Vec<u32>,
    lists: Vec<Vec<Priced>>,
    /// The figures of those together.
    settled: Standing,
    is_impossible: bool,
    unfinished: Vec<ComponentSearch>,
    /// The ticks so far, as if the components had taken their turns one after another.
    work: u64,
}

impl<'a> Product<'a> {
    pub fn new(root: &'a Residual, request: Request<'a>) -> Result<Self, Stop> {
        let unit = request.costs_in(root).fold(0, |unit, cost| match unit {
            1 => 1,
            _ => gcd(cost.unsigned_abs(), unit),
        });
        let cost = |option: u32| request.costs[option as usize];
        let in_units = |&option: &u32| match i64::try_from(unit) {
            Ok(0 | 1) => cost(option),
            Ok(unit) => cost(option) / unit,
            Err(_) => cost(option).signum(),
        };
        let mut product = Self {
            root,
            request,
            unit: unit.max(1).into(),
            certain: root.taken.clone(),
            lists: Vec::new(),
            settled: Standing::certain(request.cost(&root.taken), request.wanted),
            is_impossible: false,
            unfinished: Vec::new(),
            work: 0,
        };
        for Component { matrix, options } in root.components() {
            request.control.check()?;
            let costs = options.iter().map(in_units).collect();
            product.keep(ComponentSearch::new(
                Costed::new(matrix, costs),
                options,
                request,
            )?);
        }
        Ok(product)
    }

    pub fn run(mut self) -> Answer {
        let stop = self.take_turns().err().filter(|_| !self.is_over());
        self.request.control.report_last(self.progress());
        let floor = self.standing().floor();
        if self.is_impossible {
            return Answer::whole(Vec::new(), None);
        }
        self.lists.push(vec![(0, self.certain)]);
        for component in self.unfinished {
            self.lists.push(component.into_solutions());
        }
        Answer {
            lists: self.lists,
            end: stop.map_or(Ok(floor), |reason| Err(EarlyEnd { reason, floor })),
        }
    }

    /// Keeps a component for its next turn, or only its solutions if it is finished.
    fn keep(&mut self, component: ComponentSearch) {
        if !component.is_finished() {
            return self.unfinished.push(component);
        }
        self.settled = self.settled.with(component.standing(), self.unit);
        let solutions = component.into_solutions();
        match &solutions[..] {
            [] => self.is_impossible = true,
            [(_, only)] => self.certain.extend(only),
            _ => self.lists.push(solutions),
        }
    }

    fn remove_finished(&mut self) {
        for component in std::mem::take(&mut self.unfinished) {
            self.keep(component);
        }
    }

    fn take_turns(&mut self) -> Result<(), Stop> {
        self.until_first_solutions()?;
        while !self.is_over() {
            self.round()?;
        }
        Ok(())
    }

    /// Takes turns with the methods that find a solution, while some component lacks one.
    fn until_first_solutions(&mut self) -> Result<(), Stop> {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        enum Side {
            Bounding,
            Finding,
        }
        let (control, tuning) = (self.request.control, self.request.control.tuning());
        let (wanted, share) = match self.request.has_one_cost(self.root) {
            true => (
                self.request.wanted,
                tuning.cheapest.share_of_finding_at_one_cost,
            ),
            false => (1, tuning.cheapest.share_of_finding),
        };
        let mut turns = Turns::new();
        turns.enter(Side::Bounding, 1.0, 0);
        turns.enter(Side::Finding, share, 0);
        // Gives branch and bound its turns, and returns the ticks then due to finding, if any are.
        let bound = |product: &mut Self, turns: &mut Turns<Side>| loop {
            let lacks = |component: &ComponentSearch| component.lacks(wanted);
            if product.is_over() || !product.unfinished.iter().any(lacks) {
                return Ok(None);
            } else if turns.next().0 == Side::Finding {
                return Ok(Some(turns.credit(Side::Finding) + 1));
            }
            turns.charge(Side::Bounding, product.round()?);
        };

        if bound(self, &mut turns)?.is_none() {
            return Ok(());
        }
        let sorted = CheapFirst::new(self.root, self.request)?;
        let mut finder = Finder::new(&sorted.residual, wanted, control);
        while let Some(ticks) = bound(self, &mut turns)? {
            let before = control.work();
            if let Some(found) = finder.advance(ticks)? {
                return self.adopt(&sorted, &found, found.len() < wanted);
            }
            turns.charge(Side::Finding, control.work() - before);
        }
        Ok(())
    }

    /// Hands solutions of the whole problem to the components.
    fn adopt(&mut self, sorted: &CheapFirst, found: &[Vec<u32>], is_all: bool) -> Result<(), Stop> {
        for solution in found {
            let chosen = sorted.chosen(solution, self.request);
            for component in &mut self.unfinished {
                component.offer(|option| chosen[option as usize]);
            }
            if let Err(stop) = self.request.control.check() {
                self.remove_finished();
                return Err(stop);
            }
        }
        if is_all {
            self.unfinished.iter_mut().for_each(ComponentSearch::finish);
        }
        self.remove_finished();
        Ok(())
    }

    /// Gives every unfinished component a turn, so that each soon has a solution. Returns the
    /// ticks.
    fn round(&mut self) -> Result<u64, Stop> {
        self.share_out_gap();
        let (before, outcome) = (self.work, self.advance_each());
        self.remove_finished();
        outcome?;
        self.request.control.report(|| self.progress());
        Ok(self.work - before)
    }

    /// Gives the unfinished components equal shares of what is left of the gap, to prune by. What
    /// one of them turns out not to need comes back when it finishes.
    fn share_out_gap(&mut self) {
        let standing = self.standing();
        let Some(ceiling) = standing.ceiling() else {
            return;
        };
        let left = self.request.gap.assured(standing.bound, ceiling) - standing.slack;
        let share = left.max(0) / self.unit / self.unfinished.len() as i128;
        for component in &mut self.unfinished {
            component.add_slack(share);
        }
    }

    fn advance_each(&mut self) -> Result<(), Stop> {
        let (control, count) = (self.request.control, self.unfinished.len());
        let memory = control.memory.bound().unwrap_or(MEMORY) / count;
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
            self.work += component.advance(threads, memory, control)?;
            if component.is_impossible() {
                return Ok(());
            }
        }
        let waiting = Mutex::new(waiting);
        let next = || lock(&waiting).next();
        let take_components = |work: &mut u64| {
            while let Some(component) = next() {
                *work += component.advance(1, memory, control)?;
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
        if self.is_impossible || self.unfinished.is_empty() {
            return true;
        }
        let standing = self.standing();
        let is_near = |ceiling| self.request.gap.admits(standing.floor(), ceiling);
        standing.ceiling().is_some_and(is_near)
    }

    fn standing(&self) -> Standing {
        let each = self.unfinished.iter().map(ComponentSearch::standing);
        each.fold(self.settled, |all, own| all.with(own, self.unit))
    }

    /// The cheapest solution so far, once every component has one.
    fn best_options(&self) -> Option<Vec<usize>> {
        let mut options = self.certain.clone();
        options.extend(self.lists.iter().flat_map(|list| &list[0].1));
        for component in &self.unfinished {
            options.extend(component.best_options()?);
        }
        options.sort_unstable();
        Some(options.into_iter().map(|option| option as usize).collect())
    }

    fn progress(&self) -> Progress {
        let Standing { least, bound, .. } = self.standing();
        let is_possible = |_: &i128| !self.is_impossible;
        Progress {
            best_cost: least.filter(is_possible),
            best_options: self.best_options().filter(|_| !self.is_impossible),
            cost_bound: Some(bound).filter(is_possible),
            share: self
                .unfinished
                .iter()
                .map(ComponentSearch::share_done)
                .min_by(f64::total_cmp),
            ..Progress::default()
        }
    }
}
