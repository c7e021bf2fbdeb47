//! The methods that work on the whole problem beside the listing search. Each is set up in its
//! first turn, so one that never gets a turn costs nothing.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::turns::{Method, Turns};
use crate::engine::learning::Learning;
use crate::engine::weighted::{Annealing, Beliefs, Conflicts, Guide, Weighted, suits_beliefs};
use crate::engine::{Step, Visit};
use crate::plan::prepare::glance;
use crate::problem::Matrix;
use crate::proof::{self, Attempt};
use crate::reduce::simplify::Board;
use crate::solve::{Control, SLICE, Stop};

/// The usual turn: long enough to be worth refilling the caches.
pub(super) const TURN: u64 = SLICE / 2;

/// The ticks that it takes to set up a weighted search, for each entry.
const SET_UP_AN_ENTRY: u64 = 10;

/// A turn at clause learning is this fraction of all before it, up to a third of a second or so.
const LEARNING_TURNS: u64 = 4;
const LONGEST_LEARNING: u64 = 1 << 28;

/// Annealing is slow to get anywhere, so it waits for this many set-ups' worth of its share. If it
/// then comes near to a solution, it has this share: about half of the whole.
const ANNEALING_WAITS: u64 = 32;
const SHARE_IF_PROMISING: u64 = 64;

/// Each attempt at a proof starts afresh, with this many times the ticks, up to a few seconds.
const PROOF_GROWTH: u64 = 4;
const LONGEST_PROOF: u64 = 1 << 32;

pub(super) struct Rivals<'a> {
    matrix: &'a Matrix,
    seed: u64,
    beliefs: Option<Weighted<Beliefs>>,
    conflicts: Option<Weighted<Conflicts>>,
    learning: Option<Learning>,
    annealing: Option<Annealing>,
}

impl<'a> Rivals<'a> {
    pub fn new(matrix: &'a Matrix, seed: u64) -> Self {
        Self {
            matrix,
            seed,
            beliefs: None,
            conflicts: None,
            learning: None,
            annealing: None,
        }
    }

    /// Books the first turn of each method that suits the matrix.
    pub fn enter(&self, turns: &mut Turns) {
        let matrix = self.matrix;
        let set_up = SET_UP_AN_ENTRY * (matrix.entries().len() + matrix.item_count()) as u64;
        turns.book(Method::Conflicts, Some(set_up));
        turns.book(Method::Beliefs, suits_beliefs(matrix).then_some(set_up));
        turns.book(Method::Learning, Learning::set_up_ticks(matrix));
        turns.book(
            Method::Annealing,
            suits_beliefs(matrix).then_some(ANNEALING_WAITS * set_up),
        );
        // A proof owes nothing to luck, so one thread is enough.
        let proof = PROOF_GROWTH * glance(matrix) + 1;
        turns.book(Method::Proofs, (self.seed == 0).then_some(proof));
    }

    /// Takes a method's turn, charges it and books the next. `Exhausted` means that `visit` has
    /// seen every solution, in the matrix's own numbering.
    pub fn take_turn(
        &mut self,
        (method, ticks): (Method, u64),
        turns: &mut Turns,
        control: &Control,
        visit: &mut Visit,
    ) -> Result<Step, Stop> {
        let (matrix, seed) = (self.matrix, self.seed);
        let (step, spent, next) = match method {
            Method::Beliefs => {
                let step = weighted(&mut self.beliefs, Beliefs::new, matrix, seed, visit);
                (step, ticks, Some(TURN))
            }
            Method::Conflicts => {
                let step = weighted(&mut self.conflicts, Conflicts::new, matrix, seed, visit);
                (step, ticks, Some(TURN))
            }
            Method::Learning => {
                let (step, spent) = match &mut self.learning {
                    Some(learning) => learning.advance(ticks, visit),
                    None => {
                        self.learning = Some(Learning::new(matrix, seed, control)?);
                        (Step::Paused, ticks)
                    }
                };
                let next = (turns.spent(method) + spent) / LEARNING_TURNS;
                (step, spent, Some(next.clamp(TURN, LONGEST_LEARNING)))
            }
            Method::Annealing => {
                let start = || Annealing::new(matrix, ChaCha8Rng::seed_from_u64(seed));
                let annealing = self.annealing.get_or_insert_with(start);
                let step = annealing.advance(&mut { TURN }, visit);
                if annealing.is_promising() {
                    turns.set_share(method, SHARE_IF_PROMISING);
                }
                (step, TURN, Some(TURN))
            }
            Method::Proofs => match proof::attempt(matrix, ticks, control) {
                (Attempt::Proved, spent) => (Step::Exhausted, spent, None),
                (Attempt::Unfinished, spent) if ticks < LONGEST_PROOF => {
                    (Step::Paused, spent, Some(ticks * PROOF_GROWTH))
                }
                (_, spent) => (Step::Paused, spent, None),
            },
            Method::Listing | Method::Outlook => unreachable!("{method:?} is not a rival"),
        };
        turns.charge(method, spent);
        turns.book(method, next);
        Ok(step)
    }
}

/// Sets up a weighted search, or gives it a turn.
fn weighted<G: Guide>(
    search: &mut Option<Weighted<G>>,
    guide: fn(&Board, ChaCha8Rng) -> G,
    matrix: &Matrix,
    seed: u64,
    visit: &mut Visit,
) -> Step {
    match search {
        Some(search) => search.advance(&mut { TURN }, visit),
        None => {
            *search = Some(Weighted::new(
                matrix,
                ChaCha8Rng::seed_from_u64(seed),
                guide,
            ));
            Step::Paused
        }
    }
}
