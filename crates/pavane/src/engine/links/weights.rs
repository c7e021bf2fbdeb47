//! Weighted items in the dance. Taking an option takes its weight from the item's room, and then
//! withdraws the options that are too heavy for what is left. So every option in a list still fits.

use super::observer::Observer;
use super::table::Table;
use crate::matrix::{Entry, Load, Matrix};

/// All of it is empty in a problem without weights.
pub(super) struct Weights {
    /// For each item.
    loads: Vec<Option<Load>>,
    /// For each node, as far as the last of a weighted item.
    weights: Vec<u32>,
    /// The nodes that were withdrawn as too heavy, each with the node whose weight made it so.
    withdrawn: Vec<(u32, u32)>,
}

impl Weights {
    pub fn new(matrix: &Matrix) -> Self {
        Self {
            loads: matrix.loads(),
            weights: Vec::new(),
            withdrawn: Vec::new(),
        }
    }

    /// Says whether the entry's item is weighted. Nodes come in order.
    pub fn add_node(&mut self, node: u32, entry: Entry) -> bool {
        let is_weighted = self.load(entry.item).is_some();
        if is_weighted {
            self.weights.resize(node as usize, 0);
            self.weights.push(entry.weight());
        }
        is_weighted
    }

    fn load(&self, item: u32) -> Option<Load> {
        *self.loads.get(item as usize)?
    }

    fn of(&self, node: u32) -> i64 {
        self.weights[node as usize].into()
    }
}

impl<O: Observer> Table<O> {
    /// Gives a node's weight to its item. Its option has been chosen and hidden.
    pub(super) fn load(&mut self, node: u32) {
        let item = self.node(node).item;
        let Load { room, heaviest, .. } = self.add_weight(item, self.weights.of(node));
        let mut other = self.down(item);
        while room < heaviest && other != item {
            self.work += 1;
            if self.weights.of(other) > room {
                self.withdraw(other);
                self.weights.withdrawn.push((other, node));
            }
            other = self.down(other);
        }
    }

    /// Undoes [`Table::load`].
    pub(super) fn unload(&mut self, node: u32) {
        while let Some((other, _)) = self.weights.withdrawn.pop_if(|(_, cause)| *cause == node) {
            self.restore(other);
        }
        self.add_weight(self.node(node).item, -self.weights.of(node));
    }

    /// Whether an item is weighted, and all of its options together would not meet its need.
    pub(super) fn is_too_light(&mut self, item: u32) -> bool {
        let Some(Load { mut need, .. }) = self.weights.load(item) else {
            return false;
        };
        let mut node = self.down(item);
        while need > 0 && node != item {
            self.work += 1;
            need -= self.weights.of(node);
            node = self.down(node);
        }
        need > 0
    }

    /// Makes a weighted item's column say how many options it needs at least. It always has room
    /// for more than one, so that it is covered only once its list is empty.
    pub(super) fn count_room(&mut self, item: u32) {
        if let Some(load) = self.weights.load(item) {
            let column = self.change(item);
            (column.room, column.slack) = (load.options_needed() + 2, 2);
        }
    }

    fn add_weight(&mut self, item: u32, weight: i64) -> Load {
        let load = self.weights.loads[item as usize].as_mut();
        let load = load.expect("the item is weighted");
        load.add(weight);
        let load = *load;
        self.count_room(item);
        load
    }
}
