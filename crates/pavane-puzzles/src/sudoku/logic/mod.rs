//! Solving the way that a person does: one named technique at a time, always the easiest.
//!
//! Each family of techniques is a module, which looks at a `State` and proposes a [`Step`].

mod fish;
mod locked;
mod marked;
mod rectangles;
mod singles;
mod state;
mod step;
mod subsets;
mod technique;
#[cfg(test)]
mod tests;
mod wings;

use pavane::Stop;

use super::geometry::Sight;
use super::{Alphabet, Puzzle, Solver, Verdict};
pub(super) use state::State;
pub use step::Step;
pub(super) use step::values;
pub use technique::{Difficulty, Technique};

/// The steps that solve a puzzle, or as many of them as the techniques find.
///
/// ```
/// use pavane_puzzles::sudoku::{Difficulty, Solver};
///
/// let path = Solver::new().path(&"1.....2..3.....4".parse()?)?;
/// assert_eq!(path.difficulty(), Difficulty::Easy);
/// assert_eq!(path.hint()[0].to_string(), "Hidden single: box 1 has room for 2 only in r1c2.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Path {
    puzzle: Puzzle,
    alphabet: Alphabet,
    steps: Vec<Step>,
    is_complete: bool,
}

/// Why a puzzle has no [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Ungraded {
    /// It has no solution.
    #[error("it has no solution")]
    Impossible,
    /// It has more than one.
    #[error("it has several solutions")]
    Several,
    /// It is a killer.
    #[error("none of the techniques uses the sums of cages")]
    Cages,
    /// It has other constraints on values, such as thermometers or dots.
    #[error("none of the techniques uses lines, dots or other such constraints")]
    Constraints,
    /// The solver was stopped.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Solver {
    /// How a person would solve a puzzle that has one solution.
    pub fn path(&mut self, puzzle: &Puzzle) -> Result<Path, Ungraded> {
        self.path_in(puzzle, Some(&Alphabet::usual(puzzle.shape())))
    }

    /// Without an alphabet, the steps have no sentences.
    pub(super) fn path_in(
        &mut self,
        puzzle: &Puzzle,
        alphabet: Option<&Alphabet>,
    ) -> Result<Path, Ungraded> {
        if !puzzle.rules().cages.is_empty() {
            return Err(Ungraded::Cages);
        } else if puzzle.rules().has_relations() {
            return Err(Ungraded::Constraints);
        }
        match self.check(puzzle)? {
            Verdict::Unique(_) => {}
            Verdict::Several(..) => return Err(Ungraded::Several),
            Verdict::Impossible(_) => return Err(Ungraded::Impossible),
        }
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        let fits = |(under, sight): &(_, Sight)| under == rules && sight.geometry.shape == shape;
        self.sight.take_if(|last| !fits(last));
        let build = || (rules.clone(), Sight::new(shape, rules));
        let (_, sight) = self.sight.get_or_insert_with(build);
        let (mut state, mut steps) = (State::new(sight, puzzle.candidates()), Vec::new());
        state.alphabet = alphabet;
        while let Some(step) = state.next_step(Technique::ALL) {
            self.settings.check()?;
            state.apply(&step);
            steps.push(step);
        }
        Ok(Path {
            puzzle: puzzle.clone(),
            alphabet: alphabet.cloned().unwrap_or(Alphabet::NUMBERS),
            steps,
            is_complete: state.is_solved(),
        })
    }
}

impl State<'_> {
    /// A step by the first of these techniques that has one.
    pub fn next_step(&self, techniques: &[Technique]) -> Option<Step> {
        techniques
            .iter()
            .find_map(|&technique| self.find(technique))
    }

    /// Solves as far as it can, for the grade alone.
    pub fn grade(mut self) -> Difficulty {
        let mut hardest = None;
        while let Some(step) = self.next_step(Technique::ALL) {
            self.apply(&step);
            hardest = hardest.max(Some(step.technique));
        }
        Difficulty::of(hardest, self.is_solved())
    }

    fn find(&self, technique: Technique) -> Option<Step> {
        use Technique::*;
        match technique {
            HiddenSingle => singles::hidden(self),
            NakedSingle => singles::naked(self),
            LockedCandidates => locked::find(self),
            NakedPair => subsets::naked(self, technique, 2),
            NakedTriple => subsets::naked(self, technique, 3),
            NakedQuad => subsets::naked(self, technique, 4),
            HiddenPair => subsets::hidden(self, technique, 2),
            HiddenTriple => subsets::hidden(self, technique, 3),
            HiddenQuad => subsets::hidden(self, technique, 4),
            XWing => fish::find(self, technique, 2),
            Swordfish => fish::find(self, technique, 3),
            Jellyfish => fish::find(self, technique, 4),
            XyWing => wings::pivoted(self, technique, 2),
            XyzWing => wings::pivoted(self, technique, 3),
            WWing => wings::linked(self),
            UniqueRectangle => rectangles::find(self),
        }
    }
}

impl Path {
    /// Every step, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The steps up to the first that fills a cell. There are none if the puzzle is solved
    /// already, or if no technique applies.
    pub fn hint(&self) -> &[Step] {
        let filling = self.steps.iter().position(|own| own.placement.is_some());
        &self.steps[..filling.map_or(self.steps.len(), |index| index + 1)]
    }

    /// The hardest technique among the steps.
    pub fn hardest(&self) -> Option<Technique> {
        self.steps.iter().map(Step::technique).max()
    }

    /// That of the hardest step, or [`Difficulty::Beyond`] if the steps do not solve the puzzle.
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::of(self.hardest(), self.is_complete)
    }
}
