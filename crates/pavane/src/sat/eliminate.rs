//! Variable elimination, as in Eén and Biere's SatELite: a variable's clauses are replaced by all
//! that follows from them without it.
//!
//! Options that only spell out the cases of a condition on colours go this way, and leave the
//! condition itself.

use super::{Formula, Literal};
use crate::matrix::Lists;
use crate::run::{Meter, Stop};

/// A variable is left alone if its clauses make more pairs than this.
const MOST_PAIRS: usize = 64;

/// A literal is rare if it has no more clauses than this.
const MOST_LOOKED_AT: usize = 8;

/// The clauses that went, each led by the variable that went with it.
#[derive(Default)]
pub(crate) struct Eliminated(Lists<Literal>);

impl Eliminated {
    /// Makes a model of the smaller formula into a model of the original.
    pub fn extend(&self, model: &mut [bool]) {
        for clause in (0..self.0.len() as u32).rev().map(|at| self.0.get(at)) {
            if !clause.iter().any(|literal| literal.holds_in(model)) {
                model[clause[0].variable()] = clause[0].is_positive();
            }
        }
    }
}

/// Eliminates each variable that is in no limit or sum, if that at least halves its clauses or
/// lengthens none.
pub(crate) fn eliminate(formula: &mut Formula, meter: &mut Meter) -> Result<Eliminated, Stop> {
    let mut is_limited = vec![false; formula.variables];
    let weighed = formula.sums.values().iter().map(|term| &term.literal);
    for literal in formula.limits.values().iter().chain(weighed) {
        is_limited[literal.variable()] = true;
    }
    let mut clauses = Clauses {
        all: Lists::default(),
        is_gone: Vec::new(),
        holding: vec![Vec::new(); 2 * formula.variables],
    };
    for clause in formula.clauses.iter() {
        clauses.add(clause, &is_limited);
        meter.charge(10 * clause.len())?;
    }
    let mut eliminated = Eliminated::default();
    for variable in (0..formula.variables).filter(|&variable| !is_limited[variable]) {
        let pivot = Literal::new(variable as u32, true);
        let Some(resolvents) = clauses.resolvents(pivot, meter)? else {
            continue;
        };
        for literal in [pivot, !pivot] {
            for number in std::mem::take(&mut clauses.holding[literal.index()]) {
                clauses.is_gone[number as usize] = true;
                let others = clauses.all.get(number).iter().filter(|&&it| it != literal);
                eliminated
                    .0
                    .push([&literal].into_iter().chain(others).copied());
            }
        }
        for clause in resolvents.iter() {
            clauses.add(clause, &is_limited);
        }
    }
    formula.clauses = Lists::default();
    for (clause, _) in clauses.all.iter().zip(clauses.is_gone).filter(|it| !it.1) {
        formula.add_clause(clause.iter().copied());
    }
    Ok(eliminated)
}

struct Clauses {
    all: Lists<Literal>,
    is_gone: Vec<bool>,
    /// For each literal that may be eliminated, its clauses, some of which may be gone.
    holding: Vec<Vec<u32>>,
}

impl Clauses {
    fn add(&mut self, clause: &[Literal], is_limited: &[bool]) {
        for literal in clause.iter().filter(|it| !is_limited[it.variable()]) {
            self.holding[literal.index()].push(self.all.len() as u32);
        }
        self.all.push(clause.iter().copied());
        self.is_gone.push(false);
    }

    /// Whether a clause that will stay is part of this one, whose literals are in order. Only those
    /// of its rarer literals are looked at.
    fn subsumes(&self, clause: &[Literal], meter: &mut Meter) -> bool {
        let lists = clause.iter().map(|literal| &self.holding[literal.index()]);
        let mut others = lists.filter(|list| list.len() <= MOST_LOOKED_AT).flatten();
        others.any(|&other| {
            meter.add(10);
            let is_part = |literal| clause.binary_search(literal).is_ok();
            !self.is_gone[other as usize] && self.all.get(other).iter().all(is_part)
        })
    }

    /// The clauses that would replace those of a variable, if they are few enough or it only gives
    /// way to another literal.
    fn resolvents(
        &mut self,
        pivot: Literal,
        meter: &mut Meter,
    ) -> Result<Option<Lists<Literal>>, Stop> {
        for literal in [pivot, !pivot] {
            self.holding[literal.index()].retain(|&number| !self.is_gone[number as usize]);
        }
        let [with, against] = [pivot, !pivot].map(|literal| &self.holding[literal.index()]);
        let is_one_pair = |list: &[u32]| matches!(list, &[only] if self.all.get(only).len() == 2);
        let is_renaming = is_one_pair(with) || is_one_pair(against);
        if !is_renaming && with.len().saturating_mul(against.len()) > MOST_PAIRS {
            return Ok(None);
        }
        let (mut resolvents, mut merged) = (Lists::default(), Vec::new());
        for (&one, &other) in itertools::iproduct!(with, against) {
            let literals = self.all.get(one).iter().chain(self.all.get(other));
            merged.clear();
            merged.extend(literals.filter(|literal| literal.variable() != pivot.variable()));
            meter.charge(20 + 8 * merged.len())?;
            merged.sort_unstable();
            merged.dedup();
            let is_trivial = merged
                .windows(2)
                .any(|pair: &[Literal]| pair[0] == !pair[1]);
            if !is_trivial && !self.subsumes(&merged, meter) {
                resolvents.push(merged.iter().copied());
            }
            if !is_renaming && 2 * resolvents.len() > with.len() + against.len() {
                return Ok(None);
            }
        }
        Ok(Some(resolvents))
    }
}
