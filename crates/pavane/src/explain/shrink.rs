//! A minimal conflict, by leaving out facts for as long as the rest stay impossible.
//!
//! Facts go in batches that grow with success and shrink with failure, so a small conflict in a
//! large problem takes few searches. Leaving a fact out can make the rest far harder to refute, so
//! each search has a budget, and the facts that it cannot judge wait for a round with a larger one.
//! The whole ends early if its [`Allowance`] runs out.

use super::allowance::Allowance;
use super::case::{Case, Fact};
use super::{Explanation, Reason, rotation};
use crate::plan::find::{self, Found};
use crate::run::{Control, Method, Progress, Stop};

/// The growth of the ticks for each search, from one round to the next.
const GROWTH: u64 = 4;

/// What it costs to cut down a case and take its decisions, for each entry and item.
const TICKS_PER_ENTRY: usize = 60;

/// The case is impossible, which took `refutation` ticks to show.
pub(super) fn conflict(case: Case, refutation: u64, control: &Control) -> Explanation {
    let mut shrinker = Shrinker {
        essential: vec![false; case.items.len()],
        allowance: Allowance::new(&case, refutation, control),
        case,
        control,
    };
    let ended = shrinker.run(refutation);
    control.answered_by(Method::Shrinking);
    let reason = Reason::Conflict {
        minimal: ended == Ok(true),
        stopped: ended.err(),
    };
    let case = shrinker.case;
    Explanation::new(reason, &case.items, &case.forced, &case.forbidden)
}

struct Shrinker<'a> {
    /// Always impossible.
    case: Case,
    /// For each original item, whether the case is known to be possible without it.
    essential: Vec<bool>,
    allowance: Allowance<'a>,
    control: &'a Control,
}

impl Shrinker<'_> {
    /// Returns whether every fact was judged, so that the case is minimal.
    fn run(&mut self, refutation: u64) -> Result<bool, Stop> {
        // With less than the whole took, even the facts that play no part would wait.
        let mut ticks = self.control.tuning().first_shrinking_search + 2 * refutation;
        self.narrow(ticks)?;
        let mut facts = self.case.facts();
        facts.retain(|fact| self.is_open(fact));
        while !facts.is_empty() && self.allowance.ticks_left() > 0 {
            facts = self.round(facts, 1, ticks)?;
            ticks = ticks.saturating_mul(GROWTH);
        }
        Ok(facts.is_empty())
    }

    /// Leaves out demands in large batches only, for as long as that makes them much fewer. Their
    /// options go with them, so a small conflict is pinned down in a case that is cheap to search.
    fn narrow(&mut self, ticks: u64) -> Result<(), Stop> {
        let tuning = self.control.tuning();
        let mut demands = self.case.demands();
        while demands.len() > tuning.narrowing_batches {
            let before = demands.len();
            demands = self.round(demands, before.div_ceil(tuning.narrowing_batches), ticks)?;
            if demands.len() as f64 >= before as f64 * tuning.much_smaller {
                break;
            }
        }
        Ok(())
    }

    /// Judges the facts from the last, splitting no batch of `finest` or fewer. Items go before
    /// decisions, which keeps a conflict local. Returns the facts that are still to be judged.
    fn round(
        &mut self,
        mut facts: Vec<Fact>,
        finest: usize,
        ticks: u64,
    ) -> Result<Vec<Fact>, Stop> {
        let mut undecided: Vec<Fact> = Vec::new();
        let mut batch = facts.len().div_ceil(2);
        while !facts.is_empty() && self.allowance.ticks_left() > 0 {
            self.control.report(Progress::default);
            let start = facts.len().saturating_sub(batch);
            let smaller = self.case.without(&facts[start..]);
            let found = self.search(&smaller, ticks)?;
            match (found.as_deref(), &facts[start..]) {
                (Some([]), _) => {
                    self.case = smaller.without(&smaller.idle_items());
                    self.allowance.renew_if_earned(&self.case);
                    batch = (2 * batch).min(start);
                }
                (_, tried) if tried.len() > finest => {
                    batch = finest.max(tried.len() / 2);
                    continue;
                }
                (Some([solution, ..]), [Fact::Item(_)]) => self.rotate(&smaller, solution),
                (Some(_), [_]) => {}
                (_, tried) => undecided.extend(tried.iter().rev()),
            }
            facts.truncate(start);
            facts.retain(|fact| self.is_open(fact));
        }
        facts.extend(undecided.into_iter().rev());
        facts.retain(|fact| self.is_open(fact));
        Ok(facts)
    }

    /// False for an item that has gone, or is known to be essential.
    fn is_open(&self, fact: &Fact) -> bool {
        let Fact::Item(item) = fact else { return true };
        !self.essential[*item as usize] && self.case.items.binary_search(item).is_ok()
    }

    /// A solution of a smaller case, or none; `None` if the ticks are not enough to tell.
    fn search(&self, smaller: &Case, ticks: u64) -> Result<Option<Found>, Stop> {
        let size = self.case.matrix.entries().len() + self.case.items.len();
        let copying = TICKS_PER_ENTRY.saturating_mul(size);
        self.control.meter(Method::Shrinking).charge(copying)?;
        let ticks = ticks.min(self.allowance.ticks_left());
        find::find_within(smaller.root(), ticks, self.control)
    }

    /// Learns what it can from a solution of the case without one item.
    fn rotate(&mut self, smaller: &Case, solution: &[u32]) {
        let original = |&option: &u32| smaller.options[option as usize];
        let chosen = self
            .case
            .mask(&Vec::from_iter(solution.iter().map(original)));
        let mut meter = self.control.meter(Method::Shrinking);
        // A stop only cuts this short, and the next search will notice it too.
        let _ = rotation::rotate(&self.case, chosen, &mut self.essential, &mut meter);
    }
}
