//! Every solution, one after another.

use std::ops::ControlFlow;

use super::{Control, Query, SLICE, Stop, Stopped};
use crate::engine::{Search, Step, Visit};
use crate::plan;
use crate::problem::{Problem, Solution};

impl<'a> Query<'a> {
    /// A lazy iterator over the solutions. If it is stopped, its last element says why.
    pub fn solutions(&self) -> Solutions<'a> {
        let control = self.control();
        let root = self.root().map_or(Ok(None), |root| {
            plan::prepare(root, self.settings, &control)
        });
        let search = root.map(|root| root.map(|root| plan::search(&root, self.settings)));
        Solutions {
            problem: self.problem,
            control,
            search,
        }
    }

    /// Calls `visitor` with the options of each solution, in no particular order, until it breaks.
    /// Returns the number of calls. Nothing is allocated for a solution.
    pub fn visit(
        &self,
        mut visitor: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<u64, Stopped> {
        let (mut tally, mut options) = (0u64, Vec::new());
        let ended = self.solutions().run(&mut |chosen| {
            tally += 1;
            options.clear();
            options.extend(chosen.iter().map(|&option| option as usize));
            visitor(&options)
        });
        ended
            .map(|()| tally)
            .map_err(|reason| Stopped::new(reason, tally))
    }
}

/// The iterator of [`Query::solutions`].
#[must_use]
pub struct Solutions<'a> {
    problem: &'a Problem,
    control: Control,
    search: Result<Option<Box<dyn Search>>, Stop>,
}

impl Solutions<'_> {
    fn run(&mut self, visit: &mut Visit) -> Result<(), Stop> {
        let Some(mut search) = std::mem::replace(&mut self.search, Ok(None))? else {
            return Ok(());
        };
        loop {
            self.control.check()?;
            match search.advance(&mut { SLICE }, visit) {
                Step::Paused => {}
                Step::Exhausted => return Ok(()),
                Step::Broken => {
                    self.search = Ok(Some(search));
                    return Ok(());
                }
            }
        }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let (problem, mut found) = (self.problem, None);
        let ended = self.run(&mut |chosen| {
            found = Some(Solution::new(problem, chosen));
            ControlFlow::Break(())
        });
        ended.map(|()| found).transpose()
    }
}
