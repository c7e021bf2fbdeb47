//! Reasons that a person can check by adding up, and the decisions that each rests on.

use super::{Explanation, Question, Reason};
use crate::matrix::{Entry, Holder, Matrix, OPEN, Residual, Role, weight_of};
use crate::proof::{Colouring, Counting};
use crate::run::{Control, Method};

/// What the decisions leave. Unlike a residual, it keeps every item under its own number, and
/// tightens no bound unless a forced option does, so an argument reads in the user's terms.
pub(super) struct Premises<'a> {
    question: &'a Question<'a>,
    matrix: Matrix,
    /// The original number of each option.
    options: &'a [u32],
    /// For each item, how a forced option holds it.
    used: Vec<Option<Entry>>,
}

impl<'a> Premises<'a> {
    pub fn new(question: &'a Question, root: &'a Residual) -> Self {
        let original = question.problem.matrix();
        let mut roles = original.roles().to_vec();
        let mut used = vec![None; roles.len()];
        for &entry in question.forced.iter().flat_map(|&n| original.option(n)) {
            used[entry.item as usize] = Some(entry);
            if let Role::Primary { low, high } = &mut roles[entry.item as usize] {
                *low = low.saturating_sub(entry.weight());
                *high -= if *high == OPEN { 0 } else { entry.weight() };
            }
        }
        let mut matrix = Matrix::new(roles);
        for &option in &root.options {
            matrix.push_option(original.option(option).iter().copied());
        }
        Self {
            question,
            matrix,
            options: &root.options,
            used,
        }
    }

    /// The simplest argument that `ticks` for each kind can find.
    pub fn argue(&self, ticks: u64, control: &Control) -> Option<Explanation> {
        let explanation = self.shortage().or_else(|| self.proof(ticks, control))?;
        control.answered_by(Method::Proofs);
        Some(explanation)
    }

    fn proof(&self, ticks: u64, control: &Control) -> Option<Explanation> {
        let matrix = &self.matrix;
        let meter = || control.meter(Method::Proofs).limited(ticks);
        control.check().ok()?;
        let counting = Counting::find(matrix, &mut meter()).ok().flatten();
        if let Some(proof) = counting.filter(|proof| proof.is_plain(matrix)) {
            return Some(self.counting(&proof));
        }
        control.check().ok()?;
        let proof = Colouring::find(matrix, &mut meter()).ok()??;
        let smallest = Colouring::find_smallest(matrix, &mut meter());
        let proof = smallest.ok().flatten().unwrap_or(proof);
        Some(match proof.as_counting(matrix) {
            Some(counting) => self.counting(&counting),
            None => self.colouring(&proof),
        })
    }

    fn shortage(&self) -> Option<Explanation> {
        let holders = self.matrix.tagged_holders();
        let needed = |item: u32| self.matrix.role(item).bounds().0;
        let is_short = |&item: &u32| weight_of(holders.get(item)) < i64::from(needed(item));
        let mut short = (0..holders.len() as u32).filter(is_short).peekable();
        short.peek()?;
        // The item that had fewest options to begin with owes least to the decisions.
        let at_first = self.question.problem.matrix().sizes();
        let item = short.min_by_key(|&item| at_first[item as usize])?;
        let original = |holder: &Holder| self.options[holder.option as usize] as usize;
        let reason = Reason::Shortage {
            item: item as usize,
            needed: needed(item),
            options: holders.get(item).iter().map(original).collect(),
        };
        let holds = |entries: &[Entry]| entries.iter().any(|entry| entry.item == item);
        Some(self.cite(reason, |other| other == item as usize, holds))
    }

    fn counting(&self, proof: &Counting) -> Explanation {
        let side = |sign: i32| {
            let weights = proof.weights.iter().enumerate();
            let side = weights.filter(|(_, weight)| weight.signum() == sign);
            side.map(|(item, weight)| (item, weight.unsigned_abs()))
                .collect()
        };
        let surpluses = self.matrix.options().map(|option| proof.surplus_of(option));
        let surpluses = self.options.iter().map(|&n| n as usize).zip(surpluses);
        let reason = Reason::Counting {
            demands: side(1),
            supplies: side(-1),
            exceptions: surpluses.filter(|&(_, surplus)| surplus > 0).collect(),
            needed: proof.needed,
            available: proof.supplied + proof.surplus,
        };
        let upsets = |entries: &[Entry]| proof.surplus_of(entries) > 0;
        self.cite(reason, |item| proof.weights[item] != 0, upsets)
    }

    fn colouring(&self, proof: &Colouring) -> Explanation {
        let weights = proof.weights.iter().copied().enumerate();
        let reason = Reason::Colouring {
            modulus: proof.modulus,
            weights: weights.filter(|&(_, weight)| weight != 0).collect(),
            total: proof.total,
        };
        let upsets = |entries: &[Entry]| proof.weigh(entries) != 0;
        self.cite(reason, |item| proof.weights[item] != 0, upsets)
    }

    /// Adds what a reason rests on: the items that it `weighs`, whatever rules out each option that
    /// `upsets` it, and the forced options that hold any of those items.
    fn cite(
        &self,
        reason: Reason,
        weighs: impl Fn(usize) -> bool,
        upsets: impl Fn(&[Entry]) -> bool,
    ) -> Explanation {
        let (question, original) = (self.question, self.question.problem.matrix());
        let mut cited: Vec<bool> = (0..original.item_count()).map(weighs).collect();
        let mut open = vec![true; original.option_count()];
        for &option in self.options.iter().chain(&question.forced) {
            open[option as usize] = false;
        }
        let mut forbidden = Vec::new();
        for (entries, option) in original.options().zip(0..) {
            if open[option as usize] && upsets(entries) && original.has_primary(option) {
                let closed = entries.iter().filter(|&&entry| self.shuts_out(entry));
                match closed.min_by_key(|entry| !cited[entry.item as usize]) {
                    Some(entry) => cited[entry.item as usize] = true,
                    None => forbidden.push(option),
                }
            }
        }
        let is_cited = |item: &u32| cited[*item as usize];
        let matters = |&option: &u32| original.option(option).iter().any(|e| is_cited(&e.item));
        let forced: Vec<u32> = question.forced.iter().copied().filter(matters).collect();
        let items: Vec<u32> = (0..cited.len() as u32).filter(is_cited).collect();
        Explanation::new(reason, &items, &forced, &forbidden)
    }

    /// Whether an entry's item has no room for it.
    fn shuts_out(&self, entry: Entry) -> bool {
        match self.matrix.role(entry.item) {
            Role::Primary { high, .. } => high < entry.weight(),
            Role::Secondary => {
                self.used[entry.item as usize].is_some_and(|e| !e.tag.agrees_with(entry.tag))
            }
        }
    }
}
