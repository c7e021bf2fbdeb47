//! Packings that are the same but for a rotation or a reflection of the board.

use std::collections::{BTreeSet, HashMap};

use pavane::{BigUint, Query, Stopped};

use super::Model;
use super::burnside::{self, Symmetry};
use super::kind::Kind;
use crate::space::{Form, Motion, corner, minus};

/// The solutions of a query, sorted into classes by the symmetries of the puzzle.
///
/// Those are the rotations and reflections of the board that map the set of pieces to itself, and
/// keep the cells left open, the placed pieces, and the forced and the forbidden options.
#[derive(Clone, Debug)]
pub struct Classes<'a> {
    model: &'a Model,
    query: Query<'a>,
    /// All but the one that moves nothing.
    symmetries: Vec<Symmetry>,
}

impl Model {
    /// The classes of the solutions of a query about [`Model::problem`].
    pub fn classes<'a>(&'a self, query: &Query<'a>) -> Classes<'a> {
        let options = 0..self.kind_of.len();
        let key = |own: usize| (self.kind_of[own] as usize, self.cells_of(own).collect());
        let numbers: HashMap<_, _> = options.map(|option| (key(option), option as u32)).collect();
        let decisions = [
            BTreeSet::from_iter(0..self.puzzle.placed.len()),
            BTreeSet::from_iter(query.forced()),
            BTreeSet::from_iter(query.forbidden()),
        ];
        let keeps = |symmetry: &Symmetry, set: &BTreeSet<usize>| {
            let mut images = set.iter().map(|&option| symmetry.options[option] as usize);
            images.all(|image| set.contains(&image))
        };
        let mut symmetries: Vec<Symmetry> = Motion::all()
            .filter_map(|motion| self.symmetry(motion, &numbers))
            .filter(|symmetry| decisions.iter().all(|set| keeps(symmetry, set)))
            .collect();
        // On a flat board, several motions do the same. The one that moves nothing sorts first.
        symmetries.sort_unstable();
        symmetries.dedup_by(|one, other| one.options == other.options);
        symmetries.remove(0);
        Classes {
            model: self,
            query: query.clone(),
            symmetries,
        }
    }

    fn symmetry(
        &self,
        motion: Motion,
        numbers: &HashMap<(usize, Vec<usize>), u32>,
    ) -> Option<Symmetry> {
        let moved = Vec::from_iter(self.cells.iter().map(|&cell| motion.apply(cell)));
        let shift = minus(corner(&moved), corner(&self.cells));
        let number = |&cell| self.cells.binary_search(&minus(cell, shift)).ok();
        let cells: Vec<usize> = moved.iter().map(number).collect::<Option<_>>()?;

        let mut pairs = self.cells.iter().zip(&cells);
        pairs
            .all(|(&cell, &image)| self.is_optional(cell) == self.is_optional(self.cells[image]))
            .then_some(())?;

        // A kind that has no position is in no packing, and so stands in the way of no symmetry.
        let mut kinds = Vec::from_iter(0..self.kinds.len());
        let usable = self.kind_of.chunk_by(u32::eq).map(|run| run[0] as usize);
        let usable = BTreeSet::from_iter(usable);
        let nature = |kind: &Kind, forms: BTreeSet<Form>| {
            let (low, high) = kind.count;
            (forms, low.max(kind.placed), high, kind.pieces.is_empty())
        };
        let usable = || usable.iter().map(|&index| (index, &self.kinds[index]));
        let by_nature: HashMap<_, _> = usable()
            .map(|(index, kind)| (nature(kind, kind.forms.clone()), index))
            .collect();
        for (index, kind) in usable() {
            let forms = kind.forms.iter().map(|form| form.moved(motion)).collect();
            kinds[index] = *by_nature.get(&nature(kind, forms))?;
        }

        let options = self.kind_of.iter().enumerate().map(|(option, &kind)| {
            let mut image = Vec::from_iter(self.cells_of(option).map(|cell| cells[cell]));
            image.sort_unstable();
            numbers.get(&(kinds[kind as usize], image)).copied()
        });
        let options = options.collect::<Option<_>>()?;
        Some(Symmetry { options, kinds })
    }
}

impl Classes<'_> {
    /// How many symmetries there are, with the one that moves nothing. No class is larger.
    pub fn symmetries(&self) -> usize {
        self.symmetries.len() + 1
    }

    /// Whether a solution, with its options in any order, is the one that stands for its class.
    pub fn is_representative(&self, options: &[usize]) -> bool {
        let sorted = |image: &dyn Fn(usize) -> usize| {
            let mut options = Vec::from_iter(options.iter().map(|&option| image(option)));
            options.sort_unstable();
            options
        };
        let own = sorted(&|option| option);
        let mut images = self.symmetries.iter().map(|symmetry| &symmetry.options);
        images.all(|images| own <= sorted(&|option| images[option] as usize))
    }

    /// How many classes there are. If that is stopped, its tally is of classes too.
    pub fn count(&self) -> Result<BigUint, Stopped> {
        let query = self.query.clone().start_clock();
        let total = query.count().map_err(|stopped| self.in_classes(stopped))?;
        self.count_under(&query, total)
    }

    /// The same, given how many solutions there are in all, which is nearly all of the work.
    pub fn count_from(&self, total: BigUint) -> Result<BigUint, Stopped> {
        self.count_under(&self.query.clone().start_clock(), total)
    }

    /// Turns a tally of solutions into one of classes, which is again a lower bound.
    pub fn in_classes(&self, stopped: Stopped) -> Stopped {
        Stopped::new(stopped.reason, stopped.tally / self.symmetries())
    }

    /// By Burnside's lemma, it is the mean number of solutions that a symmetry leaves unchanged.
    fn count_under(&self, query: &Query, mut sum: BigUint) -> Result<BigUint, Stopped> {
        if sum == BigUint::ZERO {
            return Ok(sum);
        }
        for symmetry in &self.symmetries {
            match burnside::unchanged(self.model, symmetry, query) {
                Ok(count) => sum += count,
                Err(reason) => return Err(self.in_classes(Stopped::new(reason, sum))),
            }
        }
        Ok(sum / self.symmetries())
    }
}
