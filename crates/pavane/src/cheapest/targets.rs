//! Searches that assume the cheapest solution to be barely dearer than the bound (as Posta, Ferland
//! and Michelon's does for generalised assignment).
//!
//! Where weights must fit, good solutions are hard to come by, and without one a tree can rule few
//! options out. A low target rules out most of them at once, so its tree is small. It either finds
//! the cheapest solution or raises the bound past the target, and the next target is further off.

use super::best::Best;
use super::model::Costed;
use super::prices::ceiling;
use super::program::Program;
use super::tree::BranchAndBound;
use crate::run::{Control, Method, Stop};

/// The first target lies this share of a typical reduced cost above the root's bound, and each next
/// one this many times as far.
const FIRST_DISTANCE: f64 = 0.02;
const GROWTH: f64 = 1.5;

pub(crate) struct Targets {
    round: Option<Round>,
    /// From the root's bound to the next target.
    distance: f64,
    /// No solution of interest that has not been seen costs less.
    bound: i128,
    /// The bytes that its open nodes may take.
    memory: usize,
}

struct Round {
    program: Program,
    /// It keeps only a solution that meets the target.
    best: Best,
    tree: BranchAndBound,
}

impl Targets {
    pub fn new(memory: usize) -> Self {
        Self {
            round: None,
            distance: 0.0,
            bound: i128::MIN,
            memory,
        }
    }

    pub fn bound(&self) -> i128 {
        self.bound
    }

    /// Whether its target is still well below the cutoff. Otherwise the main tree does as well.
    pub fn can_go_on(&self, program: &Program, best: &Best) -> bool {
        let root = ceiling(program.start.total);
        self.round.is_some() || 2.0 * self.distance <= (best.cutoff() - root) as f64
    }

    /// Searches for about `ticks`, and returns how many it took.
    pub fn advance(
        &mut self,
        problem: &Costed,
        program: &Program,
        best: &Best,
        ticks: u64,
        control: &Control,
    ) -> Result<u64, Stop> {
        let mut round = self.round.take().unwrap_or_else(|| self.begin(program));
        if let Some((cost, options)) = best.cheapest() {
            round.best.offer(cost, options);
        }
        let context = round
            .program
            .context(problem, &round.best, Method::LinearPrograms);
        let spent = round.tree.advance(context, ticks, 1, control);
        if let Some((cost, options)) = round.best.cheapest() {
            best.offer(cost, options);
        }
        let (open, beyond) = (round.tree.bound(), round.best.cutoff() + 1);
        self.bound = self.bound.max(open.unwrap_or(beyond).min(beyond));
        self.round = open.map(|_| round);
        spent
    }

    fn begin(&mut self, program: &Program) -> Round {
        let root = ceiling(program.start.total);
        let target = (root + self.distance as i128).max(self.bound);
        self.distance = (GROWTH * (target - root + 1) as f64).max(FIRST_DISTANCE * program.typical);
        Round {
            program: program.clone(),
            best: Best::below(target + 1),
            tree: BranchAndBound::new(program.node(root), self.memory / program.node_bytes()),
        }
    }
}
