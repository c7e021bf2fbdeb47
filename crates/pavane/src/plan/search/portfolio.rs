//! The methods that look for any solution of the whole root, or show that there is none.
//!
//! Each is set up in its first turn, so one that never gets a turn costs nothing. Its share is its
//! usual one, times how well it says that it is doing.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Goal;
use super::counting::Counting;
use super::programs::Programs;
use crate::find::{
    Beliefs, Conflicts, Finding, Learning, LocalSearch, Reinforcement, Restarts, Tabu, Verdict,
    suits_beliefs,
};
use crate::list::Root;
use crate::matrix::{Entry, Matrix, Residual};
use crate::plan::prepare::preparation_ticks;
use crate::proof::{self, Attempt};
use crate::run::{Control, Meter, Method, Step, Stop, Turns};
use crate::sat;
use crate::symmetry::Group;

/// The ticks that it takes to set up a search with restarts, for each unit of the matrix's size.
const SET_UP_PER_SIZE: u64 = 10;

/// Each search for a proof or for symmetry starts afresh, with this many times the ticks, up to a few seconds.
const GROWTH: u64 = 4;
const LONGEST_ATTEMPT: u64 = 1 << 32;

/// The first search for symmetry gets this many times what it takes to set up clause learning.
const FIRST_SYMMETRY: u64 = 3;

/// What is left of the share of a search whose partial solutions are far behind another's.
const LEAST_FACTOR_FOR_LAG: f64 = 0.2;

/// What a method has found out.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Report {
    /// In original numbers.
    Solution(Vec<u32>),
    /// How many solutions there are.
    Total(u64),
}

pub(super) struct Portfolio {
    root: Arc<Residual>,
    /// Counts the work of this portfolio alone.
    control: Control,
    random: ChaCha8Rng,
    turns: Turns,
    /// The usual share of each method that takes part, and the ticks that it takes to set up.
    entrants: BTreeMap<Method, (f64, u64)>,
    running: BTreeMap<Method, Box<dyn Finding>>,
    /// The generators that clause learning is to use.
    symmetries: Vec<Vec<(u32, u32)>>,
    counting: Option<Counting>,
    programs: Option<Programs>,
    promise_of_learning: Option<f64>,
}

impl Portfolio {
    /// For the thread with this index.
    pub fn new(root: &Root, index: u64, goal: Goal) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(root.control.settings.seed.unwrap_or(0));
        random.set_stream(index);
        let mut portfolio = Self {
            root: Arc::clone(&root.residual),
            control: root.control.on_the_side(),
            random,
            turns: Turns::new(),
            entrants: BTreeMap::new(),
            running: BTreeMap::new(),
            symmetries: Vec::new(),
            counting: None,
            programs: None,
            promise_of_learning: None,
        };
        if root.control.settings.is_auto() {
            portfolio.choose_entrants(index, goal, &root.control);
        }
        for (&method, &(share, set_up)) in &portfolio.entrants {
            portfolio.turns.enter(method, share, set_up);
        }
        portfolio
    }

    fn choose_entrants(&mut self, index: u64, goal: Goal, control: &Control) {
        let (matrix, tuning) = (&self.root.matrix, &self.control.tuning().search);
        let mut enter =
            |method: Method, share, set_up| _ = self.entrants.insert(method, (share, set_up));
        let set_up = SET_UP_PER_SIZE * matrix.size() as u64;
        enter(Method::Conflicts, tuning.share_of_conflicts, set_up);
        if suits_beliefs(matrix) {
            let part = primary_part(matrix);
            enter(Method::Beliefs, part * tuning.share_of_beliefs, set_up);
            let wait = tuning.reinforcement_wait * set_up;
            enter(
                Method::Reinforcement,
                part * tuning.share_of_reinforcement,
                wait,
            );
        }
        if let Some(set_up) = sat::set_up_ticks(matrix, control) {
            enter(Method::Learning, tuning.share_of_learning, set_up);
            enter(
                Method::Symmetry,
                tuning.share_of_symmetry,
                FIRST_SYMMETRY * set_up,
            );
            enter(Method::LocalSearch, tuning.share_of_local_search, set_up);
        }
        if matrix.has_weights() {
            let ticks = Programs::set_up_ticks(matrix);
            enter(Method::LinearPrograms, tuning.share_of_programs, ticks);
            if Tabu::suits(matrix) {
                enter(Method::Tabu, tuning.share_of_tabu, set_up);
            }
        }
        // Proofs and counts owe nothing to luck, so one thread is enough.
        if index == 0 {
            let ticks = GROWTH * preparation_ticks(matrix, &self.control) + 1;
            enter(Method::Proofs, tuning.share_of_proofs, ticks);
            if !goal.is_beside_count {
                enter(
                    Method::CountingSearch,
                    tuning.share_of_counting,
                    Counting::set_up_ticks(matrix),
                );
            }
        }
    }

    /// The same with only some of its methods, if the first of them takes part.
    #[cfg(test)]
    pub fn keeping(mut self, methods: &[Method]) -> Option<Self> {
        for &method in self
            .entrants
            .keys()
            .filter(|method| !methods.contains(method))
        {
            self.turns.book(method, None);
        }
        self.entrants.contains_key(&methods[0]).then_some(self)
    }

    /// The ticks of the next turn, if any method takes part.
    pub fn next_ticks(&self) -> Option<u64> {
        (!self.entrants.is_empty()).then(|| self.turns.next().1)
    }

    pub fn work(&self) -> u64 {
        self.turns.total()
    }

    /// How well its methods are doing between them, as a factor on its usual share. It is at least
    /// one, since the walk need be doing no better.
    pub fn promise(&self) -> f64 {
        let searches = self
            .entrants
            .iter()
            .filter(|(method, _)| **method != Method::Symmetry);
        let shares = searches.map(|(&method, &(usual, _))| (self.turns.share(method), usual));
        let (now, usual) = shares.fold((0.0, 0.0), |sums, it| (sums.0 + it.0, sums.1 + it.1));
        if now > usual { now / usual } else { 1.0 }
    }

    pub fn promise_of_learning(&self) -> Option<f64> {
        self.promise_of_learning
    }

    /// Gives a turn to the method that is owed one.
    pub fn take_turn(&mut self) -> Result<(Method, Option<Report>), Stop> {
        let ((method, ticks), before) = (self.turns.next(), self.control.work());
        let report = match method {
            Method::Proofs => self.try_proofs(ticks),
            Method::Symmetry => self.seek_symmetry(ticks).map(|()| None)?,
            Method::CountingSearch => self.advance_count()?,
            Method::LinearPrograms => self.advance_programs(ticks)?,
            _ => self.advance_finding(method, ticks)?,
        };
        self.turns.charge(method, self.control.work() - before);
        Ok((method, report))
    }

    fn try_proofs(&mut self, ticks: u64) -> Option<Report> {
        let meter = &mut self.control.meter(Method::Proofs).limited(ticks);
        let attempt = proof::attempt(&self.root.matrix, meter);
        let may_try_again = attempt == Attempt::Unfinished && ticks < LONGEST_ATTEMPT;
        self.turns
            .book(Method::Proofs, may_try_again.then(|| ticks * GROWTH));
        (attempt == Attempt::Proved).then_some(Report::Total(0))
    }

    /// Clause learning starts afresh if there are more symmetries than it knew of.
    fn seek_symmetry(&mut self, ticks: u64) -> Result<(), Stop> {
        let group = Group::of(
            &self.root.matrix,
            ticks,
            &mut self.control.meter(Method::Symmetry),
        )?;
        let may_try_again = !group.complete && ticks < LONGEST_ATTEMPT;
        self.turns
            .book(Method::Symmetry, may_try_again.then(|| ticks * GROWTH));
        if group.moves.len() > self.symmetries.len() {
            self.symmetries = group.moves;
            self.running.remove(&Method::Learning);
        }
        Ok(())
    }

    fn advance_count(&mut self) -> Result<Option<Report>, Stop> {
        let method = Method::CountingSearch;
        let counting = self
            .counting
            .get_or_insert_with(|| Counting::new(&self.control));
        let report = counting.take_turn(&self.root, self.random.random())?;
        self.turns.book(method, Some(counting.next_ticks()));
        self.turns
            .set_share(method, self.entrants[&method].0 * counting.promise());
        Ok(report)
    }

    fn advance_programs(&mut self, ticks: u64) -> Result<Option<Report>, Stop> {
        let mut programs = match self.programs.take() {
            Some(programs) => programs,
            None => Programs::new(&self.root.matrix, &mut self.random, &self.control)?,
        };
        let report = programs.take_turn(&self.root, ticks, &self.control)?;
        // After a report, its next turn starts afresh with other costs.
        self.programs = report.is_none().then_some(programs);
        Ok(report)
    }

    fn advance_finding(&mut self, method: Method, ticks: u64) -> Result<Option<Report>, Stop> {
        let (control, (_, set_up)) = (self.control.clone(), self.entrants[&method]);
        let mut meter = control.meter(method);
        self.turns
            .book(method, Some(control.tuning().search.finding_turn));
        let Some(search) = self.running.get_mut(&method) else {
            let search = self.set_up(method, &mut meter)?;
            self.running.insert(method, search);
            return Ok(None);
        };
        let mut verdict = None;
        meter.run(ticks, |slice| {
            verdict = search.advance(slice);
            if verdict.is_some() {
                Step::Broken
            } else {
                Step::Paused
            }
        })?;
        if method == Method::Learning {
            self.promise_of_learning = Some(search.promise());
            let share = control.tuning().search.share_of_symmetry * search.promise();
            self.turns.set_share(Method::Symmetry, share);
        }
        self.set_shares();
        if verdict.is_some() {
            // It would only find the same again, so its next turn starts afresh.
            self.running.remove(&method);
            self.turns.book(method, Some(set_up));
        }
        Ok(verdict.map(|verdict| match verdict {
            Verdict::Solution(options) => Report::Solution(self.root.complete(&options)),
            Verdict::Impossible => Report::Total(0),
        }))
    }

    fn set_shares(&mut self) {
        let least_short = self
            .running
            .values()
            .filter_map(|search| search.items_short())
            .min();
        for (method, search) in &self.running {
            let shorts = least_short.zip(search.items_short());
            let lag = shorts.map_or(1.0, |(least, own)| (least + 1) as f64 / (own + 1) as f64);
            let factor = search.promise() * (lag * lag * lag).max(LEAST_FACTOR_FOR_LAG);
            self.turns
                .set_share(*method, self.entrants[method].0 * factor);
        }
    }

    fn set_up(&mut self, method: Method, meter: &mut Meter) -> Result<Box<dyn Finding>, Stop> {
        let (matrix, random) = (&self.root.matrix, ChaCha8Rng::from_rng(&mut self.random));
        meter.charge(SET_UP_PER_SIZE as usize * matrix.size())?;
        Ok(match method {
            Method::Beliefs => Box::new(Restarts::new(matrix, random, Beliefs::new, &self.control)),
            Method::Conflicts => {
                Box::new(Restarts::new(matrix, random, Conflicts::new, &self.control))
            }
            Method::Reinforcement => Box::new(Reinforcement::new(matrix, random)),
            Method::Tabu => Box::new(Tabu::new(matrix, random)),
            Method::Learning => Box::new(Learning::new(matrix, &self.symmetries, random, meter)?),
            Method::LocalSearch => Box::new(LocalSearch::new(matrix, random, meter)?),
            _ => unreachable!("{method:?} is not a search for one solution"),
        })
    }
}

/// The part of the entries that are on primary items. Beliefs learn little from the others, which
/// need no option.
fn primary_part(matrix: &Matrix) -> f64 {
    let is_primary = |entry: &&Entry| matrix.role(entry.item).is_primary();
    let primary = matrix.entries().iter().filter(is_primary).count();
    (primary + 1) as f64 / (matrix.entries().len() + 1) as f64
}
