//! Lists the solutions of a piece with an engine, and can give some of the piece away or say what
//! is left of it at any moment.

use std::sync::Arc;

use super::Piece;
use crate::engine::{Search, Step, Visit};
use crate::plan::{self, Settings};
use crate::reduce::Residual;
use crate::reduce::mirror::{Mirror, Replay};
use crate::solve::{Control, SLICE, Stop};

/// The work of narrowing the root and starting an engine on the result, for each entry of the root.
const SET_UP_TICKS_AN_ENTRY: u64 = 8;

/// The symmetry through which each solution that is found stands for others too, if any.
pub(crate) type Mirrored = Option<Arc<Mirror>>;

/// The pieces that give every solution of `root` for the least work, and their symmetry.
pub(crate) fn whole_search(
    root: &Residual,
    settings: Settings,
    control: &Control,
) -> Result<(Vec<Piece>, Mirrored), Stop> {
    let mirror = plan::mirror(root, settings, control)?;
    let paths = mirror
        .as_ref()
        .map_or(vec![Vec::new()], |mirror| mirror.pieces.clone());
    Ok((paths.into_iter().map(Piece).collect(), mirror))
}

pub(super) fn engine(
    residual: &Residual,
    settings: Settings,
    mirror: &Mirrored,
) -> Box<dyn Search> {
    let search = plan::search(residual, settings);
    match mirror {
        Some(mirror) => Box::new(Replay::new(Arc::clone(mirror), search)),
        None => search,
    }
}

/// A [`Search`] over one piece after another.
pub(crate) struct Walk<'a> {
    root: &'a Residual,
    settings: Settings,
    mirror: Mirrored,
    piece: Option<Piece>,
    /// The search at the end of the piece's path, once it has begun.
    search: Option<Box<dyn Search>>,
    /// How many decisions at the start of the search's own path are in the piece as well.
    shared: usize,
    /// Ticks since this walk last tried to give work away.
    since_split: u64,
}

/// What it costs to take up a piece of `root`, in ticks.
pub(super) fn set_up_ticks(root: &Residual) -> u64 {
    let size = root.matrix.entries().len() + root.matrix.item_count() + root.taken.len();
    SET_UP_TICKS_AN_ENTRY * (size as u64 + 1)
}

impl<'a> Walk<'a> {
    pub fn new(root: &'a Residual, settings: Settings) -> Self {
        Self {
            root,
            settings,
            mirror: None,
            piece: None,
            search: None,
            shared: 0,
            since_split: 0,
        }
    }

    /// For the pieces of [`whole_search`]. With a symmetry, [`Walk::rest`] is not fit to be saved.
    pub fn mirrored(self, mirror: &Mirrored) -> Self {
        let mirror = mirror.clone();
        Self { mirror, ..self }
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
            self.since_split += set_up_ticks(self.root);
            self.search = if piece.0.is_empty() {
                Some(engine(self.root, self.settings, &self.mirror))
            } else {
                let residual = piece.residual(self.root);
                residual.map(|residual| engine(&residual, self.settings, &self.mirror))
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

    /// Lists `pieces` on this thread until they are done, `visit` breaks or `budget` runs out.
    pub fn through(
        &mut self,
        pieces: &[Piece],
        budget: &mut u64,
        control: &Control,
        visit: &mut Visit,
    ) -> Result<Step, Stop> {
        for piece in pieces {
            self.start(piece.clone());
            loop {
                control.check()?;
                let mut slice = SLICE.min(*budget);
                *budget -= slice;
                let step = self.advance(&mut slice, visit);
                *budget += slice;
                match step {
                    Step::Exhausted => break,
                    Step::Paused if *budget > 0 => {}
                    Step::Paused | Step::Broken => return Ok(step),
                }
            }
        }
        Ok(Step::Exhausted)
    }

    /// Gives away some of the shallowest branches that have not been tried, if that is worth it:
    /// every piece costs its taker a set-up, which must not outweigh the search itself.
    pub fn split(&mut self) -> Option<Piece> {
        (self.since_split >= set_up_ticks(self.root)).then(|| self.split_at_any_cost())?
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
        piece.halve(self.root)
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
