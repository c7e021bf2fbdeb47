//! "Between `low` and `high` of these are true", in a number of clauses linear in the literals.

use std::collections::VecDeque;

use super::circuit::{Circuit, FALSE, Literal, TRUE};

/// Up to this many literals, forbidding each pair is small, and is what solvers do best on.
const MOST_FOR_PAIRS: usize = 12;

/// Counting in unary lets solvers propagate, but costs two gates a literal for every step of the
/// bound. Past this bound the count is binary.
const MOST_FOR_UNARY: usize = 8;

pub fn require_between(circuit: &mut Circuit, literals: &[Literal], low: usize, high: usize) {
    if low > literals.len() {
        return circuit.require([]);
    }
    if low == 1 {
        circuit.require(literals.iter().copied());
    }
    // What is left to say: a bound that cannot be broken is no bound.
    let low = (low > 1).then_some(low);
    let too_many = (high < literals.len()).then(|| high + 1);
    match low.max(too_many) {
        None => {}
        Some(2) if low.is_none() && literals.len() <= MOST_FOR_PAIRS => {
            for (position, &a) in literals.iter().enumerate() {
                for &b in &literals[..position] {
                    circuit.require([-b, -a]);
                }
            }
        }
        Some(top) if top <= MOST_FOR_UNARY => {
            let at_least = unary_count(circuit, literals, top);
            circuit.require([low.map_or(TRUE, |low| at_least[low])]);
            circuit.require([too_many.map_or(TRUE, |too_many| -at_least[too_many])]);
        }
        Some(_) => {
            let bits = binary_count(circuit, literals);
            let enough = low.map_or(TRUE, |low| at_least(circuit, &bits, low));
            let excess = too_many.map_or(FALSE, |too_many| at_least(circuit, &bits, too_many));
            circuit.require([enough]);
            circuit.require([-excess]);
        }
    }
}

/// Sinz's sequential counter. Element `k` says that at least `k` of the literals are true.
fn unary_count(circuit: &mut Circuit, literals: &[Literal], top: usize) -> Vec<Literal> {
    let mut at_least = vec![FALSE; top + 1];
    at_least[0] = TRUE;
    for &literal in literals {
        for k in (1..=top).rev() {
            let reached = circuit.and(at_least[k - 1], literal);
            at_least[k] = circuit.or([at_least[k], reached]);
        }
    }
    at_least
}

/// How many of the literals are true, least significant bit first, by a tree of full adders.
fn binary_count(circuit: &mut Circuit, literals: &[Literal]) -> Vec<Literal> {
    let mut bits = Vec::new();
    let mut column: VecDeque<_> = literals.iter().copied().collect();
    while !column.is_empty() {
        let mut carries = VecDeque::new();
        while column.len() > 1 {
            let [a, b, c] = [(); 3].map(|()| column.pop_front().unwrap_or(FALSE));
            let odd = circuit.xor(a, b);
            let ways_to_carry = [circuit.and(a, b), circuit.and(odd, c)];
            carries.push_back(circuit.or(ways_to_carry));
            column.push_back(circuit.xor(odd, c));
        }
        bits.push(column[0]);
        column = carries;
    }
    bits
}

/// Whether the number that `bits` spell reaches `bound`, which fits in them.
fn at_least(circuit: &mut Circuit, bits: &[Literal], bound: usize) -> Literal {
    debug_assert_eq!(bound >> bits.len(), 0);
    bits.iter()
        .enumerate()
        .fold(TRUE, |so_far, (place, &bit)| match bound >> place & 1 {
            1 => circuit.and(bit, so_far),
            _ => circuit.or([bit, so_far]),
        })
}
