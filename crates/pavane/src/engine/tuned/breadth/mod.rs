//! Solving a small frame breadth first.
//!
//! Near the leaves, where nearly all nodes are, depth-first search spends its time on mispredicted
//! branches and on waiting for one node before it can start the next. The nodes of one level of
//! the tree do not depend on each other, so a loop over them needs no branch, and the processor
//! works on several at once. Sets and counters have fixed lengths here, and stay in registers.

mod levels;
mod recall;
mod set;
mod tables;

use super::bits::{self, WORD};
use super::frame::{Frame, WIDEST_ROW};
use super::simd::{FULL_COUNTER, LANES, Simd};
use levels::Levels;
use recall::Recall;

/// The most options in a frame that can be searched breadth first: no counter can overflow.
pub(super) const MOST_OPTIONS: usize = FULL_COUNTER as usize;
/// The most items in a frame that can be searched breadth first.
pub(super) const MOST_ITEMS: usize = WIDEST_ROW * LANES;
/// A breadth-first search gives up after this many nodes or solutions, which bounds its memory and
/// its time without a pause.
pub(super) const MOST_NODES: usize = 1 << 14;

/// A breadth-first search for frames of one size.
trait Kernel: Send {
    /// Appends every solution of a frame to `found`, as a set of `words` words, and returns the
    /// number of nodes. Gives up if that would pass [`MOST_NODES`].
    fn run(&mut self, frame: &Frame, found: &mut Vec<u64>) -> Option<usize>;
}

/// The kernels that have been needed so far, and the solutions of the last search.
#[derive(Default)]
pub(super) struct BreadthFirst {
    /// By the base 2 logarithms of their words and vectors.
    kernels: [[Option<Box<dyn Kernel>>; 3]; 3],
    recall: Recall,
    /// The original numbers of the options that were searched.
    labels: Vec<u32>,
    found: Vec<u64>,
    /// The length of a set in `found`.
    words: usize,
    /// How much of `found` has been handed over.
    read: usize,
}

impl BreadthFirst {
    /// Finds every solution of a frame that is no dead end, and returns the number of nodes; or
    /// gives up, and keeps none. All the frames of one search are bounded, or none is.
    pub fn run(&mut self, simd: impl Simd, frame: &Frame) -> Option<usize> {
        debug_assert!(frame.option_count() <= MOST_OPTIONS && frame.vectors <= WIDEST_ROW);
        self.labels.clone_from(&frame.layout.labels);
        let (words, vectors) = (self.start(), frame.vectors.next_power_of_two());
        let slot = &mut self.kernels[words.ilog2() as usize][vectors.ilog2() as usize];
        let kernel = slot.get_or_insert_with(|| match words {
            1 => kernel::<1>(simd, vectors, frame.layout.bounded),
            2 => kernel::<2>(simd, vectors, frame.layout.bounded),
            _ => kernel::<4>(simd, vectors, frame.layout.bounded),
        });
        let nodes = kernel.run(frame, &mut self.found);
        match nodes {
            None => self.found.clear(),
            Some(_) if frame.layout.bounded => {}
            Some(nodes) => self.recall.insert(&self.labels, &self.found, nodes),
        }
        nodes
    }

    /// As [`BreadthFirst::run`] for the live options of a node, if they have been searched before.
    #[inline(always)]
    pub fn replay(&mut self, frame: &Frame, live: &[u64]) -> Option<usize> {
        if frame.layout.bounded || !self.recall.is_awake() {
            return None;
        }
        self.labels.clear();
        for option in bits::members(live) {
            self.labels.push(frame.layout.labels[option]);
        }
        self.start();
        let (solutions, nodes) = self.recall.get(&self.labels)?;
        self.found.extend_from_slice(solutions);
        Some(nodes)
    }

    #[cfg(test)]
    pub fn recent_replays(&self) -> u32 {
        self.recall.hits
    }

    /// Makes room for sets of the options in `labels`, and returns their length.
    fn start(&mut self) -> usize {
        (self.words, self.read) = (self.labels.len().div_ceil(WORD).next_power_of_two(), 0);
        self.found.clear();
        self.words
    }

    /// Appends the options of the next solution of the last search. There must be one.
    #[inline(always)]
    pub fn next(&mut self, chosen: &mut Vec<u32>) {
        for option in bits::members(&self.found[self.read..][..self.words]) {
            chosen.push(self.labels[option]);
        }
        self.read += self.words;
    }

    /// Passes over the solutions that are left, and says how many they were.
    #[inline(always)]
    pub fn skip(&mut self) -> u64 {
        let unread = self.found.len() - std::mem::replace(&mut self.read, self.found.len());
        (unread >> self.words.max(1).ilog2()) as u64
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.read == self.found.len()
    }
}

fn kernel<const WORDS: usize>(simd: impl Simd, vectors: usize, bounded: bool) -> Box<dyn Kernel> {
    match (vectors, bounded) {
        (1, false) => Box::new(Levels::<_, WORDS, 1, false>::new(simd)),
        (2, false) => Box::new(Levels::<_, WORDS, 2, false>::new(simd)),
        (_, false) => Box::new(Levels::<_, WORDS, 4, false>::new(simd)),
        (1, true) => Box::new(Levels::<_, WORDS, 1, true>::new(simd)),
        (2, true) => Box::new(Levels::<_, WORDS, 2, true>::new(simd)),
        (_, true) => Box::new(Levels::<_, WORDS, 4, true>::new(simd)),
    }
}
