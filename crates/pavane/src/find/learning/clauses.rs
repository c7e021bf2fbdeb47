//! A matrix as clauses. Option `n` is variable `n + 1`, and a negative literal is a negation. Every
//! other variable is defined by the options, so the solutions and the models match one to one.

use crate::matrix::{Holder, Matrix, NO_COLOUR, Role};

/// Up to this many literals exclude each other pair by pair, which propagates fastest.
const PAIRWISE: usize = 12;

/// More are put in groups of this size, each with a variable that says whether it has the one.
const GROUP: usize = 4;

/// Where clauses go. It starts with a variable for each option.
pub(super) trait Formula {
    fn variable(&mut self) -> i32;
    fn clause(&mut self, literals: &[i32]);
}

/// Roughly how many clauses [`encode`] makes.
pub(super) fn size(matrix: &Matrix) -> u64 {
    let mut sizes = vec![0u64; matrix.item_count()];
    for entry in matrix.entries() {
        sizes[entry.item as usize] += 1;
    }
    let clauses = |(role, size): (&Role, u64)| {
        let (low, high) = role.bounds();
        let depth = if u64::from(high) < size { high } else { low };
        size.saturating_mul(4 * u64::from(depth.max(1)))
    };
    let items = matrix.roles().iter().zip(sizes);
    items.map(clauses).fold(0, u64::saturating_add)
}

/// Writes the clauses of one item of a residual.
pub(super) fn encode(formula: &mut impl Formula, role: Role, holders: &[Holder]) {
    let literal = |holder: &Holder| holder.option as i32 + 1;
    let Role::Primary { low, high } = role else {
        let mut holders = holders.to_vec();
        holders.sort_by_key(|holder| holder.colour);
        let agree = |a: &Holder, b: &Holder| a.colour != NO_COLOUR && a.colour == b.colour;
        let used = |class: &[Holder]| any_of(formula, &Vec::from_iter(class.iter().map(literal)));
        let uses = holders.chunk_by(agree).map(used).collect();
        return at_most_one(formula, uses);
    };
    let literals: Vec<i32> = holders.iter().map(literal).collect();
    let (low, high, size) = (low as usize, high as usize, literals.len());
    if low > size {
        return formula.clause(&[]);
    }
    if low == 1 {
        formula.clause(&literals);
    }
    let ceiling = (1 < high && high < size).then_some(high + 1);
    if let Some(depth) = ceiling.or((low > 1).then_some(low)) {
        let at_least = count(formula, &literals, depth);
        if low > 1 {
            formula.clause(&[at_least[low - 1]]);
        }
        if ceiling.is_some() {
            formula.clause(&[-at_least[high]]);
        }
    } else if high == 1 {
        at_most_one(formula, literals);
    }
}

/// A literal that is true just when one of these is.
fn any_of(formula: &mut impl Formula, literals: &[i32]) -> i32 {
    if let [only] = literals {
        return *only;
    }
    let any = formula.variable();
    for &literal in literals {
        formula.clause(&[-literal, any]);
    }
    formula.clause(&[literals, &[-any]].concat());
    any
}

/// The commander encoding of Klieber and Kwon.
fn at_most_one(formula: &mut impl Formula, mut literals: Vec<i32>) {
    while literals.len() > PAIRWISE {
        let commander = |group| {
            pairwise(formula, group);
            any_of(formula, group)
        };
        literals = literals.chunks(GROUP).map(commander).collect();
    }
    pairwise(formula, &literals);
}

fn pairwise(formula: &mut impl Formula, literals: &[i32]) {
    for (position, &literal) in literals.iter().enumerate() {
        for &earlier in &literals[..position] {
            formula.clause(&[-earlier, -literal]);
        }
    }
}

/// Literals that say that at least 1, 2, … `depth` of these are true: Sinz's sequential counter.
fn count(formula: &mut impl Formula, literals: &[i32], depth: usize) -> Vec<i32> {
    let mut at_least = vec![literals[0]];
    for &literal in &literals[1..] {
        let before = std::mem::take(&mut at_least);
        for rank in 0..depth.min(before.len() + 1) {
            // This many now, just when there were already, or one fewer and this literal.
            let now = formula.variable();
            let already = before.get(rank).copied();
            let one_fewer = rank.checked_sub(1).map(|lower| before[lower]);
            let mut clause = |literals: &[Option<i32>]| {
                formula.clause(&Vec::from_iter(literals.iter().flatten().copied()));
            };
            clause(&[Some(now), Some(-literal), one_fewer.map(|fewer| -fewer)]);
            clause(&[Some(-now), already, Some(literal)]);
            if let Some(already) = already {
                clause(&[Some(now), Some(-already)]);
            }
            if one_fewer.is_some() {
                clause(&[Some(-now), one_fewer]);
            }
            at_least.push(now);
        }
    }
    at_least
}
