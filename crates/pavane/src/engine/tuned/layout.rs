//! A subproblem in sparse form, numbered compactly. It is the recipe for a frame, and each frame's
//! layout is cut from its parent's.
//!
//! Options are lists of *columns*. The first columns are the primary items, which have counters.
//! The rest only exclude: one for each secondary item, and one for each colour it is given.

use hashbrown::HashMap;

use super::bits::members;
use super::simd::{Bytes, FULL_COUNTER, LANES, byte, byte_mut};
use crate::matrix::{Lists, NO_COLOUR, Residual, Role};

/// The new number of a column that is left behind.
const DROPPED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Layout {
    /// The original number of each option.
    pub labels: Vec<u32>,
    pub options: Lists<u32>,
    /// How many columns have counters.
    pub items: usize,
    /// For each later column, the column of its secondary item: itself, unless it is a colour.
    pub owners: Vec<u32>,
    /// How many more options each item can take at the start, or must if it is `unlimited`.
    pub rooms: Vec<Bytes>,
    /// How much of that room may stay unused.
    pub slacks: Vec<Bytes>,
    /// 255 for an item whose upper bound cannot be passed, so that it excludes nothing.
    pub unlimited: Vec<Bytes>,
    /// Whether the whole problem has items that are not held exactly once.
    pub bounded: bool,
    /// Whether every item of the whole problem is held a fixed number of times.
    pub exact: bool,
}

/// The byte that stands for an item's room, if one can; and whether the item is unlimited.
pub(super) fn room_of(low: u32, high: u32, holders: usize) -> Option<(u8, bool)> {
    let unlimited = high as usize >= holders && high > low;
    let room = u8::try_from(if unlimited { low } else { high }).ok()?;
    (room <= FULL_COUNTER).then_some((room, unlimited))
}

impl Layout {
    /// `sizes` says how many options hold each item, and [`room_of`] must accept them all.
    pub fn of(residual: &Residual, sizes: &[usize]) -> Self {
        let matrix = &residual.matrix;
        let fixed = |role: &Role| role.bounds().0 == role.bounds().1;
        let mut layout = Self {
            labels: residual.options.clone(),
            bounded: matrix.has_bounds(),
            exact: matrix.roles().iter().all(fixed),
            ..Self::default()
        };
        let mut columns = vec![DROPPED; matrix.item_count()];
        for (item, role) in matrix.roles().iter().enumerate() {
            if let Role::Primary { low, high } = *role {
                let (room, unlimited) = room_of(low, high, sizes[item]).expect("the plan checks");
                let unlimited = if unlimited { u8::MAX } else { 0 };
                columns[item] = layout.push_item(room, room - low as u8, unlimited);
            }
        }
        for column in columns.iter_mut().filter(|column| **column == DROPPED) {
            *column = layout.push_owned(None);
        }
        let (mut colours, mut options) = (HashMap::new(), Lists::default());
        for entries in matrix.options() {
            options.push(entries.iter().map(|&entry| {
                let column = columns[entry.item as usize];
                match entry.colour() {
                    NO_COLOUR => column,
                    _ => *colours
                        .entry(entry)
                        .or_insert_with(|| layout.push_owned(Some(column))),
                }
            }));
        }
        Self { options, ..layout }
    }

    /// Becomes what is left of `parent` at a node, in the same order. `renumbered` is scratch.
    #[inline(always)]
    pub fn cut_from(
        &mut self,
        parent: &Self,
        (live, counts, rooms): (&[u64], &[Bytes], &[Bytes]),
        renumbered: &mut Vec<u32>,
    ) {
        (self.items, self.bounded, self.exact) = (0, parent.bounded, parent.exact);
        for vectors in [&mut self.rooms, &mut self.slacks, &mut self.unlimited] {
            vectors.clear();
        }
        self.owners.clear();
        self.labels.clear();
        self.options.truncate(0);
        renumbered.clear();
        renumbered.resize(parent.columns(), DROPPED);

        for (item, number) in renumbered[..parent.items].iter_mut().enumerate() {
            let (room, slack) = (byte(rooms, item), byte(&parent.slacks, item));
            let unlimited = byte(&parent.unlimited, item);
            let can_overflow =
                room > 0 && unlimited == 0 && byte(counts, item) > room.min(FULL_COUNTER - 1);
            if room > slack || can_overflow {
                *number = self.push_item(room, slack, unlimited);
            }
        }
        if !parent.owners.is_empty() {
            self.keep_held_columns(parent, live, renumbered);
        }
        for option in members(live) {
            self.labels.push(parent.labels[option]);
            let columns = parent.options.get(option as u32).iter();
            let columns = columns.map(|&column| renumbered[column as usize]);
            if self.bounded {
                self.options
                    .push(columns.filter(|&column| column != DROPPED));
            } else {
                self.options.push(columns);
            }
        }
    }

    /// Renumbers the columns without counters that a live option holds.
    #[inline(always)]
    fn keep_held_columns(&mut self, parent: &Self, live: &[u64], renumbered: &mut Vec<u32>) {
        let count = parent.columns();
        renumbered.resize(2 * count, 0);
        let (renumbered, held) = renumbered.split_at_mut(count);
        for option in members(live) {
            for &column in parent.options.get(option as u32) {
                held[column as usize] = 1;
            }
        }
        for (column, &owner) in (parent.items..).zip(&parent.owners) {
            held[owner as usize] |= held[column];
        }
        // An owner comes before its colours.
        for (column, &owner) in (parent.items..).zip(&parent.owners) {
            if held[column] != 0 {
                renumbered[column] = self.columns() as u32;
                self.owners.push(renumbered[owner as usize]);
            }
        }
    }

    pub fn columns(&self) -> usize {
        self.items + self.owners.len()
    }

    #[inline(always)]
    fn push_item(&mut self, room: u8, slack: u8, unlimited: u8) -> u32 {
        let item = self.items;
        let Self {
            rooms,
            slacks,
            unlimited: flags,
            ..
        } = self;
        for (vectors, value) in [(rooms, room), (slacks, slack), (flags, unlimited)] {
            if item.is_multiple_of(LANES) {
                vectors.push(Bytes::default());
            }
            *byte_mut(vectors, item) = value;
        }
        self.items += 1;
        item as u32
    }

    fn push_owned(&mut self, owner: Option<u32>) -> u32 {
        let column = self.columns() as u32;
        self.owners.push(owner.unwrap_or(column));
        column
    }
}
