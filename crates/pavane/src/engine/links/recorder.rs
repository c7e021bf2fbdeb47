//! The observer that writes down every move, in the problem's own numbers.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::Links;
use super::observer::{Event, Observer, Profiler};
use super::step::{Action, TraceStep};
use super::table::Table;
use crate::engine::Search;
use crate::matrix::Residual;
use crate::run::{Settings, Step};

struct Recorder {
    /// The original number of each of the table's items.
    items: Vec<u32>,
    /// The name of each colour, from colour 1.
    colours: Vec<String>,
    actions: VecDeque<Action>,
    profiler: Option<Profiler>,
}

impl Observer for Recorder {
    fn observe(table: &mut Table<Self>, event: Event) {
        let action = table.describe(event);
        table.observer.actions.push_back(action);
        if let Some(profiler) = &mut table.observer.profiler {
            profiler.count(event);
        }
    }
}

impl Table<Recorder> {
    fn describe(&self, event: Event) -> Action {
        let Recorder { items, colours, .. } = &self.observer;
        // The root is numbered after the items, and the headers before all other nodes.
        let neighbour = |item: u32| items.get(item as usize).map(|&item| item as usize);
        let original = |item: u32| items[item as usize] as usize;
        let option = |node| self.option_of(node) as usize;
        let holder = |node: u32| (node as usize >= items.len()).then(|| option(node));
        let size = |item| self.column(item).size as usize;
        let name = |colour: u32| colours[colour as usize - 1].clone();
        let ring = |item| {
            let column = self.column(item);
            (
                original(item),
                neighbour(column.left),
                neighbour(column.right),
            )
        };
        let place = |node| (option(node), original(self.node(node).item));
        let list = |node| {
            let node = self.node(node);
            (holder(node.up), holder(node.down), size(node.item))
        };
        match event {
            Event::Choose { item } => Action::Choose {
                item: original(item),
                size: size(item),
            },
            Event::DeadEnd { item } => Action::DeadEnd {
                item: original(item),
            },
            Event::Skip { item } => Action::Skip {
                item: original(item),
            },
            Event::Cover { item } => {
                let (item, left, right) = ring(item);
                Action::Cover { item, left, right }
            }
            Event::Uncover { item } => {
                let (item, left, right) = ring(item);
                Action::Uncover { item, left, right }
            }
            Event::Purify { item, colour } => Action::Purify {
                item: original(item),
                colour: name(colour),
            },
            Event::Unpurify { item, colour } => Action::Unpurify {
                item: original(item),
                colour: name(colour),
            },
            Event::Try { node } => Action::Try {
                option: option(node),
            },
            Event::Undo { node } => Action::Undo {
                option: option(node),
            },
            Event::Exclude { node } => Action::Exclude {
                option: option(node),
            },
            Event::Restore { node } => Action::Restore {
                option: option(node),
            },
            Event::Hide { node } => {
                let (option, item) = place(node);
                Action::Hide { option, item }
            }
            Event::Unhide { node } => {
                let (option, item) = place(node);
                Action::Unhide { option, item }
            }
            Event::Unlink { node } => {
                let ((option, item), (above, below, size)) = (place(node), list(node));
                Action::Unlink {
                    option,
                    item,
                    above,
                    below,
                    size,
                }
            }
            Event::Relink { node } => {
                let ((option, item), (above, below, size)) = (place(node), list(node));
                Action::Relink {
                    option,
                    item,
                    above,
                    below,
                    size,
                }
            }
        }
    }
}

/// The steps of a search, which goes on only as they are asked for.
pub(crate) struct Recording {
    links: Links<Recorder>,
    /// The level of the actions that have been recorded and not yet handed over.
    level: usize,
}

impl Recording {
    /// `colours` has the name of each colour, from colour 1.
    pub fn new(residual: &Residual, settings: &Settings, colours: Vec<String>) -> Self {
        let recorder = Recorder {
            items: residual.items.clone(),
            colours,
            actions: VecDeque::new(),
            profiler: settings
                .stats
                .as_ref()
                .map(|stats| Profiler::new(stats, residual)),
        };
        Self {
            links: Links::new(residual, settings.tuning.most_items_scanned, recorder),
            level: 0,
        }
    }

    /// Takes or leaves one branch, which is what the least budget pays for.
    fn advance(&mut self) -> Step {
        let links = &mut self.links;
        self.level = links.levels.len().saturating_sub(links.subtree_done.into());
        let step = links.advance(&mut 1, &mut |_| ControlFlow::Break(()));
        if step == Step::Broken {
            let mut options = Vec::from_iter(links.chosen.iter().map(|&option| option as usize));
            options.sort_unstable();
            let actions = &mut links.table.observer.actions;
            actions.push_back(Action::Solution { options });
        }
        step
    }
}

impl Iterator for Recording {
    type Item = TraceStep;

    fn next(&mut self) -> Option<TraceStep> {
        loop {
            if let Some(action) = self.links.table.observer.actions.pop_front() {
                let level = self.level;
                return Some(TraceStep { level, action });
            }
            if self.advance() == Step::Exhausted {
                return None;
            }
        }
    }
}
