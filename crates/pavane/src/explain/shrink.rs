//! A minimal conflict, by leaving out facts for as long as the rest stay impossible.
//!
//! Facts go in batches that grow with success and shrink with failure, so a small conflict in a
//! large problem takes few searches. Leaving a fact out can make the rest far harder to refute, so
//! each search has a budget, and the facts that it cannot judge wait for a round with a larger one.

use super::case::{Case, Fact};
use super::{Explanation, Reason, rotation};
use crate::plan::find;
use crate::run::{Control, Method, Progress, Stop};

/// The growth of the ticks for each search, from one round to the next.
const GROWTH: u64 = 4;

/// The case is impossible.
pub(super) fn minimal_conflict(case: Case, control: &Control) -> Explanation {
    let mut shrinker = Shrinker {
        essential: vec![false; case.items.len()],
        case,
        control,
    };
    let stopped = shrinker.run().err();
    control.answered_by(Method::Shrinking);
    let (reason, case) = (Reason::Conflict { stopped }, shrinker.case);
    Explanation::new(reason, &case.items, &case.forced, &case.forbidden)
}

struct Shrinker<'a> {
    /// Always impossible.
    case: Case,
    /// For each original item, whether the case is known to be possible without it.
    essential: Vec<bool>,
    control: &'a Control,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<(), Stop> {
        let (mut facts, mut ticks) = (
            self.case.facts(),
            self.control.tuning().first_shrinking_search,
        );
        while !facts.is_empty() {
            facts = self.round(facts, ticks)?;
            ticks = ticks.saturating_mul(GROWTH);
        }
        Ok(())
    }

    /// Judges the facts from the last. Items go before decisions, which keeps a conflict local.
    /// Returns the facts that need more ticks.
    fn round(&mut self, mut facts: Vec<Fact>, ticks: u64) -> Result<Vec<Fact>, Stop> {
        let (mut undecided, mut batch) = (Vec::new(), facts.len().div_ceil(2));
        while !facts.is_empty() {
            self.control.check()?;
            self.control.report(Progress::default);
            let start = facts.len().saturating_sub(batch);
            let smaller = self.case.without(&facts[start..]);
            self.control.check()?;
            let found = find::find_within(smaller.root(), ticks, self.control)?;
            if found.as_ref().is_some_and(Vec::is_empty) {
                self.case = smaller;
                facts.truncate(start);
                batch = (2 * batch).min(facts.len());
                continue;
            }
            if start + 1 < facts.len() {
                batch = (facts.len() - start) / 2;
                continue;
            }
            match (facts.pop(), found) {
                (fact, None) => undecided.extend(fact),
                (Some(Fact::Item(_)), Some(found)) => self.rotate(&smaller, &found[0]),
                _ => {}
            }
            facts.retain(|fact| !matches!(fact, Fact::Item(n) if self.essential[*n as usize]));
        }
        undecided.reverse();
        Ok(undecided)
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
