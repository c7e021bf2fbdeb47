//! The dancing links themselves: a sparse matrix from which rows and columns can be taken out, and
//! put back in reverse order.
//!
//! Every 1 of the matrix is a *node*. The nodes of an item form a circular list through `up` and
//! `down`, closed by a *header* node that has the item's own number. The nodes of an option stand
//! side by side in the array, between *spacers* that lead round to its other end. The primary
//! items that are still open form one more circular list, through `left` and `right`.
//!
//! A node that is unlinked keeps its own links, and they say where it goes back. That is the dance.

use super::observer::{Event, Observer};
use super::weights::Weights;
use crate::matrix::{Entry, Matrix, NO_COLOUR, Role, Tournament};

/// The `item` of a spacer.
const SPACER: u32 = u32::MAX;

/// The `colour` of a node whose item already has that node's colour, so that it constrains nothing.
const AGREED: u32 = u32::MAX;

/// The `colour` of every node of a weighted item.
const WEIGHTED: u32 = u32::MAX - 1;

/// The work of unlinking a node and linking it again.
const TICKS_PER_NODE: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// In a spacer, the first node of the option before it.
    pub up: u32,
    /// In a spacer, the last node of the option after it.
    pub down: u32,
    pub item: u32,
    /// In a spacer, the number of the option before it.
    colour: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub left: u32,
    pub right: u32,
    /// How many options are in its list.
    pub size: u32,
    /// How many more options it can take.
    pub room: u32,
    /// How much of its room may stay unused.
    pub slack: u32,
    covered: bool,
}

impl Column {
    /// How many more options it must take.
    pub fn need(self) -> u32 {
        self.room.saturating_sub(self.slack)
    }

    /// How many ways there are to go on: each option that leaves enough others after it, and
    /// no option at all if none is needed.
    fn branches(self) -> u32 {
        (self.size + 1).saturating_sub(self.need())
    }
}

pub(crate) struct Table<O> {
    nodes: Vec<Node>,
    /// One for each item, then the root of the list of open primary items.
    columns: Vec<Column>,
    pub(super) weights: Weights,
    /// Only in a problem with very many items.
    tournament: Option<Tournament>,
    /// Ticks of work since the last call of [`Table::take_work`].
    pub(super) work: u64,
    pub(super) observer: O,
}

impl<O: Observer> Table<O> {
    /// Past `most_scanned` primary items, it keeps a tournament to choose among them.
    pub fn new(matrix: &Matrix, most_scanned: usize, observer: O) -> Self {
        let roles = matrix.roles();
        let root = roles.len() as u32;
        let primary = || (0..root).filter(|&item| roles[item as usize].is_primary());
        let header = |item| Node {
            up: item,
            down: item,
            item,
            colour: NO_COLOUR,
        };
        let column = |(item, &role): (u32, &Role)| {
            let (low, high) = role.bounds();
            Column {
                left: item,
                right: item,
                size: 0,
                room: high,
                slack: high - low,
                covered: false,
            }
        };
        let mut columns: Vec<_> = (0..).zip(roles).map(column).collect();
        columns.push(column((root, &Role::Secondary)));
        // A secondary item stays a list of its own, so covering it needs no special case.
        for item in primary() {
            let last = std::mem::replace(&mut columns[root as usize].left, item);
            columns[last as usize].right = item;
            (columns[item as usize].left, columns[item as usize].right) = (last, root);
        }
        let mut table = Self {
            nodes: (0..root).chain([SPACER]).map(header).collect(),
            columns,
            weights: Weights::new(matrix),
            tournament: (primary().count() > most_scanned)
                .then(|| Tournament::new(root, primary())),
            work: 0,
            observer,
        };
        (0..root).for_each(|item| table.count_room(item));
        table
    }

    /// Adds a row at the bottom of its columns.
    pub fn add_row(&mut self, option: u32, entries: &[Entry]) {
        let first = self.nodes.len() as u32;
        self.nodes[first as usize - 1].down = first + entries.len() as u32 - 1;
        for (node, entry) in (first..).zip(entries) {
            let item = entry.item;
            let colour = match self.weights.add_node(node, *entry) {
                true => WEIGHTED,
                false => entry.colour(),
            };
            let up = self.node(item).up;
            self.nodes.push(Node {
                up,
                down: item,
                item,
                colour,
            });
            self.nodes[up as usize].down = node;
            self.nodes[item as usize].up = node;
            self.columns[item as usize].size += 1;
        }
        self.nodes.push(Node {
            up: first,
            down: SPACER,
            item: SPACER,
            colour: option,
        });
    }

    /// The open primary item with the fewest branches; `None` if all are covered.
    pub fn fewest_branches(&mut self) -> Option<u32> {
        // A forced move costs nothing to make, so it is as good as a dead end.
        let rank = |column: Column| column.branches().max(1);
        if let Some(tournament) = &mut self.tournament {
            let columns = &self.columns;
            return tournament.winner(&mut self.work, |item| {
                let column = columns[item as usize];
                (!column.covered).then(|| rank(column))
            });
        }
        let root = self.columns.len() as u32 - 1;
        let (mut best, mut fewest) = (None, u32::MAX);
        let mut item = self.column(root).right;
        while item != root && fewest > 1 {
            let column = self.column(item);
            if rank(column) < fewest {
                (best, fewest) = (Some(item), rank(column));
            }
            item = column.right;
            self.work += 1;
        }
        best
    }

    /// Closes an item, and hides every option that holds it from all other items.
    pub fn cover(&mut self, item: u32) {
        let Column { left, right, .. } = self.column(item);
        self.columns[left as usize].right = right;
        self.columns[right as usize].left = left;
        self.change(item).covered = true;
        self.tell(Event::Cover { item });
        let mut node = self.down(item);
        while node != item {
            self.hide(node);
            node = self.down(node);
        }
    }

    /// Undoes [`Table::cover`], in exactly the reverse order.
    pub fn uncover(&mut self, item: u32) {
        let mut node = self.node(item).up;
        while node != item {
            self.unhide(node);
            node = self.node(node).up;
        }
        let Column { left, right, .. } = self.column(item);
        self.columns[right as usize].left = item;
        self.columns[left as usize].right = item;
        self.change(item).covered = false;
        self.tell(Event::Uncover { item });
    }

    /// Makes a node's item account for its option, which has been chosen and hidden.
    pub fn commit(&mut self, node: u32) {
        match self.node(node) {
            Node { colour: AGREED, .. } => {}
            Node {
                colour: NO_COLOUR,
                item,
                ..
            } => {
                self.change(item).room -= 1;
                if self.column(item).room == 0 {
                    self.cover(item);
                }
            }
            Node {
                colour: WEIGHTED, ..
            } => self.load(node),
            Node { colour, item, .. } => self.purify(item, colour),
        }
    }

    /// Undoes [`Table::commit`].
    pub fn uncommit(&mut self, node: u32) {
        match self.node(node) {
            Node { colour: AGREED, .. } => {}
            Node {
                colour: NO_COLOUR,
                item,
                ..
            } => {
                if self.column(item).room == 0 {
                    self.uncover(item);
                }
                self.change(item).room += 1;
            }
            Node {
                colour: WEIGHTED, ..
            } => self.unload(node),
            Node { colour, item, .. } => self.unpurify(item, colour),
        }
    }

    /// Commits the other nodes of a node's option, from left to right.
    pub fn commit_others(&mut self, node: u32) {
        self.rightwards(node, Self::commit);
    }

    /// Undoes [`Table::commit_others`].
    pub fn uncommit_others(&mut self, node: u32) {
        self.leftwards(node, Self::uncommit);
    }

    /// Takes a node's option out of every list, the node's own too.
    pub fn withdraw(&mut self, node: u32) {
        self.hide(node);
        self.unlink(node);
    }

    /// Undoes [`Table::withdraw`].
    pub fn restore(&mut self, node: u32) {
        self.relink(node);
        self.unhide(node);
    }

    /// Gives a secondary item a colour, and hides the options that disagree.
    fn purify(&mut self, item: u32, colour: u32) {
        self.tell(Event::Purify { item, colour });
        let mut node = self.down(item);
        while node != item {
            if self.node(node).colour == colour {
                self.nodes[node as usize].colour = AGREED;
            } else {
                self.hide(node);
            }
            node = self.down(node);
        }
    }

    fn unpurify(&mut self, item: u32, colour: u32) {
        let mut node = self.node(item).up;
        while node != item {
            if self.node(node).colour == AGREED {
                self.nodes[node as usize].colour = colour;
            } else {
                self.unhide(node);
            }
            node = self.node(node).up;
        }
        self.tell(Event::Unpurify { item, colour });
    }

    /// Unlinks the other nodes of a node's option.
    fn hide(&mut self, node: u32) {
        self.tell(Event::Hide { node });
        self.work += self.rightwards(node, Self::unlink) * TICKS_PER_NODE;
        self.touch_option(node);
    }

    fn unhide(&mut self, node: u32) {
        self.tell(Event::Unhide { node });
        self.leftwards(node, Self::relink);
        self.touch_option(node);
    }

    fn unlink(&mut self, node: u32) {
        let Node {
            up,
            down,
            item,
            colour,
        } = self.node(node);
        if colour != AGREED {
            self.nodes[up as usize].down = down;
            self.nodes[down as usize].up = up;
            self.columns[item as usize].size -= 1;
            self.tell(Event::Unlink { node });
        }
    }

    fn relink(&mut self, node: u32) {
        let Node {
            up,
            down,
            item,
            colour,
        } = self.node(node);
        if colour != AGREED {
            self.nodes[down as usize].up = node;
            self.nodes[up as usize].down = node;
            self.columns[item as usize].size += 1;
            self.tell(Event::Relink { node });
        }
    }

    /// Acts on the other nodes of a node's option, going right and wrapping round, and says how
    /// many there were.
    #[inline(always)]
    fn rightwards(&mut self, start: u32, mut act: impl FnMut(&mut Self, u32)) -> u64 {
        let (mut node, mut steps) = (start + 1, 0);
        while node != start {
            if self.node(node).item == SPACER {
                node = self.node(node).up;
            } else {
                act(self, node);
                (node, steps) = (node + 1, steps + 1);
            }
        }
        steps
    }

    /// The reverse of [`Table::rightwards`].
    #[inline(always)]
    fn leftwards(&mut self, start: u32, mut act: impl FnMut(&mut Self, u32)) {
        let mut node = start - 1;
        while node != start {
            if self.node(node).item == SPACER {
                node = self.node(node).down;
            } else {
                act(self, node);
                node -= 1;
            }
        }
    }

    /// The number that a node's option was added under.
    pub fn option_of(&self, mut node: u32) -> u32 {
        while self.node(node).item != SPACER {
            node += 1;
        }
        self.node(node).colour
    }

    /// The next node in an item's list, or its header after the last.
    pub fn down(&self, node: u32) -> u32 {
        self.node(node).down
    }

    pub(super) fn column(&self, item: u32) -> Column {
        self.columns[item as usize]
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        O::observe(self, event);
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    fn touch_option(&mut self, node: u32) {
        if self.tournament.is_some() {
            let mut touch = |table: &mut Self, node| _ = table.change(table.node(node).item);
            self.rightwards(node, &mut touch);
            touch(self, node);
        }
    }

    /// An item's column, for a change that may alter its number of branches.
    #[inline(always)]
    pub(super) fn change(&mut self, item: u32) -> &mut Column {
        if let Some(tournament) = &mut self.tournament {
            tournament.touch(item);
        }
        &mut self.columns[item as usize]
    }

    pub(super) fn node(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }
}
