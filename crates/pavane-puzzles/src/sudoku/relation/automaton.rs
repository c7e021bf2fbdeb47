//! A finite automaton that reads some cells in order, unrolled into a layer of arcs for each cell.
//!
//! A value is kept if some arc that has it lies on a path through all the layers (Pesant's
//! *regular* constraint, CP 2004).

use std::collections::BTreeMap;

use super::{Marks, Narrowed};

#[derive(Clone, Debug)]
pub struct Automaton {
    pub cells: Vec<usize>,
    pub layers: Vec<Vec<Transition>>,
    /// The nodes are numbered through all the layers. The end is node 0, and the start is the last.
    nodes: usize,
}

/// An arc of the automaton, which any of some values may take.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub from: usize,
    pub to: usize,
    pub values: u64,
}

impl Automaton {
    /// States that lead nowhere are dropped, and those with the same future become one node.
    pub fn new(
        cells: &[usize],
        size: usize,
        step: &dyn Fn(usize, usize, usize) -> Option<usize>,
        accepts: &dyn Fn(usize) -> bool,
    ) -> Self {
        let mut reached = vec![vec![0]];
        for place in 0..cells.len() {
            let onward = |&state: &usize| (1..=size).filter_map(move |own| step(place, state, own));
            let mut states = Vec::from_iter(reached[place].iter().flat_map(onward));
            states.sort_unstable();
            states.dedup();
            reached.push(states);
        }
        let end = |&state: &usize| accepts(state).then_some(0);
        let mut later = Vec::from_iter(reached[cells.len()].iter().map(end));
        let (mut layers, mut nodes) = (vec![Vec::new(); cells.len()], 1);
        for (place, layer) in layers.iter_mut().enumerate().rev() {
            let mut futures = BTreeMap::new();
            let node_of = |&state: &usize| {
                let target = |value| {
                    let next = reached[place + 1].binary_search(&step(place, state, value)?);
                    later[next.ok()?]
                };
                let future = Vec::from_iter((1..=size).map(target));
                future.iter().flatten().next()?;
                let fresh = nodes + futures.len();
                Some(*futures.entry(future).or_insert(fresh))
            };
            later = reached[place].iter().map(node_of).collect();
            nodes += futures.len();
            for (future, from) in futures {
                layer.extend(transitions(from, &future));
            }
        }
        Self {
            cells: cells.to_vec(),
            layers,
            nodes,
        }
    }

    pub fn narrow(&self, marks: &mut Marks) -> Narrowed {
        const FROM_START: u64 = 1;
        const ON_A_PATH: u64 = 2;
        let mut nodes = std::mem::take(&mut marks.scratch);
        nodes.clear();
        nodes.resize(self.nodes, 0);
        nodes[self.nodes - 1] = FROM_START;
        let layers = || self.cells.iter().zip(&self.layers);
        for (&cell, layer) in layers() {
            for arc in layer {
                nodes[arc.to] |= nodes[arc.from] & u64::from(arc.values & marks.of[cell] != 0);
            }
        }
        nodes[0] |= ON_A_PATH;
        let narrowed = layers().rev().try_for_each(|(&cell, layer)| {
            let mut allowed = 0;
            for arc in layer {
                let is_live = nodes[arc.from] & FROM_START != 0 && nodes[arc.to] & ON_A_PATH != 0;
                let values = arc.values & marks.of[cell] & u64::from(is_live).wrapping_neg();
                nodes[arc.from] |= ON_A_PATH * u64::from(values != 0);
                allowed |= values;
            }
            marks.keep(cell, allowed)
        });
        marks.scratch = nodes;
        narrowed
    }
}

/// The arcs out of a node, given where each value leads.
fn transitions(from: usize, future: &[Option<usize>]) -> Vec<Transition> {
    let mut arcs = Vec::<Transition>::new();
    for (bit, &to) in future.iter().enumerate() {
        let (Some(to), values) = (to, 1 << bit) else {
            continue;
        };
        match arcs.iter_mut().find(|arc| arc.to == to) {
            Some(arc) => arc.values |= values,
            None => arcs.push(Transition { from, to, values }),
        }
    }
    arcs
}
