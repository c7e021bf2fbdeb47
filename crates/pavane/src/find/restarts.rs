//! Backtracking with restarts, for finding one solution. An early mistake can trap a plain search
//! for ever; this one starts again before long, and a [`Guide`] carries over what it has learnt.

use rand_chacha::ChaCha8Rng;

use crate::engine::Visit;
use crate::matrix::{Matrix, State, Status};
use crate::run::Step;

/// How many open items the first run looks at for each choice. It doubles with each restart, so a
/// problem of a million easy levels takes linear time, and a hard one is soon seen whole.
const FIRST_VIEW: usize = 64;

/// Decides which option to try next. A poor guide costs time, never correctness.
pub(crate) trait Guide: Send {
    /// The conflicts in the shortest run.
    const RUN: u64;

    /// Whether it can work with a view of only some of the open items.
    const NEEDS_ONLY_A_VIEW: bool;

    /// A live option of one of the `open` items, each of which needs more; `None` to go on thinking
    /// in another call. Adds its ticks to `work`.
    fn choose(&mut self, state: &State, open: &[u32], work: &mut usize) -> Option<u32>;

    /// Hears that `item` was left with too few options.
    fn blame(&mut self, _item: u32) {}

    /// Sees the state that a run has reached, before it is cleared.
    fn restart(&mut self, state: &State, work: &mut usize);
}

/// An option that is taken now, and dropped on the way back.
struct Choice {
    option: u32,
    /// The lengths of the trail and of the open items before it.
    mark: usize,
    open: usize,
}

pub(crate) struct Restarts<G> {
    state: State,
    guide: G,
    /// The first `open` of these include every item that needs more options.
    items: Vec<u32>,
    open: usize,
    view: usize,
    choices: Vec<Choice>,
    runs: u64,
    conflicts_left: u64,
}

impl<G: Guide> Restarts<G> {
    /// The matrix is that of a residual.
    pub fn new(
        matrix: &Matrix,
        random: ChaCha8Rng,
        guide: impl FnOnce(&State, ChaCha8Rng) -> G,
    ) -> Self {
        let state = State::of(matrix);
        Self {
            guide: guide(&state, random),
            state,
            items: (0..matrix.item_count() as u32).collect(),
            open: matrix.item_count(),
            view: if G::NEEDS_ONLY_A_VIEW {
                FIRST_VIEW
            } else {
                usize::MAX
            },
            choices: Vec::new(),
            runs: 1,
            conflicts_left: G::RUN,
        }
    }

    /// As [`Search::advance`](crate::engine::Search::advance), except that solutions are in the
    /// matrix's own numbering and may come more than once, and that a break or the end is final.
    pub fn advance(&mut self, budget: &mut u64, visit: &mut Visit) -> Step {
        while *budget > 0 {
            let mut work = 20;
            let step = self.step(visit, &mut work);
            *budget = budget.saturating_sub((work + self.state.take_work()) as u64);
            if step != Step::Paused {
                return step;
            }
        }
        Step::Paused
    }

    fn step(&mut self, visit: &mut Visit, work: &mut usize) -> Step {
        if let Err(item) = self.state.propagate() {
            self.guide.blame(item);
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            return self.backtrack();
        }
        if self.conflicts_left == 0 {
            self.restart(work);
        }
        let in_view = self.gather_open_items(work);
        let option = if in_view < self.open {
            let open = &self.items[in_view..self.open];
            match self.guide.choose(&self.state, open, work) {
                Some(option) => option,
                None => return Step::Paused,
            }
        } else {
            if visit(&self.state.all(Status::Taken)).is_break() {
                return Step::Broken;
            }
            // Where bounds leave room, more options make more solutions.
            let options = self.state.matrix().option_count();
            *work += 2 * options;
            match (0..options as u32).find(|&option| self.state.is_live(option)) {
                Some(option) => option,
                None => return self.backtrack(),
            }
        };
        self.choices.push(Choice {
            option,
            mark: self.state.trail().len(),
            open: self.open,
        });
        self.state.take(option);
        Step::Paused
    }

    /// Leaves only needy items from the position that it returns up to `open`: a viewful, or all.
    fn gather_open_items(&mut self, work: &mut usize) -> usize {
        let (before, mut start) = (self.open, self.open);
        while start > 0 && self.open - start < self.view {
            start -= 1;
            if self.state.counts(self.items[start]).need <= 0 {
                self.open -= 1;
                self.items.swap(start, self.open);
            }
        }
        *work += before - start;
        start
    }

    fn backtrack(&mut self) -> Step {
        let Some(choice) = self.choices.pop() else {
            return Step::Exhausted;
        };
        self.state.wind_back(choice.mark);
        self.open = choice.open;
        self.state.drop(choice.option);
        Step::Paused
    }

    fn restart(&mut self, work: &mut usize) {
        self.guide.restart(&self.state, work);
        if let Some(first) = self.choices.first() {
            self.state.wind_back(first.mark);
            self.open = first.open;
        }
        self.choices.clear();
        self.view = self.view.saturating_mul(2);
        self.runs += 1;
        self.conflicts_left = G::RUN * luby(self.runs);
    }
}

/// Term `n`, from 1, of 1, 1, 2, 1, 1, 2, 4, …: the run lengths of Luby, Sinclair and Zuckerman,
/// which are never far from the best for a problem, whatever that is.
fn luby(mut n: u64) -> u64 {
    while !(n + 1).is_power_of_two() {
        n -= (1 << n.ilog2()) - 1;
    }
    n.div_ceil(2)
}
