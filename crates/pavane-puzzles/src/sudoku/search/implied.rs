//! Sums that follow from the others, as players find them by the rule of 45: what some houses hold
//! beyond the cages that cover most of them (*innies* and *outies*) has a known sum too. They
//! change no solution, and shorten the search.

use std::collections::BTreeSet;

use crate::sudoku::relation::bits;

/// Cells with their weights, and what they add up to.
pub type Equation = (Vec<(usize, i64)>, i64);

/// Houses of a kind are combined in every way if there are no more than this, and otherwise only
/// with those next to them.
const MOST_COMBINED: usize = 9;

/// `houses` hold each of `size` values once, and those of one kind are listed together.
pub fn equations(
    houses: &[&[usize]],
    known: &[Equation],
    size: usize,
    cells: usize,
) -> Vec<Equation> {
    let mut implied = BTreeSet::new();
    let most = 6;
    for kind in kinds(houses, cells).iter().filter(|_| !known.is_empty()) {
        for union in unions(kind) {
            let mut weights = vec![0; cells];
            union
                .iter()
                .copied()
                .flatten()
                .for_each(|&cell| weights[cell] = 1);
            let total = (union.len() * size * (size + 1) / 2) as i64;
            let mut add = |only_inside: bool, most: usize| {
                let equation = reduced(weights.clone(), total, known, only_inside);
                let is_new = equation.0.len() < union.len() * size;
                if is_new && equation.0.len() <= most {
                    implied.insert(equation);
                }
            };
            add(false, most);
            if union.len() == 1 {
                add(true, size);
            }
        }
    }
    let is_empty = |(terms, total): &Equation| terms.is_empty() && *total == 0;
    implied.retain(|equation| !known.contains(equation) && !is_empty(equation));
    implied.into_iter().collect()
}

/// The houses, cut into runs within which no two share a cell.
fn kinds<'a>(houses: &[&'a [usize]], cells: usize) -> Vec<Vec<&'a [usize]>> {
    let (mut kinds, mut last_kind) = (Vec::<Vec<_>>::new(), vec![0; cells]);
    for &house in houses {
        if house.iter().any(|&cell| last_kind[cell] == kinds.len()) {
            kinds.push(Vec::new());
        }
        house.iter().for_each(|&cell| last_kind[cell] = kinds.len());
        kinds
            .last_mut()
            .into_iter()
            .for_each(|kind| kind.push(house));
    }
    kinds
}

fn unions<'a>(kind: &[&'a [usize]]) -> Vec<Vec<&'a [usize]>> {
    if kind.len() <= MOST_COMBINED {
        let members = |set| bits(set).map(|own| kind[own]).collect();
        (1..1 << kind.len()).map(members).collect()
    } else {
        let runs = (1..=kind.len()).flat_map(|length| kind.windows(length));
        runs.map(<[_]>::to_vec).collect()
    }
}

/// Takes away each known equation that leaves fewer cells than there were.
fn reduced(
    mut weights: Vec<i64>,
    mut total: i64,
    known: &[Equation],
    only_inside: bool,
) -> Equation {
    for (terms, sum) in known {
        let cancelled = terms
            .iter()
            .filter(|&&(cell, own)| weights[cell] == own)
            .count();
        let added = terms
            .iter()
            .filter(|&&(cell, _)| weights[cell] == 0)
            .count();
        if cancelled == terms.len() || cancelled > added && !only_inside {
            terms.iter().for_each(|&(cell, own)| weights[cell] -= own);
            total -= sum;
        }
    }
    let terms = weights
        .into_iter()
        .enumerate()
        .filter(|&(_, weight)| weight != 0);
    let mut terms = Vec::from_iter(terms);
    if terms.first().is_some_and(|&(_, weight)| weight < 0) {
        terms.iter_mut().for_each(|(_, weight)| *weight = -*weight);
        total = -total;
    }
    (terms, total)
}
