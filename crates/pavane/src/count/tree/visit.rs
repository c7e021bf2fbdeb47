//! What to do with one branch: the shortcuts in turn, from the cheapest, each only where it is
//! expected to pay.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::branches::Branches;
use crate::count::Context;
use crate::count::cache::Key;
use crate::count::estimate::{estimate, fewest_branches};
use crate::count::frontier::{Allowance, Frontier, order};
use crate::count::payoff::Payoff;
use crate::matrix::{Component, Decision, Indexed, Matrix, Residual, State, components};
use crate::run::{Meter, Stop};
use crate::symmetry::Group;

/// A low estimate costs little, since a listing that overruns is split after all.
const MOST_DIVES: u32 = 8;

/// How far a listing may overrun the point at which branching would have paid.
const LISTING_OVERRUN: f64 = 4.0;

pub(super) struct BranchToVisit<'a> {
    pub parent: &'a Arc<Indexed>,
    pub decisions: &'a [Decision],
    /// Only the root of the search comes with an estimate.
    pub root_estimate: Option<f64>,
    /// Whether the open nodes have filled their memory.
    pub is_full: bool,
}

pub(super) enum Action {
    Count(BigUint),
    /// List the matrix, and think again after this many ticks.
    List(Arc<Indexed>, u64),
    Branch(Arc<Indexed>, Branches),
    Multiply(Vec<Component>),
}

pub(super) struct Visited {
    pub action: Action,
    /// The ticks that the branch will take, before they are scaled to the engine.
    pub estimate: f64,
    /// Under which its count goes into the cache.
    pub keys: Vec<Key>,
}

/// One thread's judge of branches, with what it has learnt.
pub(crate) struct Visitor {
    pub(super) index: usize,
    pub(super) payoff: Payoff,
    pub(super) random: ChaCha8Rng,
}

impl Visitor {
    pub(super) fn new(index: usize) -> Self {
        Self {
            index,
            payoff: Payoff::default(),
            random: ChaCha8Rng::seed_from_u64(index as u64),
        }
    }

    pub(super) fn visit(
        &mut self,
        branch: BranchToVisit,
        context: &Context,
        meter: &mut Meter,
    ) -> Result<Visited, Stop> {
        let BranchToVisit {
            parent,
            decisions,
            root_estimate,
            is_full,
        } = branch;
        let (shortcuts, parent_size) = (context.shortcuts, parent.matrix().size());
        let mut visit = Visited {
            action: Action::Count(BigUint::ZERO),
            estimate: 0.0,
            keys: Vec::new(),
        };
        meter.charge(100 + 2 * parent_size)?;
        let Some(state) = State::after(parent, decisions) else {
            return Ok(visit);
        };
        let Residual { matrix, .. } = state.residual();
        if matrix.option_count() == 0 {
            visit.action = Action::Count(1u8.into());
            return Ok(visit);
        }
        meter.charge(300 + 10 * matrix.size())?;
        let root = root_estimate.is_some();
        visit.estimate = match root_estimate {
            Some(estimate) => estimate,
            None => estimate(&state, MOST_DIVES, &mut self.random, meter)?,
        };
        let plain = is_full || !shortcuts.any();
        visit.action = if plain {
            Action::List(Indexed::new(matrix), u64::MAX)
        } else {
            self.look_up(matrix, root, &mut visit, context, meter)?
        };
        if !decisions.is_empty() {
            let paid = matches!(visit.action, Action::Count(_) | Action::Multiply(_));
            self.payoff.record_branch(parent_size, paid);
        }
        Ok(visit)
    }

    fn look_up(
        &mut self,
        mut matrix: Matrix,
        root: bool,
        visit: &mut Visited,
        context: &Context,
        meter: &mut Meter,
    ) -> Result<Action, Stop> {
        let (shortcuts, size) = (context.shortcuts, matrix.size());
        let estimate = visit.estimate * self.payoff.scale();
        let mut recall = |matrix: &Matrix| {
            let key = shortcuts.cache.then(|| Key::new(matrix))?;
            let count = context.cache.get(&key);
            if count.is_none() {
                visit.keys.push(key);
            }
            count
        };
        if shortcuts.eager || Payoff::worth_a_look(size, estimate) {
            meter.charge(8 * size)?;
            if let Some(count) = recall(&matrix) {
                return Ok(Action::Count(count));
            }
            if shortcuts.components {
                match <[Component; 1]>::try_from(components(&matrix)) {
                    Ok([only]) => matrix = only.matrix,
                    Err(several) => return Ok(Action::Multiply(several)),
                }
            }
        }

        let indexed = Indexed::new(matrix);
        // With its weights scaled down, a matrix may force more than its parent's state did.
        let fewest = match State::after(&indexed, &[]).map(|state| fewest_branches(&state)) {
            Some(Some(fewest)) => fewest,
            settled => return Ok(Action::Count(u8::from(settled.is_some()).into())),
        };
        let mut branches = Branches::plain(&indexed, fewest.0);
        let budget = self.payoff.symmetry_budget(size, estimate);
        if shortcuts.symmetry
            && let Some(budget) = shortcuts.eager.then_some(u64::MAX).or(budget)
        {
            let group = Group::of(indexed.matrix(), budget, meter)?;
            if let Some(count) = group.form.as_ref().and_then(recall) {
                self.payoff.record_symmetry(size, true);
                return Ok(Action::Count(count));
            }
            if !group.moves.is_empty() {
                let may_list = root && self.payoff.may_only_list(estimate);
                let random = &mut self.random;
                branches = Branches::symmetric(
                    &indexed, &group, fewest, estimate, may_list, random, meter,
                )?;
                visit.estimate /= group.order().to_f64().unwrap_or(f64::MAX);
            }
            self.payoff.record_symmetry(size, branches.gain > 1.0);
        }
        if !root
            && branches.gain <= 1.0
            && let Some(count) = self.try_frontier(indexed.matrix(), estimate, context, meter)?
        {
            return Ok(Action::Count(count));
        }

        let saving = 1.0 - 1.0 / branches.gain;
        let threshold = self
            .payoff
            .branching_threshold(size, branches.all.len(), saving);
        Ok(if shortcuts.eager || estimate > threshold {
            Action::Branch(indexed, branches)
        } else {
            visit.estimate = estimate / self.payoff.scale();
            Action::List(indexed, (LISTING_OVERRUN * threshold) as u64)
        })
    }

    /// A short frontier count, which is thrown away unless it finishes.
    fn try_frontier(
        &mut self,
        matrix: &Matrix,
        estimate: f64,
        context: &Context,
        meter: &mut Meter,
    ) -> Result<Option<BigUint>, Stop> {
        let planning = order::TICKS_PER_ENTRY * matrix.entries().len() as u64;
        let Some(ticks) = self
            .payoff
            .frontier_budget(planning, estimate)
            .filter(|_| context.shortcuts.frontier)
        else {
            return Ok(None);
        };
        let allowance = Allowance {
            ticks,
            bytes: context.bytes_for_nodes() / context.control.threads(),
            threads: 1,
        };
        let (start, mut count) = (meter.spent(), None);
        if let Some(mut frontier) = Frontier::plan(matrix, meter)?
            && frontier.advance(allowance, meter)?
        {
            count = Some(std::mem::take(&mut frontier.total));
        }
        self.payoff
            .record_frontier(meter.spent() - start, count.is_some());
        Ok(count)
    }
}
