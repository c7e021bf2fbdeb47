//! Watching the search. An observer is a type parameter, so the search with none, `()`, compiles
//! to the same code as if it told nobody.

use super::table::Table;
use crate::matrix::Residual;
use crate::run::Stats;

/// A move, in the table's own numbers. [`Action`](super::Action) says what each one means.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Choose { item: u32 },
    DeadEnd { item: u32 },
    Skip { item: u32 },
    Cover { item: u32 },
    Uncover { item: u32 },
    Purify { item: u32, colour: u32 },
    Unpurify { item: u32, colour: u32 },
    Try { node: u32 },
    Undo { node: u32 },
    Exclude { node: u32 },
    Restore { node: u32 },
    Hide { node: u32 },
    Unhide { node: u32 },
    Unlink { node: u32 },
    Relink { node: u32 },
}

pub(crate) trait Observer: Send + Sized {
    /// The observer is inside the table, so that it can read the links as they stand.
    fn observe(table: &mut Table<Self>, event: Event);
}

impl Observer for () {
    #[inline(always)]
    fn observe(_: &mut Table<Self>, _: Event) {}
}

/// Counts the options that are tried at each level, and adds them to the statistics when it is dropped.
pub(crate) struct Profiler {
    stats: Stats,
    /// How many options were taken before the search began.
    first_level: usize,
    /// How many it has chosen since.
    depth: usize,
    nodes: Vec<u64>,
}

impl Profiler {
    pub fn new(stats: &Stats, residual: &Residual) -> Self {
        Self {
            stats: stats.clone(),
            first_level: residual.taken.len(),
            depth: 0,
            nodes: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, event: Event) {
        let Self { depth, nodes, .. } = self;
        match event {
            Event::Try { .. } => {
                match nodes.get_mut(*depth) {
                    Some(count) => *count += 1,
                    None => nodes.push(1),
                }
                *depth += 1;
            }
            Event::Undo { .. } => *depth -= 1,
            _ => {}
        }
    }
}

impl Observer for Profiler {
    #[inline(always)]
    fn observe(table: &mut Table<Self>, event: Event) {
        table.observer.count(event);
    }
}

impl Drop for Profiler {
    fn drop(&mut self) {
        self.stats.add_profile(self.first_level, &self.nodes);
    }
}
