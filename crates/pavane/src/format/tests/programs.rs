//! What MPS and LP files mean: random 0/1 programs, and the LP files that are written here.

use std::fmt::Write;

use rand::Rng;

use super::{weighted_problem, written};
use crate::Problem;
use crate::format::{Format, parse};
use crate::testing::{Random, brute_force, random_problem, seeded};

struct Row {
    coefficients: Vec<i64>,
    low: Option<i64>,
    high: Option<i64>,
}

struct Program {
    costs: Vec<i64>,
    fixed: Vec<Option<i64>>,
    rows: Vec<Row>,
    maximises: bool,
}

impl Program {
    fn random(random: &mut Random) -> Self {
        let size = random.random_range(1..=6);
        let rows = (0..random.random_range(0..=3)).map(|_| {
            let (heaviest, sign) = (
                random.random_range(1..=3),
                [1, 1, -1][random.random_range(0..3)],
            );
            let coefficients = (0..size)
                .map(|_| sign * random.random_range(0..=heaviest))
                .collect();
            let side = sign * random.random_range(i64::from(sign < 0) - 1..=2 * heaviest);
            let (low, high) = match random.random_range(0..5) {
                0 => (Some(side), Some(side)),
                1 => (Some(side), None),
                2 => (Some(side - 2), Some(side)),
                _ => (None, Some(side)),
            };
            Row {
                coefficients,
                low,
                high,
            }
        });
        Self {
            rows: rows.collect(),
            costs: (0..size).map(|_| random.random_range(-5..=5)).collect(),
            fixed: (0..size)
                .map(|_| Some(random.random_range(0..12)).filter(|&n| n < 2))
                .collect(),
            maximises: random.random(),
        }
    }

    /// The variables that are 1 in each feasible point, and what is to be made least.
    fn points(&self) -> Vec<(Vec<usize>, i128)> {
        let mut points = Vec::new();
        for bits in 0..1i64 << self.costs.len() {
            let ones: Vec<_> = (0..self.costs.len())
                .filter(|n| bits >> n & 1 == 1)
                .collect();
            let sum = |values: &[i64]| ones.iter().map(|&n| values[n]).sum::<i64>();
            let holds = |row: &Row| {
                (row.low.unwrap_or(-99)..=row.high.unwrap_or(99)).contains(&sum(&row.coefficients))
            };
            let is_kept = |(n, fixed): (usize, &Option<i64>)| {
                fixed.is_none_or(|value| bits >> n & 1 == value)
            };
            if self.rows.iter().all(holds) && self.fixed.iter().enumerate().all(is_kept) {
                let cost = sum(&self.costs) * if self.maximises { -1 } else { 1 };
                points.push((ones, cost.into()));
            }
        }
        points.sort();
        points
    }

    fn lp(&self) -> Result<String, std::fmt::Error> {
        let sum = |values: &[i64]| {
            String::from_iter(
                values
                    .iter()
                    .enumerate()
                    .map(|(n, value)| format!(" {value:+} x{n}")),
            )
        };
        let goal = if self.maximises {
            "Maximize"
        } else {
            "Minimize"
        };
        let mut text = format!("{goal}\n{}\nSubject To\n", sum(&self.costs));
        for (number, row) in self.rows.iter().enumerate() {
            let sum = sum(&row.coefficients);
            match (row.low, row.high) {
                (Some(low), Some(high)) if low == high => writeln!(text, "{sum} = {low}"),
                (Some(low), Some(high)) => writeln!(text, "c{number}: {low} <= {sum} <= {high}"),
                (Some(low), None) => writeln!(text, "{sum} + 1 >= {}", low + 1),
                (None, high) => writeln!(text, "{sum} <= {}", high.unwrap()),
            }?;
        }
        for (n, fixed) in self.fixed.iter().enumerate() {
            match fixed {
                Some(value) => writeln!(text, "Bounds\nx{n} = {value}"),
                None if n % 2 == 0 => writeln!(text, "Binary\nx{n}"),
                None => writeln!(text, "Bounds\nx{n} <= 1\nGeneral\nx{n}"),
            }?;
        }
        Ok(text + "End\n")
    }

    fn mps(&self, random: &mut Random) -> Result<String, std::fmt::Error> {
        let goal = if self.maximises { "MAX" } else { "MIN" };
        let mut text = format!("NAME\nOBJSENSE\n {goal}\nROWS\n N cost\n");
        let (mut sides, mut ranges) = (String::new(), String::new());
        for (number, row) in self.rows.iter().enumerate() {
            let (kind, side, range) = match (row.low, row.high) {
                (Some(low), Some(high)) if low == high => ('E', low, None),
                (Some(low), Some(high)) => [
                    ('E', low, Some(high - low)),
                    ('E', high, Some(low - high)),
                    ('G', low, Some(low - high)),
                    ('L', high, Some(high - low)),
                ][random.random_range(0..4)],
                (Some(low), None) => ('G', low, None),
                (None, high) => ('L', high.unwrap(), None),
            };
            writeln!(text, " {kind} r{number}")?;
            writeln!(sides, " side r{number} {side}")?;
            ranges.extend(range.map(|range| format!(" range r{number} {range}\n")));
        }
        text += "COLUMNS\n";
        for (n, cost) in self.costs.iter().enumerate() {
            writeln!(text, " x{n} cost {cost}")?;
            for (number, row) in self.rows.iter().enumerate() {
                writeln!(text, " x{n} r{number} {:e}", row.coefficients[n])?;
            }
        }
        write!(text, "RHS\n{sides}RANGES\n{ranges}BOUNDS\n")?;
        for (n, fixed) in self.fixed.iter().enumerate() {
            match fixed {
                Some(value) => writeln!(text, " FX set x{n} {value}"),
                None if n % 2 == 0 => writeln!(text, " BV set x{n}"),
                None => writeln!(text, " UI set x{n} 1"),
            }?;
        }
        Ok(text + "ENDATA\n")
    }
}

fn priced_solutions(problem: &Problem) -> Vec<(Vec<usize>, i128)> {
    let priced = |options: Vec<usize>| (options.clone(), problem.cost_of(&options));
    brute_force(problem).into_iter().map(priced).collect()
}

#[test]
fn a_program_and_its_problem_have_the_same_solutions() {
    let mut random = seeded(8);
    let mut feasible = 0;
    for _ in 0..3000 {
        let program = Program::random(&mut random);
        let points = program.points();
        feasible += usize::from(!points.is_empty());
        for text in [program.lp().unwrap(), program.mps(&mut random).unwrap()] {
            let format = if text.starts_with("NAME") {
                Format::Mps
            } else {
                Format::Lp
            };
            let loaded = parse(&text, Some(format)).unwrap_or_else(|e| panic!("{text}\n{e}"));
            assert_eq!(priced_solutions(&loaded.problem), points, "{text}");
        }
    }
    assert!((1000..2900).contains(&feasible), "{feasible}");
}

#[test]
fn an_lp_file_that_was_written_here_is_read_back() {
    let mut random = seeded(9);
    let mut coloured = 0;
    for generate in [random_problem, weighted_problem].repeat(500) {
        let problem = generate(&mut random);
        let text = written(&problem, Format::Lp).unwrap();
        let again: Problem = text.parse().unwrap_or_else(|e| panic!("{text}\n{e}"));
        assert_eq!(
            priced_solutions(&again),
            priced_solutions(&problem),
            "{text}"
        );
        coloured += usize::from(again.features().colours);
    }
    assert!(coloured > 100, "{coloured}");
}
