//! A search that follows each solution it finds with that solution's images.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Fork;
use crate::engine::Visit;
use crate::list::{Orbits, Root};
use crate::matrix::Lists;
use crate::run::Step;

/// The inner search runs this many ticks at a time, which bounds the solutions that wait.
const BURST: u64 = 1 << 14;

/// Stands between a visitor and the search of any pieces of [`Orbits`]. Without those, it does nothing.
///
/// What that search says is left serves to share out work and to measure it, but leaves out the
/// solutions that wait here, so it cannot be saved.
pub(crate) struct Replay {
    orbits: Option<Arc<Orbits>>,
    exhausted: bool,
    /// Solutions from the inner search, of which `replayed` have had their turn.
    waiting: Lists<u32>,
    replayed: usize,
    /// A solution and its images, of which `visited` have been handed over.
    images: Images,
    visited: usize,
}

/// Solutions of one length, end to end at the start of a buffer.
#[derive(Default)]
struct Images {
    options: Vec<u32>,
    length: usize,
    count: usize,
    /// Scratch: a solution's options in one orbit, other than the leader.
    others: Vec<u32>,
}

impl Replay {
    pub fn new(root: &Root) -> Self {
        let (waiting, images) = Default::default();
        Self {
            orbits: root.orbits.clone(),
            exhausted: false,
            waiting,
            replayed: 0,
            images,
            visited: 0,
        }
    }

    /// As [`Search::advance`](crate::engine::Search::advance), which is also what `search` does.
    pub fn advance(
        &mut self,
        budget: &mut u64,
        visit: &mut Visit,
        mut search: impl FnMut(&mut u64, &mut Visit) -> Step,
    ) -> Step {
        let Some(orbits) = &self.orbits else {
            return search(budget, visit);
        };
        while *budget > 0 {
            while self.visited < self.images.count {
                self.visited += 1;
                if visit(self.images.get(self.visited - 1)).is_break() {
                    return Step::Broken;
                }
            }
            let ticks = if self.replayed < self.waiting.len() {
                self.images.start(self.waiting.get(self.replayed as u32));
                self.images.multiply(&orbits.fork);
                (self.replayed, self.visited) = (self.replayed + 1, 0);
                ((self.images.length + 4) * self.images.count) as u64
            } else if self.exhausted {
                return Step::Exhausted;
            } else {
                self.waiting.truncate(0);
                self.replayed = 0;
                let mut left = BURST;
                let step = search(&mut left, &mut |options| {
                    self.waiting.push(options.iter().copied());
                    ControlFlow::Continue(())
                });
                self.exhausted = step == Step::Exhausted;
                BURST - left
            };
            *budget = budget.saturating_sub(ticks);
        }
        Step::Paused
    }
}

impl Images {
    fn start(&mut self, solution: &[u32]) {
        self.options
            .resize(self.options.len().max(solution.len()), 0);
        self.options[..solution.len()].copy_from_slice(solution);
        (self.length, self.count) = (solution.len(), 1);
    }

    fn get(&self, index: usize) -> &[u32] {
        &self.options[index * self.length..][..self.length]
    }

    /// Adds the images of the one solution here: those from the forks below, then from this one.
    fn multiply(&mut self, fork: &Fork) {
        let rank = |option: u32| fork.ranks[option as usize];
        let Some((case, _)) = fork.first_met(self.get(0)) else {
            return;
        };
        if let Some(below) = &case.below {
            self.multiply(below);
        }
        let length = self.length;
        let room = self
            .options
            .len()
            .max(self.count * (case.maps.len() + 1) * length);
        self.options.resize(room, 0);
        self.others.resize(length, 0);
        let (sources, images) = self.options.split_at_mut(self.count * length);
        let mut images = images.chunks_exact_mut(length);
        for source in sources.chunks_exact(length) {
            let mut others = 0;
            for &option in source.iter().filter(|_| case.contested) {
                self.others[others] = option;
                others += usize::from((rank(option) < case.end) & (option != case.leader));
            }
            for map in &case.maps {
                let image_rank = |option: u32| rank(map[option as usize]);
                let leading = image_rank(case.leader);
                if self.others[..others]
                    .iter()
                    .all(|&other| image_rank(other) > leading)
                {
                    let image = images.next().expect("there is room for every image");
                    for (to, &from) in image.iter_mut().zip(source) {
                        *to = map[from as usize];
                    }
                    self.count += 1;
                }
            }
        }
    }
}
