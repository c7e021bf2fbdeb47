//! Cliques: sets of variables of which any two exclude each other, so that at most one is taken.
//!
//! A constraint with room for one is a clique, but often part of a larger one. Three options that
//! clash in pairs can each be taken by half, until one constraint holds all three.

use super::{Cut, Side};
use crate::cheapest::domain::Domain;
use crate::cheapest::model::{Costed, Model};
use crate::matrix::{Entry, Lists, Matrix, NO_COLOUR, Role, kept_items, renumbered};
use crate::run::{Meter, Stop};

/// A clique whose values add up to less than this is not worth a constraint.
const LEAST_SUM: f64 = 1.05;

/// Which open variables exclude each other.
struct Conflicts<'a> {
    model: &'a Model,
    domain: &'a Domain,
    /// By constraint and by variable: the last `mark` that it was given.
    constraint_marks: Vec<u64>,
    variable_marks: Vec<u64>,
    mark: u64,
}

impl<'a> Conflicts<'a> {
    fn new(model: &'a Model, domain: &'a Domain) -> Self {
        Self {
            model,
            domain,
            constraint_marks: vec![0; model.bounds.len()],
            variable_marks: vec![0; model.costs.len()],
            mark: 0,
        }
    }

    /// The constraints of a variable that have room for one.
    fn exclusive(&self, variable: u32) -> impl Iterator<Item = u32> + use<'a> {
        let domain = self.domain;
        let constraints = self.model.variables.get(variable).iter().copied();
        constraints.filter(move |&constraint| domain.constraints[constraint as usize].room == 1)
    }

    /// The variables that exclude every one of a clique, which is not empty.
    fn candidates(&mut self, clique: &[u32], meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        self.mark += 1;
        for &member in clique {
            self.variable_marks[member as usize] = self.mark;
        }
        let mut candidates = Vec::new();
        for constraint in self.exclusive(clique[0]) {
            let variables = self.model.constraints.get(constraint);
            for &variable in variables {
                let mark =
                    std::mem::replace(&mut self.variable_marks[variable as usize], self.mark);
                if mark != self.mark && self.domain.decisions.is_open(variable) {
                    candidates.push(variable);
                }
            }
            meter.charge(3 * variables.len())?;
        }
        for &member in &clique[1..] {
            self.keep_excluded(&mut candidates, member, meter)?;
        }
        Ok(candidates)
    }

    /// Keeps the candidates that `member` excludes.
    fn keep_excluded(
        &mut self,
        candidates: &mut Vec<u32>,
        member: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if candidates.is_empty() {
            return Ok(());
        }
        self.mark += 1;
        for constraint in self.exclusive(member) {
            self.constraint_marks[constraint as usize] = self.mark;
        }
        let is_marked = |&constraint: &u32| self.constraint_marks[constraint as usize] == self.mark;
        candidates.retain(|&candidate| {
            let constraints = self.model.variables.get(candidate);
            meter.add(constraints.len() + 2);
            constraints.iter().any(is_marked)
        });
        meter.charge(2 * self.model.variables.get(member).len())
    }

    /// Adds as many of its candidates to a clique as fit, the last first.
    fn extend(
        &mut self,
        clique: &mut Vec<u32>,
        mut candidates: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        while let Some(member) = candidates.pop() {
            clique.push(member);
            self.keep_excluded(&mut candidates, member, meter)?;
        }
        Ok(())
    }
}

/// Cliques that a program's solution breaks, each grown greedily from a variable taken in part.
pub(super) fn separate(
    model: &Model,
    domain: &Domain,
    values: &[f64],
    partial: &[u32],
    until: u64,
    meter: &mut Meter,
) -> Result<Vec<Cut>, Stop> {
    let (mut conflicts, mut cuts) = (Conflicts::new(model, domain), Vec::new());
    let by_value = |a: &u32, b: &u32| values[*a as usize].total_cmp(&values[*b as usize]);
    for &first in partial {
        if meter.spent() >= until {
            break;
        }
        let mut clique = vec![first];
        let mut candidates = conflicts.candidates(&clique, meter)?;
        candidates.retain(|&candidate| values[candidate as usize] > 0.0);
        candidates.sort_by(by_value);
        meter.charge(20 * candidates.len())?;
        conflicts.extend(&mut clique, candidates, meter)?;
        let sum: f64 = clique.iter().map(|&member| values[member as usize]).sum();
        if sum >= LEAST_SUM {
            let candidates = conflicts.candidates(&clique, meter)?;
            conflicts.extend(&mut clique, candidates, meter)?;
            clique.sort_unstable();
            let terms = clique.into_iter().map(|member| (member, 1));
            cuts.push(Cut::new(terms.collect(), Side::Upper, 1));
        }
    }
    Ok(cuts)
}

/// The problem with each optional item that has room for one grown into a larger clique, and
/// without the secondary items that those make redundant. It has the same solutions. `None` if
/// nothing grew within about `ticks`.
pub(in crate::cheapest) fn with_larger_cliques(
    problem: &Costed,
    ticks: u64,
    meter: &mut Meter,
) -> Result<Option<Matrix>, Stop> {
    let matrix = &problem.matrix;
    let mut can_grow = Vec::from_iter(matrix.roles().iter().map(|role| role.bounds() == (0, 1)));
    for entry in matrix.entries() {
        can_grow[entry.item as usize] &= entry.colour() == NO_COLOUR;
    }
    if !can_grow.contains(&true) {
        return Ok(None);
    }
    let (model, mut domain) = (Model::new(problem, meter)?, Domain::default());
    domain.load(&model, &model.undecided(), meter)?;
    let until = meter.spent().saturating_add(ticks);
    let mut conflicts = Conflicts::new(&model, &domain);
    let mut kept = vec![true; matrix.item_count()];
    let (mut inside, mut added) = (vec![0; model.bounds.len()], Vec::new());
    for item in (0..matrix.item_count()).filter(|&item| can_grow[item]) {
        let mut clique = model.constraints.get(item as u32).to_vec();
        let size = clique.len();
        if !kept[item] || size < 2 || meter.spent() >= until {
            continue;
        }
        let mut candidates = conflicts.candidates(&clique, meter)?;
        candidates.retain(|&variable| (variable as usize) < matrix.option_count());
        candidates.sort_by_key(|&option| std::cmp::Reverse(model.costs[option as usize]));
        conflicts.extend(&mut clique, candidates, meter)?;
        if clique.len() == size {
            continue;
        }
        added.extend(clique[size..].iter().map(|&option| (option, item as u32)));
        // An item that has grown already must stay, as its new options are not counted here.
        let later = clique
            .iter()
            .flat_map(|&member| model.variables.get(member));
        let later = later
            .map(|&other| other as usize)
            .filter(|&other| other > item);
        later.clone().for_each(|other| inside[other] += 1);
        for other in later {
            let is_inside = std::mem::take(&mut inside[other]) == domain.constraints[other].supply;
            if is_inside && can_grow.get(other) == Some(&true) {
                kept[other] &= matrix.role(other as u32) != Role::Secondary;
            }
            meter.add(4);
        }
    }
    if added.is_empty() {
        return Ok(None);
    }
    let added = Lists::grouped(matrix.option_count(), added.into_iter());
    let (mut stronger, numbers) = kept_items(matrix, &kept);
    for (entries, added) in matrix.options().zip(added.iter()) {
        let added = added.iter().map(|&item| Entry::plain(item));
        let entries: Vec<Entry> = entries.iter().copied().chain(added).collect();
        stronger.push_option(renumbered(&entries, &numbers));
        meter.charge(4 * entries.len() + 20)?;
    }
    Ok(Some(stronger))
}
