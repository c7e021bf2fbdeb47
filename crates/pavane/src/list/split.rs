//! Cuts a search into parts that depend on nothing but the problem and its forced and forbidden
//! options, so that machines which never talk to each other agree.
//!
//! The piece with the most live options is branched on, again and again, until there are many for
//! each part. They are then dealt out in order of size, forwards and backwards in turn. All of it
//! is integer arithmetic, and none of it involves an engine or the simplifier. Any change in
//! what a part holds needs a new `SCHEME` in `store/identity.rs`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cursor::Cursor;
use crate::matrix::{Decision, Piece, Residual};
use crate::run::{Control, Meter, Method, Stop};
use crate::store::Part;

/// More pieces even out the parts; fewer leave more to a count's memory and symmetry.
const PIECES_PER_PART: u64 = 32;

/// Keeps the cutting within a few hundred megabytes, however many parts are asked for.
const MOST_PIECES: u64 = 1 << 22;

/// In a tree whose branches die as fast as they appear, the cutting gives up after this many
/// branchings for each piece that it wanted.
const BRANCHINGS_PER_PIECE: u64 = 8;

/// The pieces of one part of `root`. None of them has a `Try`.
pub(crate) fn pieces_of(
    root: &Residual,
    part: Part,
    control: &Control,
) -> Result<Vec<Piece>, Stop> {
    let mut cutter = Cutter {
        cursor: Cursor::new(&root.matrix),
        steps: Vec::new(),
        open: BinaryHeap::new(),
        solved: Vec::new(),
        meter: control.meter(Method::Probing),
    };
    cutter.add(None)?;
    let wanted = MOST_PIECES.min(PIECES_PER_PART * u64::from(part.of()));
    for _ in 0..wanted * BRANCHINGS_PER_PIECE {
        if cutter.open.len() as u64 >= wanted || !cutter.branch_on_largest()? {
            break;
        }
    }

    let open = std::mem::take(&mut cutter.open).into_sorted_vec();
    let largest_first = open.iter().rev().map(|&(_, Reverse(node))| node);
    let parts = u64::from(part.of());
    let is_ours = |turn: u64| {
        let place = turn % (2 * parts);
        place.min(2 * parts - 1 - place) + 1 == u64::from(part.number())
    };
    let original = |decision| match decision {
        Decision::Forbid(option) => Decision::Forbid(root.options[option as usize]),
        taken => Decision::Take(root.options[taken.option() as usize]),
    };
    let nodes = largest_first.chain(cutter.solved.iter().copied());
    let ours = nodes.zip(0..).filter(|&(_, turn)| is_ours(turn));
    Ok(ours
        .map(|(node, _)| Piece(cutter.path(node).into_iter().map(original).collect()))
        .collect())
}

/// A node of the cursor: the index of the last step on the way to it, unless it is the root.
type Node = Option<usize>;

struct Cutter<'a> {
    cursor: Cursor,
    /// Each decision with the node at which it is made.
    steps: Vec<(Node, Decision)>,
    /// The nodes that branch, by their live options; the oldest wins a tie.
    open: BinaryHeap<(usize, Reverse<Node>)>,
    /// The nodes with one solution.
    solved: Vec<Node>,
    meter: Meter<'a>,
}

impl Cutter<'_> {
    fn branch_on_largest(&mut self) -> Result<bool, Stop> {
        let Some((_, Reverse(mut node))) = self.open.pop() else {
            return Ok(false);
        };
        self.cursor.rewind(0);
        for decision in self.path(node) {
            self.cursor
                .state
                .decide(decision.option(), decision.takes());
        }
        let (item, counts) = self.cursor.choose().expect("an open node branches");
        let exclusive = counts.room == 1;
        // Options that exclude each other need not be forbidden in each other's pieces.
        let parent = node;
        for _ in 0..counts.branches() {
            let Some(option) = self.cursor.first_option(item) else {
                self.add(node)?;
                break;
            };
            let mark = self.cursor.state.trail().len();
            let child = self.step(
                if exclusive { parent } else { node },
                Decision::Take(option),
            );
            self.add(child)?;
            self.cursor.rewind(mark);
            node = self.step(node, Decision::Forbid(option));
        }
        Ok(true)
    }

    /// Files the node that the tree is at, once its forced moves are made.
    fn add(&mut self, mut node: Node) -> Result<(), Stop> {
        loop {
            self.meter
                .charge((self.cursor.work() - self.meter.spent()) as usize)?;
            let Some((item, counts)) = self.cursor.choose() else {
                self.solved.push(node);
                return Ok(());
            };
            match counts.branches() {
                0 => return Ok(()),
                1 => {
                    let option = self.cursor.first_option(item).expect("it has a branch");
                    node = self.step(node, Decision::Take(option));
                }
                _ => {
                    self.open.push((self.cursor.live_count(), Reverse(node)));
                    return Ok(());
                }
            }
        }
    }

    fn step(&mut self, from: Node, decision: Decision) -> Node {
        self.cursor
            .state
            .decide(decision.option(), decision.takes());
        self.steps.push((from, decision));
        Some(self.steps.len() - 1)
    }

    fn path(&self, mut node: Node) -> Vec<Decision> {
        let mut path = Vec::new();
        while let Some(step) = node {
            path.push(self.steps[step].1);
            node = self.steps[step].0;
        }
        path.reverse();
        path
    }
}
