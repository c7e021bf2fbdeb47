//! The last levels of a run, searched by an engine.
//!
//! Deep in a large matrix nearly every option is gone, yet a [`State`] still steps over them all. An
//! engine starts afresh on what is left, and is then up to a hundred times as fast at each node.

use std::ops::ControlFlow;

use crate::engine::{self, Search};
use crate::matrix::{Matrix, State};
use crate::run::{Control, Step};

/// The work of making the residual and starting an engine, for each entry of the matrix.
const SET_UP_TICKS_PER_ENTRY: u64 = 4;

/// The search gets this many times its set-up.
const SET_UPS_PER_SEARCH: u64 = 16;

pub(super) struct Ending {
    control: Control,
    set_up: u64,
    /// An ending has up to this many live options. It adapts, so that about half are exhausted.
    most_options: usize,
    search: Option<Box<dyn Search>>,
    ticks_left: u64,
}

impl Ending {
    /// `None` if it would not pay.
    pub fn new(matrix: &Matrix, control: &Control) -> Option<Self> {
        let entries = matrix.entries().len();
        (entries >= control.tuning().search.least_item_size * matrix.item_count()).then(|| Self {
            control: control.clone(),
            set_up: SET_UP_TICKS_PER_ENTRY * entries as u64,
            most_options: matrix.option_count() / 32,
            search: None,
            ticks_left: 0,
        })
    }

    pub fn most_options(&self) -> usize {
        self.most_options
    }

    /// Takes up what is left of a state, and returns the ticks.
    pub fn start(&mut self, state: &State) -> usize {
        self.search = Some(engine::start(&state.residual(), &self.control));
        self.ticks_left = SET_UPS_PER_SEARCH * self.set_up;
        self.set_up as usize
    }

    /// Goes on with the search, if there is one, and returns any solution that it finds.
    pub fn advance(&mut self, budget: &mut u64) -> Option<Vec<u32>> {
        let (search, mut solution) = (self.search.as_mut()?, None);
        let slice = self.ticks_left.min(*budget);
        let mut left = slice;
        let step = search.advance(&mut left, &mut |chosen| {
            solution = Some(chosen.to_vec());
            ControlFlow::Break(())
        });
        *budget -= slice - left;
        self.ticks_left -= slice - left;
        if step == Step::Exhausted {
            (self.search, self.most_options) =
                (None, self.most_options + self.most_options / 4 + 1);
        } else if self.ticks_left == 0 {
            (self.search, self.most_options) = (None, self.most_options - self.most_options / 5);
        }
        solution
    }
}
