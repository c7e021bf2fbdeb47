//! Lists the solutions of a piece with an engine, and can give some of the piece away or say what
//! is left of it at any moment.

use std::sync::Arc;

use super::Orbits;
use super::orbits::Replay;
use crate::engine;
use crate::engine::{Search, Visit};
use crate::matrix::{Piece, Residual};
use crate::run::{Control, Method, Step, Stop};

/// The work of narrowing the root and starting an engine on the result, for each entry of the root.
const SET_UP_TICKS_PER_ENTRY: u64 = 8;

/// What the pieces of a listing are pieces of.
#[derive(Clone, Copy)]
pub(crate) struct Root<'a> {
    pub residual: &'a Residual,
    /// The symmetry through which each solution that is found stands for others too. With one,
    /// [`Walk::rest`] is not fit to be saved.
    pub orbits: Option<&'a Arc<Orbits>>,
    pub control: &'a Control,
}

impl<'a> Root<'a> {
    /// Without symmetry.
    pub fn new(residual: &'a Residual, control: &'a Control) -> Self {
        Self {
            residual,
            orbits: None,
            control,
        }
    }

    pub fn with_orbits(self, orbits: Option<&'a Arc<Orbits>>) -> Self {
        Self { orbits, ..self }
    }

    /// The pieces that give every solution.
    pub fn pieces(self) -> Vec<Piece> {
        self.orbits
            .map_or(vec![Piece::default()], |orbits| orbits.pieces.clone())
    }

    /// Starts listing what some decisions leave of the root.
    pub(super) fn engine(self, narrowed: &Residual) -> Box<dyn Search> {
        let search = engine::start(narrowed, self.control);
        match self.orbits {
            Some(orbits) => Box::new(Replay::new(Arc::clone(orbits), search)),
            None => search,
        }
    }

    /// What it costs to take up a piece.
    pub(super) fn set_up_ticks(self) -> u64 {
        let Residual { matrix, taken, .. } = self.residual;
        let size = matrix.entries().len() + matrix.item_count() + taken.len();
        SET_UP_TICKS_PER_ENTRY * (size as u64 + 1)
    }
}

/// A [`Search`] over one piece after another.
pub(crate) struct Walk<'a> {
    root: Root<'a>,
    piece: Option<Piece>,
    /// The search at the end of the piece's path, once it has begun.
    search: Option<Box<dyn Search>>,
    /// How many decisions at the start of the search's own path are in the piece as well.
    shared: usize,
    /// Ticks since this walk last tried to give work away.
    since_split: u64,
}

impl<'a> Walk<'a> {
    pub fn new(root: Root<'a>) -> Self {
        Self {
            root,
            piece: None,
            search: None,
            shared: 0,
            since_split: 0,
        }
    }

    pub fn start(&mut self, piece: Piece) {
        (self.piece, self.search) = (Some(piece), None);
    }

    /// As [`Search::advance`], except that it may pause early: it sets up one engine at most.
    /// After `Broken`, it must pause before [`Walk::split`] or [`Walk::rest`].
    pub fn advance(&mut self, budget: &mut u64, visit: &mut Visit) -> Step {
        let Some(piece) = &self.piece else {
            return Step::Exhausted;
        };
        if self.search.is_none() {
            self.shared = 0;
            self.since_split += self.root.set_up_ticks();
            self.search = if piece.0.is_empty() {
                Some(self.root.engine(self.root.residual))
            } else {
                let residual = piece.residual(self.root.residual);
                residual.map(|residual| self.root.engine(&residual))
            };
        }
        if let Some(search) = &mut self.search {
            let before = *budget;
            let step = search.advance(budget, visit);
            self.since_split += before - *budget;
            if step != Step::Exhausted {
                return step;
            }
        }
        self.search = None;
        self.piece = self.piece.take().and_then(Piece::after_end);
        match self.piece {
            Some(_) => Step::Paused,
            None => Step::Exhausted,
        }
    }

    /// Lists the whole root on this thread until it is done, `visit` breaks or `budget` runs out.
    pub fn through(root: Root<'a>, budget: u64, visit: &mut Visit) -> Result<Step, Stop> {
        let (mut walk, mut meter) = (Self::new(root), root.control.meter(Method::Listing));
        for piece in root.pieces() {
            walk.start(piece);
            let step = meter.run(budget - meter.spent(), |slice| walk.advance(slice, visit))?;
            if step != Step::Exhausted {
                return Ok(step);
            }
        }
        Ok(Step::Exhausted)
    }

    /// Gives away some of the shallowest branches that have not been tried, if that is worth it:
    /// every piece costs its taker a set-up, which must not outweigh the search itself.
    pub fn split(&mut self) -> Option<Piece> {
        (self.since_split >= self.root.set_up_ticks()).then(|| self.split_at_any_cost())?
    }

    pub(super) fn split_at_any_cost(&mut self) -> Option<Piece> {
        self.since_split = 0;
        let piece = self.piece.as_mut()?;
        if piece.first_try().is_none() {
            // The piece takes the engine's first alternative over, and the engine runs on below it.
            let search = self.search.as_mut()?;
            let below = Piece(search.rest()?);
            let end = below.first_try()? + 1;
            piece.0.extend(&below.0[self.shared..end]);
            self.shared = end;
            search.shed();
        }
        piece.halve(self.root.residual)
    }

    /// What has not been listed yet.
    pub fn rest(&self) -> Option<Piece> {
        let mut piece = self.piece.clone()?;
        match self.search.as_ref().map(|search| search.rest()) {
            None => {}
            Some(Some(below)) => piece.0.extend(&below[self.shared..]),
            Some(None) => return piece.after_end(),
        }
        Some(piece)
    }
}
