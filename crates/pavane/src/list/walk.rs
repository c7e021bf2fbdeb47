//! Lists the solutions of some pieces, and can give some away or say what is left at any moment.
//!
//! An engine and clause learning can take turns at one piece, since each leaves it as a guiding
//! path. Whatever either has done, the other need not do.

use std::collections::{BTreeSet, VecDeque};

use super::Root;
use super::learning::LearningWalk;
use super::orbits::Replay;
use crate::engine;
use crate::engine::{Search, Visit};
use crate::matrix::{Decision, Piece, Residual, State};
use crate::run::{Meter, Method, Step, Stop};

/// A [`Search`] over one piece after another.
pub(crate) struct Walk {
    queue: Queue,
    replay: Replay,
}

/// The walk apart from symmetry.
struct Queue {
    root: Root,
    /// The first is being listed.
    pieces: VecDeque<Piece>,
    /// The engine at the end of the first piece's path, once it has begun.
    search: Option<Box<dyn Search>>,
    /// How many decisions at the start of the engine's own path are in the piece as well.
    shared: usize,
    learning: Option<Box<LearningWalk>>,
    is_learning: bool,
    /// Ticks of setting up engines that no budget has paid for yet.
    unpaid: u64,
    /// Ticks since this walk last tried to give work away.
    since_split: u64,
}

impl Walk {
    pub fn new(root: &Root) -> Self {
        Self {
            replay: Replay::new(root),
            queue: Queue {
                root: root.clone(),
                pieces: VecDeque::new(),
                search: None,
                shared: 0,
                learning: None,
                is_learning: false,
                unpaid: 0,
                since_split: 0,
            },
        }
    }

    /// Drops whatever it had.
    pub fn start(&mut self, pieces: Vec<Piece>) {
        (self.queue.pieces, self.queue.search) = (pieces.into(), None);
        self.replay = Replay::new(&self.queue.root);
    }

    /// As [`Search::advance`], except that it may pause early. After `Broken`, it must pause before
    /// anything else is asked of it.
    pub fn advance(&mut self, budget: &mut u64, visit: &mut Visit) -> Step {
        let search = |budget: &mut u64, visit: &mut Visit| self.queue.advance(budget, visit);
        self.replay.advance(budget, visit, search)
    }

    /// Lists the whole root on this thread until it is done, `visit` breaks or `budget` runs out.
    pub fn through(root: &Root, budget: u64, visit: &mut Visit) -> Result<Step, Stop> {
        let (mut walk, mut meter) = (Self::new(root), root.control.meter(Method::Listing));
        walk.start(root.pieces());
        meter.run(budget, |slice| walk.advance(slice, visit))
    }

    /// Goes on by clause learning, which the meter pays to set up the first time.
    pub fn use_learning(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let queue = &mut self.queue;
        if queue.learning.is_none() {
            queue.learning = Some(LearningWalk::new(&queue.root.residual, meter)?.into());
        }
        queue.stop_engine();
        queue.is_learning = true;
        Ok(())
    }

    /// Goes on with an engine, as it does at first.
    pub fn use_engine(&mut self) {
        self.queue.is_learning = false;
    }

    /// How well clause learning is doing, if it has begun.
    pub fn promise_of_learning(&self) -> Option<f64> {
        Some(self.queue.learning.as_ref()?.promise())
    }

    /// Makes a solution come next, and its neighbours after it, if it is among those to come. Says
    /// whether it is.
    pub fn steer(&mut self, mut solution: Vec<u32>) -> bool {
        let queue = &mut self.queue;
        if let Some(orbits) = &queue.root.orbits {
            orbits.make_leader(&mut solution);
        }
        let mut sorted = solution.clone();
        sorted.sort_unstable();
        let has = |option: u32| sorted.binary_search(&option).is_ok();
        if !queue.rest().any(|piece| piece.holds(has)) {
            return false;
        }
        queue.stop_engine();
        let place = queue.pieces.iter().position(|piece| piece.holds(has));
        let piece = place.and_then(|place| queue.pieces.remove(place));
        let solution = unforced(&queue.root.residual, &solution);
        let (near, others) = piece.expect("one holds it").towards(&solution, has);
        others
            .into_iter()
            .chain([near])
            .for_each(|piece| queue.pieces.push_front(piece));
        true
    }

    /// Leaves out all of its pieces but these solutions, which are all that the root has.
    pub fn keep_only(&mut self, solutions: &[Vec<u32>]) {
        let queue = &mut self.queue;
        queue.stop_engine();
        let options = &queue.root.residual.options;
        let is_narrow =
            |piece: &Piece| piece.0.len() >= options.len() && piece.first_try().is_none();
        let (mut narrow, wide): (VecDeque<_>, VecDeque<_>) =
            queue.pieces.drain(..).partition(is_narrow);
        for solution in solutions.iter().filter(|_| !wide.is_empty()) {
            let solution: BTreeSet<u32> = solution.iter().copied().collect();
            let has = |option: u32| solution.contains(&option);
            if wide.iter().any(|piece| piece.holds(has)) {
                let decide = |&option: &u32| match has(option) {
                    true => Decision::Take(option),
                    false => Decision::Forbid(option),
                };
                narrow.push_back(Piece(options.iter().map(decide).collect()));
            }
        }
        queue.pieces = narrow;
    }

    /// Gives away some of the shallowest branches that have not been tried, if that is worth it:
    /// every piece costs its taker a set-up, which must not outweigh the search itself.
    pub fn split(&mut self) -> Option<Vec<Piece>> {
        let queue = &self.queue;
        let pays = queue.pieces.len() > 1 || queue.since_split >= queue.root.set_up_ticks();
        pays.then(|| self.split_at_any_cost())?
    }

    pub(super) fn split_at_any_cost(&mut self) -> Option<Vec<Piece>> {
        let queue = &mut self.queue;
        if queue.pieces.len() > 1 {
            return Some(
                queue
                    .pieces
                    .split_off(queue.pieces.len().div_ceil(2))
                    .into(),
            );
        }
        queue.since_split = 0;
        let piece = queue.pieces.front_mut()?;
        if piece.first_try().is_none() {
            // The piece takes the engine's first alternative over, and the engine runs on below it.
            let search = queue.search.as_mut()?;
            let below = Piece(search.rest()?);
            let end = below.first_try()? + 1;
            piece.0.extend(&below.0[queue.shared..end]);
            queue.shared = end;
            search.shed();
        }
        piece.halve(&queue.root.residual).map(|half| vec![half])
    }

    /// What has not been listed yet.
    pub fn rest(&self) -> impl Iterator<Item = Piece> {
        self.queue.rest()
    }
}

/// Those options of a solution that the ones before them do not force. Each of them costs a walk a
/// set-up on its way back.
fn unforced(root: &Residual, solution: &[u32]) -> Vec<u32> {
    let mut state = State::of(&root.matrix);
    let is_choice = |option: &u32| {
        state
            .propagate()
            .expect("part of a solution has no conflict");
        let own = root.options.binary_search(option).map(|own| own as u32);
        own.is_ok_and(|own| state.decide(own, true))
    };
    solution.iter().copied().filter(is_choice).collect()
}

impl Queue {
    /// It sets up one engine at most.
    fn advance(&mut self, budget: &mut u64, visit: &mut Visit) -> Step {
        let (before, paid) = (*budget, self.unpaid.min(*budget));
        (*budget, self.unpaid) = (before - paid, self.unpaid - paid);
        let Some(piece) = self.pieces.pop_front() else {
            return Step::Exhausted;
        };
        let (step, rest) = match self.learning.as_mut().filter(|_| self.is_learning) {
            Some(learning) => learning.advance(&self.root.residual, &piece, budget, visit),
            None => match self.advance_engine(&piece, budget, visit) {
                Step::Exhausted => {
                    self.search = None;
                    (Step::Paused, piece.after_end())
                }
                step => (step, Some(piece)),
            },
        };
        self.since_split += before - *budget;
        rest.into_iter()
            .for_each(|rest| self.pieces.push_front(rest));
        if step == Step::Paused && self.pieces.is_empty() {
            Step::Exhausted
        } else {
            step
        }
    }

    /// Lists what is at the end of a piece's path.
    fn advance_engine(&mut self, piece: &Piece, budget: &mut u64, visit: &mut Visit) -> Step {
        let root = &self.root;
        if self.search.is_none() {
            if *budget == 0 {
                return Step::Paused;
            }
            let start = |residual: &_| engine::start_profiled(residual, &root.control);
            self.search = if piece.0.is_empty() {
                Some(start(&root.residual))
            } else {
                piece.residual(&root.residual).as_ref().map(start)
            };
            self.shared = 0;
            self.unpaid += root.set_up_ticks();
        }
        let search = self.search.as_mut();
        search.map_or(Step::Exhausted, |search| search.advance(budget, visit))
    }

    /// Makes the first piece say how far the engine has come.
    fn stop_engine(&mut self) {
        if self.search.is_some() {
            (self.pieces, self.search) = (self.rest().collect(), None);
        }
    }

    fn rest(&self) -> impl Iterator<Item = Piece> {
        let mut pieces = self.pieces.iter().cloned();
        let first = pieces.next().and_then(|mut piece| {
            match self.search.as_ref().map(|search| search.rest()) {
                None => {}
                Some(Some(below)) => piece.0.extend(&below[self.shared..]),
                Some(None) => return piece.after_end(),
            }
            Some(piece)
        });
        first.into_iter().chain(pieces)
    }
}
