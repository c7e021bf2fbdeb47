//! DIMACS CNF, and its weighted kin, so that a SAT solver can check a verdict.
//!
//! Variable `n` says that option `n` is chosen. Every other variable is a function of those, so
//! the formula has exactly as many models as the problem has solutions.

mod circuit;
mod counting;

use std::io::{self, Write};

use itertools::Itertools;

use super::terms::{Use, cost_in, uses};
use super::{Format, Out, WriteError};
use crate::problem::Problem;
use circuit::{Circuit, Literal};
use counting::Term;

pub(super) fn write(problem: &Problem, out: &mut Out) -> Result<(), WriteError> {
    if let Some(what) = cost_in(problem) {
        return Format::Cnf.cannot_spell(&what);
    }
    let circuit = encode(problem);
    write_legend(problem, out)?;
    let clauses = circuit.clauses().count();
    writeln!(out, "p cnf {} {clauses}", circuit.variables())?;
    Ok(write_clauses(&circuit, "", out)?)
}

/// The MaxSAT Evaluations' format since 2022. Its weights are positive, so a negative cost becomes
/// the price of leaving its option out, and a comment gives the constant that this adds.
pub(super) fn write_weighted(problem: &Problem, out: &mut Out) -> io::Result<()> {
    let costs = problem.options().map(|option| i128::from(option.cost()));
    let rebates: i128 = costs.filter(|&cost| cost < 0).sum();
    write_legend(problem, out)?;
    if rebates < 0 {
        writeln!(out, "c A solution's cost is its weight minus {}.", -rebates)?;
    }
    write_clauses(&encode(problem), "h ", out)?;
    for option in problem.options().filter(|option| option.cost() != 0) {
        let sign = if option.cost() > 0 { "-" } else { "" };
        let weight = option.cost().unsigned_abs();
        writeln!(out, "{weight} {sign}{} 0", option.index() + 1)?;
    }
    Ok(())
}

fn encode(problem: &Problem) -> Circuit {
    let mut circuit = Circuit::new(problem.option_count());
    for option in problem.options().filter(|option| !option.has_primary()) {
        circuit.require([-(option.index() as Literal + 1)]);
    }
    for (role, uses) in problem.matrix().roles().iter().zip(uses(problem)) {
        let term = |Use { options, weight }| Term {
            literal: circuit.or(options.into_iter().map(Literal::from)),
            weight: weight.into(),
        };
        let terms: Vec<_> = uses.into_iter().map(term).collect();
        let (low, high) = role.range();
        counting::require_between(&mut circuit, &terms, low as u64, high as u64);
    }
    circuit
}

fn write_legend(problem: &Problem, out: &mut Out) -> io::Result<()> {
    let options = problem.option_count();
    writeln!(
        out,
        "c An exact cover problem. Up to {options}, variable N means option N is chosen."
    )
}

fn write_clauses(circuit: &Circuit, prefix: &str, out: &mut Out) -> io::Result<()> {
    for clause in circuit.clauses() {
        writeln!(out, "{prefix}{} 0", clause.iter().format(" "))?;
    }
    Ok(())
}
