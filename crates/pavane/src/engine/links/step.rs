//! The steps of a trace.

use serde::Serialize;

/// One step of dancing links, from [`Query::trace`](crate::Query::trace).
///
/// It serialises as one flat object, with the name of its action under `step`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceStep {
    /// What happened.
    #[serde(flatten)]
    pub action: Action,
    /// How many branches lead to it from the root of the search tree. Choosing an item, trying each
    /// of its options and undoing them are all on one level.
    pub level: usize,
}

/// What dancing links does in one step. Items and options have the problem's numbers, from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Action {
    /// An open primary item is picked to branch on, with `size` options in its list. It is the first
    /// that leaves one branch or none, or else the first with the fewest.
    #[non_exhaustive]
    Choose { item: usize, size: usize },
    /// The chosen item has too few options left.
    #[non_exhaustive]
    DeadEnd { item: usize },
    /// The item leaves the list of open items, and its options are hidden next. It keeps its links
    /// to `left` and `right`, where `None` is the root. A secondary item is its own neighbour.
    #[non_exhaustive]
    Cover {
        item: usize,
        left: Option<usize>,
        right: Option<usize>,
    },
    /// The item's options are back, and now it returns between `left` and `right`.
    #[non_exhaustive]
    Uncover {
        item: usize,
        left: Option<usize>,
        right: Option<usize>,
    },
    /// The option is reached from the list of `item`, and its other nodes are unlinked next.
    #[non_exhaustive]
    Hide { option: usize, item: usize },
    /// The option is reached from the list of `item`, and its other nodes are relinked next.
    #[non_exhaustive]
    Unhide { option: usize, item: usize },
    /// The option's node leaves the item's list, which then has `size` options. The node keeps its
    /// links to the options `above` and `below`, where `None` is the header.
    #[non_exhaustive]
    Unlink {
        option: usize,
        item: usize,
        above: Option<usize>,
        below: Option<usize>,
        size: usize,
    },
    /// The node returns between `above` and `below`, and the list then has `size` options.
    #[non_exhaustive]
    Relink {
        option: usize,
        item: usize,
        above: Option<usize>,
        below: Option<usize>,
        size: usize,
    },
    /// The option joins the partial solution, and its items are covered or purified next.
    #[non_exhaustive]
    Try { option: usize },
    /// The option leaves the partial solution, and its items are restored next.
    #[non_exhaustive]
    Undo { option: usize },
    /// A secondary item gets a colour, and the options that disagree are hidden next.
    #[non_exhaustive]
    Purify { item: usize, colour: String },
    /// Those options are back, and the item loses its colour.
    #[non_exhaustive]
    Unpurify { item: usize, colour: String },
    /// The chosen item needs no more options, and on this branch it gets none.
    #[non_exhaustive]
    Skip { item: usize },
    /// The chosen item has room for several options, and on this branch does without its first.
    #[non_exhaustive]
    Exclude { option: usize },
    /// That branch is done, and the excluded option is put back next.
    #[non_exhaustive]
    Restore { option: usize },
    /// No item is open, so these `options` are a solution. They ascend, and include the forced ones.
    #[non_exhaustive]
    Solution { options: Vec<usize> },
}
