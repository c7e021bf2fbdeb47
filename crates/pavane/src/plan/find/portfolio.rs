//! The methods that work on the whole problem beside the listing. Each is set up in its first
//! turn, so one that never gets a turn costs nothing.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::engine::Visit;
use crate::find::{Beliefs, Conflicts, Guide, Learning, Reinforcement, Restarts, suits_beliefs};
use crate::matrix::Matrix;
use crate::plan::prepare::preparation_ticks;
use crate::proof::{self, Attempt};
use crate::run::{Control, Meter, Method, Step, Stop, Turns};

/// The ticks that it takes to set up a search with restarts, for each entry.
const SET_UP_PER_ENTRY: u64 = 10;

/// A turn at clause learning is this fraction of all before it, up to a third of a second or so.
const LEARNING_TURNS: u64 = 4;
const LONGEST_LEARNING: u64 = 1 << 28;

/// Each attempt at a proof starts afresh, with this many times the ticks, up to a few seconds.
const PROOF_GROWTH: u64 = 4;
const LONGEST_PROOF: u64 = 1 << 32;

pub(super) struct Portfolio<'a> {
    matrix: &'a Matrix,
    seed: u64,
    control: &'a Control,
    beliefs: Option<Restarts<Beliefs>>,
    conflicts: Option<Restarts<Conflicts>>,
    learning: Option<Learning>,
    reinforcement: Option<Reinforcement>,
}

impl<'a> Portfolio<'a> {
    pub fn new(matrix: &'a Matrix, seed: u64, control: &'a Control) -> Self {
        Self {
            matrix,
            seed,
            control,
            beliefs: None,
            conflicts: None,
            learning: None,
            reinforcement: None,
        }
    }

    /// Books the first turn of each method that suits the matrix.
    pub fn enter(&self, turns: &mut Turns) {
        let (matrix, tuning) = (self.matrix, self.control.tuning());
        let set_up = SET_UP_PER_ENTRY * (matrix.entries().len() + matrix.item_count()) as u64;
        turns.enter(Method::Conflicts, tuning.share_of_conflicts, set_up);
        if suits_beliefs(matrix) {
            turns.enter(Method::Beliefs, tuning.share_of_beliefs, set_up);
            let wait = tuning.reinforcement_wait * set_up;
            turns.enter(Method::Reinforcement, tuning.share_of_reinforcement, wait);
        }
        if let Some(set_up) = Learning::set_up_ticks(matrix, self.control) {
            turns.enter(Method::Learning, tuning.share_of_learning, set_up);
        }
        // A proof owes nothing to luck, so one thread is enough.
        if self.seed == 0 {
            let ticks = PROOF_GROWTH * preparation_ticks(matrix, self.control) + 1;
            turns.enter(Method::Proofs, tuning.share_of_proofs, ticks);
        }
    }

    /// Takes a method's turn, charges it and books the next. `Exhausted` means that `visit` has
    /// seen every solution, in the matrix's own numbering.
    pub fn take_turn(
        &mut self,
        method: Method,
        ticks: u64,
        turns: &mut Turns,
        visit: &mut Visit,
    ) -> Result<Step, Stop> {
        let (matrix, seed, control) = (self.matrix, self.seed, self.control);
        let (usual, random) = (control.tuning().finding_turn, || {
            ChaCha8Rng::seed_from_u64(seed)
        });
        let (mut meter, mut next) = (control.meter(method).limited(ticks), Some(usual));
        let step = match method {
            Method::Beliefs => {
                let start = || Restarts::new(matrix, random(), Beliefs::new);
                set_up_or_advance(&mut self.beliefs, start, &mut meter, visit)?
            }
            Method::Conflicts => {
                let start = || Restarts::new(matrix, random(), Conflicts::new);
                set_up_or_advance(&mut self.conflicts, start, &mut meter, visit)?
            }
            Method::Learning => {
                let (step, spent) = match &mut self.learning {
                    Some(learning) => learning.advance(ticks, visit),
                    None => {
                        self.learning = Some(Learning::new(matrix, seed, control)?);
                        (Step::Paused, ticks)
                    }
                };
                meter.add(spent as usize);
                let longer = (turns.spent(method) + spent) / LEARNING_TURNS;
                next = Some(longer.clamp(usual, LONGEST_LEARNING));
                step
            }
            Method::Reinforcement => {
                let start = || Reinforcement::new(matrix, random());
                let reinforcement = self.reinforcement.get_or_insert_with(start);
                let step = meter.run(usual, |slice| reinforcement.advance(slice, visit))?;
                if reinforcement.is_promising() {
                    turns.set_share(method, control.tuning().share_when_promising);
                }
                step
            }
            Method::Proofs => {
                let attempt = proof::attempt(matrix, &mut meter);
                let may_try_again = attempt == Attempt::Unfinished && ticks < LONGEST_PROOF;
                next = may_try_again.then(|| ticks * PROOF_GROWTH);
                if attempt == Attempt::Proved {
                    Step::Exhausted
                } else {
                    Step::Paused
                }
            }
            _ => unreachable!("{method:?} is not in the portfolio"),
        };
        turns.charge(method, meter.spent());
        turns.book(method, next);
        Ok(step)
    }
}

/// Spends a turn, which is as long as the meter's limit, on a search with restarts.
fn set_up_or_advance<G: Guide>(
    search: &mut Option<Restarts<G>>,
    start: impl FnOnce() -> Restarts<G>,
    meter: &mut Meter,
    visit: &mut Visit,
) -> Result<Step, Stop> {
    match search {
        Some(search) => meter.run(meter.limit(), |slice| search.advance(slice, visit)),
        None => {
            *search = Some(start());
            meter.charge(meter.limit() as usize).map(|()| Step::Paused)
        }
    }
}
