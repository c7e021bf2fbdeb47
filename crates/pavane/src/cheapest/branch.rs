//! How to split a node in two.
//!
//! Where the linear program covers two items partly by the same options, the choice is whether one
//! option covers both (Ryan and Foster), which moves the bound on both sides. Otherwise it is
//! whether to take an option. The most promising few are tried for some simplex steps (strong
//! branching), and what they gained is remembered, so that later nodes need fewer trials.

use hashbrown::{HashMap, HashSet};

use super::domain::Domain;
use super::model::Model;
use super::relaxation::{Relaxation, WHOLE};
use crate::run::{Meter, Stop};

/// A gain counts as at least this, so that the other side's still matters when one is nothing.
const LEAST_GAIN: f64 = 1e-4;
/// Pairs are sought among this many items of an option, as their number grows by the square.
const PAIRED_ITEMS: usize = 24;

/// The most branches that a node considers, and how many in a row may fail to beat the best.
const MOST_CONSIDERED: usize = 16;
const LOOKAHEAD: usize = 4;
/// The simplex steps of a trial. The order of the gains has mostly settled by then.
const TRIAL_STEPS: usize = 10;
/// A branch that has been tried this often is judged by its record.
const RELIABLE: f64 = 2.0;

/// A question with the answers yes and no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Branch {
    /// Is this option taken?
    Take(u32),
    /// Are these constraints, which each need exactly one more variable, held by the same one?
    Together(u32, u32),
    /// Does this constraint, which may have one more variable, get it?
    Filled(u32),
}

impl Branch {
    /// Whether each answer decides something.
    fn splits(self, model: &Model, domain: &Domain) -> bool {
        let decides = |answer| {
            self.decisions(answer, model)
                .iter()
                .any(|&(variable, _)| domain.decisions.is_open(variable))
        };
        decides(false) && (self.filled(true).is_some() || decides(true))
    }

    /// The constraint that an answer fills, if any.
    pub fn filled(self, answer: bool) -> Option<u32> {
        match self {
            Self::Filled(constraint) if answer => Some(constraint),
            _ => None,
        }
    }

    /// The variables that an answer takes (true) or forbids (false).
    pub fn decisions(self, answer: bool, model: &Model) -> Vec<(u32, bool)> {
        let (first, second) = match self {
            Self::Take(variable) => return vec![(variable, answer)],
            Self::Filled(constraint) => {
                let forbidden = model.constraints.get(constraint).iter().filter(|_| !answer);
                return forbidden.map(|&variable| (variable, false)).collect();
            }
            Self::Together(first, second) => {
                (model.constraints.get(first), model.constraints.get(second))
            }
        };
        let (mut first, mut second) = (first.iter().peekable(), second.iter().peekable());
        let mut forbidden = Vec::new();
        while let Some(&&variable) = first.peek().into_iter().chain(second.peek()).min() {
            if (first.next_if_eq(&&variable) == second.next_if_eq(&&variable)) != answer {
                forbidden.push((variable, false));
            }
        }
        forbidden
    }
}

/// A branch, with what each answer (no, yes) is expected to add to the bound.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub branch: Branch,
    /// How far the linear program answers yes.
    value: f64,
    pub gains: [f64; 2],
}

impl Choice {
    pub fn new(branch: Branch, value: f64) -> Self {
        Self {
            branch,
            value,
            gains: [0.0; 2],
        }
    }

    /// The answer to plunge into.
    pub fn first_answer(&self) -> bool {
        let [no, yes] = self.gains;
        match self.branch {
            // Forbidding one option after another hardly moves the bound, and leads to no solution.
            Branch::Take(_) => self.value > 0.0 && yes.is_finite(),
            Branch::Together(..) | Branch::Filled(_) => yes <= no,
        }
    }

    fn score(&self) -> f64 {
        self.gains.iter().map(|gain| gain.max(LEAST_GAIN)).product()
    }

    /// How far each answer moves the value.
    fn distances(&self) -> [f64; 2] {
        [self.value, 1.0 - self.value]
    }
}

/// The gain for each unit of distance (a pseudo-cost), by answer.
#[derive(Clone, Copy, Default)]
struct Record {
    sums: [f64; 2],
    trials: f64,
}

impl Record {
    fn add(&mut self, choice: &Choice) {
        self.sums =
            [0, 1].map(|side| self.sums[side] + choice.gains[side] / choice.distances()[side]);
        self.trials += 1.0;
    }
}

#[derive(Default)]
pub(super) struct Brancher {
    records: HashMap<Branch, Record>,
    overall: Record,
}

impl Brancher {
    /// The best way to cut off a program's solution, given its open options that are taken in part.
    pub fn choose(
        &mut self,
        model: &Model,
        domain: &Domain,
        partial: &[(u32, f64)],
        relaxation: &mut Relaxation,
        meter: &mut Meter,
    ) -> Result<Choice, Stop> {
        let mut choices = candidates(model, domain, partial);
        meter.charge(200 * choices.len())?;
        for choice in &mut choices {
            let record = self.records.get(&choice.branch).unwrap_or(&self.overall);
            let rate = |side: usize| {
                if record.trials > 0.0 {
                    record.sums[side] / record.trials
                } else {
                    1.0
                }
            };
            choice.gains = [0, 1].map(|side| rate(side) * choice.distances()[side]);
        }
        choices.sort_by(|a, b| b.score().total_cmp(&a.score()));
        relaxation.refresh(meter)?;
        let (mut best, mut best_rank) = (None::<Choice>, 0);
        for (rank, mut choice) in choices.into_iter().enumerate().take(MOST_CONSIDERED) {
            self.try_out(&mut choice, model, relaxation, meter)?;
            if best.is_none_or(|best| choice.score() > best.score()) {
                (best, best_rank) = (Some(choice), rank);
            }
            if choice.score().is_infinite() || rank >= best_rank + LOOKAHEAD {
                break;
            }
        }
        // Only an inaccurate program suggests a pair that splits nothing.
        let (option, value) = partial[0];
        let best = best.filter(|best| best.branch.splits(model, domain));
        Ok(best.unwrap_or(Choice::new(Branch::Take(option), value)))
    }

    /// Measures the gains of a choice, unless its record is long enough to go by.
    fn try_out(
        &mut self,
        choice: &mut Choice,
        model: &Model,
        relaxation: &mut Relaxation,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if self
            .records
            .get(&choice.branch)
            .is_some_and(|record| record.trials >= RELIABLE)
        {
            return Ok(());
        }
        for answer in [false, true] {
            let decisions = choice.branch.decisions(answer, model);
            meter.charge(8 * decisions.len())?;
            choice.gains[usize::from(answer)] =
                relaxation.probe(&decisions, choice.branch.filled(answer), TRIAL_STEPS, meter)?;
        }
        if choice.score().is_finite() {
            self.records.entry(choice.branch).or_default().add(choice);
            self.overall.add(choice);
        }
        Ok(())
    }
}

/// The constraints with room for one that several options fill in part. Where a thing may go in any
/// of several sacks, ruling out one sack only moves it to the next.
fn partly_filled(model: &Model, domain: &Domain, partial: &[(u32, f64)]) -> Vec<Choice> {
    let mut parts = Vec::new();
    for &(variable, value) in partial {
        let is_optional = |&&own: &&u32| {
            let constraint = domain.constraints[own as usize];
            constraint.range() == (0, 1) && constraint.room == 1 && constraint.supply > 1
        };
        let constraints = model.variables.get(variable).iter().filter(is_optional);
        parts.extend(constraints.map(|&constraint| (constraint, value)));
    }
    parts.sort_by_key(|part| part.0);
    let choice = |same: &[(u32, f64)]| {
        let value: f64 = same.iter().map(|part| part.1).sum();
        (value < 1.0 - WHOLE).then(|| Choice::new(Branch::Filled(same[0].0), value))
    };
    parts
        .chunk_by(|a, b| a.0 == b.0)
        .filter_map(choice)
        .collect()
}

/// The pairs that are together in part, or failing those the options themselves.
fn candidates(model: &Model, domain: &Domain, partial: &[(u32, f64)]) -> Vec<Choice> {
    let mut pairs = Vec::new();
    for &(variable, value) in partial {
        let needs_one =
            |constraint: &&u32| domain.constraints[**constraint as usize].range() == (1, 1);
        let constraints: Vec<u32> = model
            .variables
            .get(variable)
            .iter()
            .filter(needs_one)
            .take(PAIRED_ITEMS)
            .copied()
            .collect();
        for (at, &first) in constraints.iter().enumerate() {
            let pair = |&second: &u32| {
                (
                    Branch::Together(first.min(second), first.max(second)),
                    value,
                    variable,
                )
            };
            pairs.extend(constraints[..at].iter().map(pair));
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    // Pairs that the same options hold would repeat each other's trials.
    let mut seen = HashSet::new();
    let mut choices = Vec::new();
    for same in pairs.chunk_by(|a, b| a.0 == b.0) {
        let value: f64 = same.iter().map(|pair| pair.1).sum();
        if value < 1.0 - WHOLE && seen.insert(same.iter().map(|pair| pair.2).collect::<Vec<_>>()) {
            choices.push(Choice::new(same[0].0, value));
        }
    }
    if choices.is_empty() && model.has_weights {
        choices = partly_filled(model, domain, partial);
    }
    if choices.is_empty() {
        choices.extend(
            partial
                .iter()
                .map(|&(variable, value)| Choice::new(Branch::Take(variable), value)),
        );
    }
    choices
}
