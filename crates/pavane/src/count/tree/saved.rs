//! A counting search as a plain value: its open nodes, each before its children, and its tasks.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::Tree;
use super::node::{Account, Kind, Node, Task, Work};
use crate::count::saved::{Number, SavedMatrix};
use crate::matrix::{Indexed, Piece};
use crate::run::{Reservation, lock};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTree {
    nodes: Vec<SavedNode>,
    tasks: Vec<SavedTask>,
}

#[derive(Serialize, Deserialize)]
struct SavedNode {
    parent: Option<usize>,
    weight: u32,
    /// The matrix and the divisor of a sum; `None` for a product.
    sum: Option<(SavedMatrix, Number)>,
    value: Number,
}

#[derive(Serialize, Deserialize)]
struct SavedTask {
    node: usize,
    weight: u32,
    /// `None` if nothing is left of it.
    path: Option<Piece>,
    orbit: Option<Vec<u32>>,
    share: f64,
    estimate: f64,
}

/// The open nodes, each with its parent's place among them.
#[derive(Default)]
struct NodeIndex {
    nodes: Vec<(Arc<Node>, Option<usize>)>,
    places: HashMap<*const Node, usize>,
}

impl NodeIndex {
    fn place(&mut self, node: &Arc<Node>) -> usize {
        let ancestry = std::iter::successors(Some(node), |node| node.parent.as_ref());
        let new: Vec<_> = ancestry
            .take_while(|node| !self.places.contains_key(&Arc::as_ptr(node)))
            .collect();
        for node in new.into_iter().rev() {
            let parent = node
                .parent
                .as_ref()
                .map(|parent| self.places[&Arc::as_ptr(parent)]);
            self.places.insert(Arc::as_ptr(node), self.nodes.len());
            self.nodes.push((node.clone(), parent));
        }
        self.places[&Arc::as_ptr(node)]
    }
}

impl Tree {
    /// How many solutions there are at least.
    pub fn tally(&self) -> BigUint {
        let mut index = NodeIndex::default();
        for queue in &self.queues {
            for task in lock(queue).iter() {
                _ = index.place(&task.node);
            }
        }
        let value = |(node, _): &(Arc<Node>, _)| lock(&node.account).value.clone();
        let mut values: Vec<BigUint> = index.nodes.iter().map(value).collect();
        for (node, parent) in index.nodes.iter().rev() {
            let count = node.kind.finish(values.pop().unwrap_or_default()) * node.weight;
            match *parent {
                Some(parent) => index.nodes[parent]
                    .0
                    .kind
                    .combine(&mut values[parent], count),
                None => return count,
            }
        }
        BigUint::ZERO
    }

    pub fn save(&self) -> SavedTree {
        let (mut index, mut tasks) = (NodeIndex::default(), Vec::new());
        for queue in &self.queues {
            tasks.extend(lock(queue).iter().map(|task| SavedTask {
                node: index.place(&task.node),
                weight: task.weight,
                path: match &task.work {
                    Work::Path(path) => Some(path.clone()),
                    Work::Listing(listing) => listing.rest(),
                    Work::Nothing => None,
                },
                orbit: task.orbit.as_deref().map(Vec::from),
                share: task.share,
                estimate: task.estimate,
            }));
        }
        let save = |(node, parent): (Arc<Node>, _)| SavedNode {
            parent,
            weight: node.weight,
            sum: node.kind.parts().map(|(indexed, divisor)| {
                (SavedMatrix::new(indexed.matrix()), Number(divisor.clone()))
            }),
            value: Number(lock(&node.account).value.clone()),
        };
        let nodes = index.nodes.into_iter().map(save).collect();
        SavedTree { nodes, tasks }
    }
}

impl SavedTree {
    /// `None` if the parts do not fit together.
    pub fn restore(self) -> Option<Tree> {
        let mut nodes: Vec<Arc<Node>> = Vec::new();
        for saved in self.nodes {
            let parent = match saved.parent {
                Some(parent) => Some(nodes.get(parent)?),
                None => nodes.is_empty().then_some(None)?,
            };
            parent.inspect(|parent| lock(&parent.account).waiting += 1);
            let kind = match saved.sum {
                Some((matrix, Number(divisor))) => Kind::Sum {
                    indexed: Indexed::new(matrix.restore()?),
                    divisor: (divisor != BigUint::ZERO).then_some(divisor)?,
                },
                None => parent.map(|_| Kind::Product)?,
            };
            let account = Account {
                value: saved.value.0,
                ..Account::default()
            };
            nodes.push(Node::new(parent, saved.weight, kind, account));
        }
        let restore = |saved: SavedTask| {
            let node = nodes.get(saved.node)?.clone();
            let options = node.kind.indexed()?.matrix().option_count();
            let decided = saved
                .path
                .iter()
                .flat_map(|path| &path.0)
                .map(|step| step.option());
            let mut named = decided.chain(saved.orbit.iter().flatten().copied());
            named
                .all(|option| (option as usize) < options)
                .then_some(())?;
            lock(&node.account).waiting += 1;
            Some(Task {
                node,
                weight: saved.weight,
                work: saved.path.map_or(Work::Nothing, Work::Path),
                orbit: saved.orbit.map(Arc::from),
                share: saved.share,
                estimate: saved.estimate,
            })
        };
        let tasks = self.tasks.into_iter().map(restore).collect::<Option<_>>()?;
        let awaited = nodes.iter().all(|node| lock(&node.account).waiting > 0);
        Some(Tree {
            root: nodes.first().filter(|_| awaited)?.clone(),
            queues: vec![Mutex::new(tasks)],
            reservation: Reservation::default(),
        })
    }
}
