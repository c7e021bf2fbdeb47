//! Every solution, one after another.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Query;
use crate::list::Sink;
use crate::plan::list::{self, list_all};
use crate::plan::search::Searcher;
use crate::problem::{Problem, Solution};
use crate::run::{Control, Progress, SLICE, Step, Stop, Stopped};

impl<'a> Query<'a> {
    /// A lazy iterator over the solutions. If it is stopped, its last element says why.
    ///
    /// It uses neither threads nor symmetry, so [`Query::fold`] is the faster way through them all.
    /// With a [seed](Query::seed), this call itself finds a solution to start from, as [`Query::solve`] does.
    pub fn solutions(&self) -> Solutions<'a> {
        Solutions {
            problem: self.problem,
            searcher: self.searcher(false, &self.control()),
        }
    }

    /// A listing on this thread; `None` if there is plainly no solution.
    fn searcher(
        &self,
        uses_symmetry: bool,
        control: &Control,
    ) -> Result<Option<Box<Searcher>>, Stop> {
        let start = |root| list::start(root, uses_symmetry, control).map(Box::new);
        self.prepared(control)?.map(start).transpose()
    }

    /// Calls `visitor` with the options of each solution, in no particular order, until it breaks.
    /// Returns the number of calls. Nothing is allocated for a solution.
    ///
    /// The listing runs on the calling thread alone; [`Query::fold`] uses them all.
    pub fn visit(
        &self,
        mut visitor: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<u64, Stopped> {
        let (control, broken) = (self.control(), AtomicBool::new(false));
        let visitor = |_: &mut (), options: &[usize]| visitor(options);
        let mut calls = Calls::new((), visitor, &control, &broken);
        let ended = self.searcher(true, &control).and_then(|searcher| {
            let Some(mut searcher) = searcher else {
                return Ok(());
            };
            while searcher.run(SLICE, &mut |chosen| calls.call(chosen))? == Step::Paused {
                control.report(|| Progress {
                    solutions: Some(calls.made.into()),
                    ..Progress::default()
                });
            }
            Ok(())
        });
        let ended = ended.and(calls.end.unwrap_or(Ok(())));
        ended
            .map(|()| calls.made)
            .map_err(|reason| Stopped::new(reason, calls.made))
    }

    /// Visits the solutions on every thread. Each has a state of its own, made by `start`, which
    /// `visitor` gets along with a solution's options, in no particular order. Returns the states.
    ///
    /// When `visitor` breaks, the other threads end within a few dozen calls.
    ///
    /// ```
    /// # use std::ops::ControlFlow;
    /// let problem: pavane::Problem = pavane::format::parse("a b\na\nb\na b", None)?.problem;
    /// let options = problem.query().threads(0).fold(|| 0, |sum, options| {
    ///     *sum += options.len();
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(options.iter().sum::<usize>(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn fold<S: Send>(
        &self,
        mut start: impl FnMut() -> S,
        visitor: impl Fn(&mut S, &[usize]) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<S>, Stopped> {
        let (control, broken) = (self.control(), AtomicBool::new(false));
        let sink = || Calls::new(start(), &visitor, &control, &broken);
        let (sinks, ended) = list_all(self.root(), &control, sink);
        let made: u64 = sinks.iter().map(|calls| calls.made).sum();
        let stop = sinks.iter().find_map(|calls| calls.end?.err());
        match stop.or(ended.err()) {
            Some(reason) if !broken.load(Relaxed) => Err(Stopped::new(reason, made)),
            _ => Ok(sinks.into_iter().map(|calls| calls.state).collect()),
        }
    }
}

/// A caller's visitor may be slow, so the limits are looked at after this many calls.
const CALLS_PER_CHECK: u64 = 64;

/// Hands solutions to a caller's visitor.
struct Calls<'a, S, V> {
    state: S,
    visitor: V,
    control: &'a Control,
    /// Whether the visitor has broken off, on any thread.
    broken: &'a AtomicBool,
    options: Vec<usize>,
    made: u64,
    /// Why there are to be no more calls.
    end: Option<Result<(), Stop>>,
}

impl<'a, S, V: FnMut(&mut S, &[usize]) -> ControlFlow<()>> Calls<'a, S, V> {
    fn new(state: S, visitor: V, control: &'a Control, broken: &'a AtomicBool) -> Self {
        Self {
            state,
            visitor,
            control,
            broken,
            options: Vec::new(),
            made: 0,
            end: None,
        }
    }

    fn call(&mut self, chosen: &[u32]) -> ControlFlow<()> {
        self.flow()?;
        self.made += 1;
        self.options.clear();
        self.options
            .extend(chosen.iter().map(|&option| option as usize));
        if (self.visitor)(&mut self.state, &self.options).is_break() {
            self.broken.store(true, Relaxed);
            self.end = Some(Ok(()));
        } else if self.made.is_multiple_of(CALLS_PER_CHECK) {
            let checked = self.control.check();
            self.end = (checked.is_err() || self.broken.load(Relaxed)).then_some(checked);
        }
        self.flow()
    }

    fn flow(&self) -> ControlFlow<()> {
        match self.end {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }
}

impl<S: Send, V: FnMut(&mut S, &[usize]) -> ControlFlow<()> + Send> Sink for Calls<'_, S, V> {
    fn accept(&mut self, chosen: &[u32]) -> ControlFlow<()> {
        self.call(chosen)
    }

    fn flush(&mut self, _: u64) -> ControlFlow<()> {
        self.flow()
    }
}

/// The iterator of [`Query::solutions`].
#[must_use]
pub struct Solutions<'a> {
    problem: &'a Problem,
    searcher: Result<Option<Box<Searcher>>, Stop>,
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut searcher = match std::mem::replace(&mut self.searcher, Ok(None)) {
            Ok(searcher) => searcher?,
            Err(stop) => return Some(Err(stop)),
        };
        let mut found = None;
        let step = searcher.run(u64::MAX, &mut |chosen| {
            found = Some(Solution::new(self.problem, chosen));
            ControlFlow::Break(())
        });
        self.searcher = Ok((step == Ok(Step::Broken)).then_some(searcher));
        step.map(|_| found).transpose()
    }
}
