//! The CNF and LP files are read back here and solved, and must have the problem's own solutions.

use std::collections::HashMap;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

use super::{weighted_problem, written};
use crate::Problem;
use crate::format::Format;
use crate::testing::{Shape, brute_force, random_problem, seeded};

/// The chosen options of every model, with repeats if the other variables are not determined.
fn models(cnf: &str, options: usize) -> Vec<Vec<usize>> {
    let mut lines = cnf.lines().filter(|line| !line.starts_with('c'));
    let sizes = lines
        .next()
        .unwrap()
        .strip_prefix("p cnf ")
        .unwrap()
        .split_once(' ')
        .unwrap();
    assert_eq!(sizes.1.parse(), Ok(lines.clone().count()));
    let mut solver = BasicSolver::default();
    let variables: Vec<_> = (0..sizes.0.parse().unwrap())
        .map(|_| solver.new_var_default())
        .collect();
    for line in lines {
        let numbers = line
            .strip_suffix(" 0")
            .unwrap()
            .split(' ')
            .map(|n| n.parse::<isize>().unwrap());
        let clause = numbers.map(|n| Lit::new(variables[n.unsigned_abs() - 1], n > 0));
        solver.add_clause_reuse(&mut clause.collect());
    }
    let mut found = Vec::new();
    while solver.solve_limited(&[]) == lbool::TRUE {
        let values: Vec<_> = variables
            .iter()
            .map(|&v| solver.value_var(v) == lbool::TRUE)
            .collect();
        found.push((0..options).filter(|&option| values[option]).collect());
        let another = variables
            .iter()
            .zip(values)
            .map(|(&variable, value)| Lit::new(variable, !value));
        solver.add_clause_reuse(&mut another.collect());
    }
    found.sort();
    found
}

#[test]
fn cnf_has_one_model_for_each_solution() {
    let mut random = seeded(4);
    for _ in 0..400 {
        let problem = Shape {
            costs: false,
            ..Shape::small(&mut random)
        }
        .build(&mut random);
        let cnf = written(&problem, Format::Cnf).unwrap();
        assert_eq!(
            models(&cnf, problem.option_count()),
            brute_force(&problem),
            "{problem:?}"
        );
    }
}

#[test]
fn cnf_counts_in_pairs_in_unary_and_in_binary() {
    let small = (0..=11).flat_map(|low| (low..=11.min(low + 1)).map(move |high| (10, low, high)));
    for (options, low, high) in small.chain([(9, 2, 8), (13, 1, 1), (17, 0, 2), (16, 15, 15)]) {
        let problem: Problem = format!("{low}:{high}|a{}", "\na".repeat(options))
            .parse()
            .unwrap();
        let cnf = written(&problem, Format::Cnf).unwrap();
        assert_eq!(
            models(&cnf, options),
            brute_force(&problem),
            "{low} to {high} of {options}"
        );
    }
}

#[test]
fn cnf_adds_up_weights() {
    let mut random = seeded(7);
    let mut solved = 0;
    for _ in 0..1000 {
        let problem = weighted_problem(&mut random);
        if let Ok(cnf) = written(&problem, Format::Cnf) {
            let solutions = brute_force(&problem);
            assert_eq!(models(&cnf, problem.option_count()), solutions, "{cnf}");
            solved += usize::from(solutions.len() > 1);
        }
    }
    assert!(solved > 50, "{solved}");
}

#[test]
fn cnf_grows_only_with_the_digits_of_weights() {
    let text = format!("4000000000|a{}", "\n2147483647|a".repeat(20));
    let cnf = written(&text.parse().unwrap(), Format::Cnf).unwrap();
    assert!(cnf.lines().count() < 20 * 31 * 20);
}

#[test]
fn weighted_cnf_prices_each_option() {
    let problem = "1:2|a\na |3\na\na |-5\n".parse().unwrap();
    let text = written(&problem, Format::Wcnf).unwrap();
    assert!(
        text.contains("weight minus 5.\nh 1 2 3 0\n") && text.ends_with("\n3 -1 0\n5 3 0\n"),
        "{text}"
    );
}

/// Every assignment that meets the rows, as its options and its cost.
fn feasible(lp: &str) -> Vec<(Vec<usize>, i64)> {
    let lp = lp.replace("\n   ", " ");
    let (rows, variables) = lp
        .strip_suffix("End\n")
        .unwrap()
        .split_once("Binary\n")
        .unwrap();
    let bits: HashMap<_, _> = variables.split_whitespace().zip(0..).collect();
    let rows = rows
        .lines()
        .filter_map(|line| line.strip_prefix(' ')?.split_once(": "));
    let rows = rows.map(|(_, row)| {
        let (mut terms, mut sign, mut size) = (Vec::new(), 1, 1);
        let mut words = row.split(' ');
        while let Some(word) = words.next() {
            match (word, word.parse::<i64>()) {
                ("=" | "<=" | ">=", _) => {
                    return (terms, word, words.next().unwrap().parse().unwrap());
                }
                ("+" | "-", _) => sign = if word == "+" { 1 } else { -1 },
                (_, Ok(number)) => size = number,
                _ => terms.push((bits[word], sign * std::mem::replace(&mut size, 1))),
            }
        }
        (terms, "", 0)
    });
    let rows: Vec<_> = rows.collect();
    let mut found = Vec::new();
    for values in 0i64..1 << bits.len() {
        let sum = |terms: &[(usize, i64)]| {
            terms
                .iter()
                .map(|(bit, size)| size * (values >> bit & 1))
                .sum::<i64>()
        };
        let holds = |(terms, relation, bound): &(Vec<_>, &str, i64)| match *relation {
            "<=" => sum(terms) <= *bound,
            ">=" => sum(terms) >= *bound,
            _ => sum(terms) == *bound,
        };
        if rows[1..].iter().all(holds) {
            let chosen = (0..rows[0].0.len()).filter(|option| values >> option & 1 == 1);
            found.push((chosen.collect(), sum(&rows[0].0)));
        }
    }
    found.sort();
    found
}

#[test]
fn lp_has_the_same_solutions_at_the_same_costs() {
    let mut random = seeded(5);
    for generate in [random_problem, weighted_problem].repeat(300) {
        let problem = generate(&mut random);
        let priced = brute_force(&problem).into_iter().map(|options| {
            let cost = options
                .iter()
                .map(|&option| problem.option(option).unwrap().cost())
                .sum();
            (options, cost)
        });
        let lp = written(&problem, Format::Lp).unwrap();
        assert_eq!(feasible(&lp), priced.collect::<Vec<_>>(), "{lp}");
    }
}
