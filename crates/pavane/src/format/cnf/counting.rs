//! "The true ones of these weigh between `low` and `high`", in a number of clauses linear in the
//! literals and in the digits of their weights.

use std::collections::VecDeque;

use super::circuit::{Circuit, FALSE, Literal, TRUE};

/// Up to this many literals, forbidding each pair is small, and is what solvers do best on.
const MOST_FOR_PAIRS: usize = 12;

/// Counting in unary lets solvers propagate, but costs two gates a literal for every step of the
/// bound. Past this bound the count is binary.
const MOST_FOR_UNARY: u64 = 8;

/// A literal, and what it adds to a sum if it is true.
#[derive(Clone, Copy)]
pub struct Term {
    pub literal: Literal,
    pub weight: u64,
}

pub fn require_between(circuit: &mut Circuit, terms: &[Term], low: u64, high: u64) {
    let total: u64 = terms.iter().map(|term| term.weight).sum();
    if low > total {
        return circuit.require([]);
    }
    if low == 1 {
        circuit.require(terms.iter().map(|term| term.literal));
    }
    // What is left to say: a bound that cannot be broken is no bound.
    let low = (low > 1).then_some(low);
    let too_many = (high < total).then(|| high + 1);
    let is_unweighted = total == terms.len() as u64;
    match low.max(too_many) {
        None => {}
        Some(2) if low.is_none() && is_unweighted && terms.len() <= MOST_FOR_PAIRS => {
            for (position, a) in terms.iter().enumerate() {
                for b in &terms[..position] {
                    circuit.require([-b.literal, -a.literal]);
                }
            }
        }
        Some(top) if top <= MOST_FOR_UNARY => {
            let at_least = unary_count(circuit, terms, top as usize);
            circuit.require([low.map_or(TRUE, |low| at_least[low as usize])]);
            circuit.require([too_many.map_or(TRUE, |too_many| -at_least[too_many as usize])]);
        }
        Some(_) => {
            let bits = binary_count(circuit, terms);
            let enough = low.map_or(TRUE, |low| at_least(circuit, &bits, low));
            let excess = too_many.map_or(FALSE, |too_many| at_least(circuit, &bits, too_many));
            circuit.require([enough]);
            circuit.require([-excess]);
        }
    }
}

/// Sinz's sequential counter. Element `k` says that the sum is at least `k`.
fn unary_count(circuit: &mut Circuit, terms: &[Term], top: usize) -> Vec<Literal> {
    let mut at_least = vec![FALSE; top + 1];
    at_least[0] = TRUE;
    for &Term { literal, weight } in terms {
        for k in (1..=top).rev() {
            let reached = circuit.and(at_least[k.saturating_sub(weight as usize)], literal);
            at_least[k] = circuit.or([at_least[k], reached]);
        }
    }
    at_least
}

/// The sum, least significant bit first, by a tree of full adders. A literal enters the column of
/// each bit that is set in its weight.
fn binary_count(circuit: &mut Circuit, terms: &[Term]) -> Vec<Literal> {
    let mut bits = Vec::new();
    let heaviest = terms.iter().map(|term| term.weight).max().unwrap_or(0);
    let mut column = VecDeque::new();
    while !column.is_empty() || heaviest >> bits.len() > 0 {
        let entering = terms
            .iter()
            .filter(|term| term.weight >> bits.len() & 1 == 1);
        column.extend(entering.map(|term| term.literal));
        let mut carries = VecDeque::new();
        while column.len() > 1 {
            let [a, b, c] = [(); 3].map(|()| column.pop_front().unwrap_or(FALSE));
            let odd = circuit.xor(a, b);
            let ways_to_carry = [circuit.and(a, b), circuit.and(odd, c)];
            carries.push_back(circuit.or(ways_to_carry));
            column.push_back(circuit.xor(odd, c));
        }
        bits.push(column.pop_front().unwrap_or(FALSE));
        column = carries;
    }
    bits
}

/// Whether the number that `bits` spell reaches `bound`, which fits in them.
fn at_least(circuit: &mut Circuit, bits: &[Literal], bound: u64) -> Literal {
    debug_assert_eq!(bound >> bits.len(), 0);
    bits.iter()
        .enumerate()
        .fold(TRUE, |so_far, (place, &bit)| match bound >> place & 1 {
            1 => circuit.and(bit, so_far),
            _ => circuit.or([bit, so_far]),
        })
}
