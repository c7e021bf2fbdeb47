//! The cuts, the frontier and the heuristics, each by itself, against a listing by dancing links.

use rand::Rng;
use rand::seq::index::sample;

use super::cuts::{Cutter, Cutting};
use super::{Best, Costed, Diving, Frontier, LocalSearch, Neighbourhoods, Program, Targets, Trees};
use crate::Engine;
use crate::matrix::{Entry, Matrix, Role};
use crate::run::{Control, Method, Settings, Tuning};
use crate::testing::structured::problem_of;
use crate::testing::{Random, Shape, Unit, listed, planted, seeded};

/// A problem with its solutions, and a control with random tuning constants.
struct Case {
    problem: Costed,
    solutions: Vec<Vec<u32>>,
    control: Control,
}

/// Options of two to four items, whose linear programs tend to be fractional: a packing, a
/// covering, a partition, or a mixture with other bounds.
fn sparse(random: &mut Random) -> Matrix {
    let (items, kind) = (random.random_range(7..=12), random.random_range(0..4));
    let role = |item: usize| match if kind < 3 {
        kind
    } else {
        random.random_range(0..6)
    } {
        0 if item % 3 == 1 => Role::Secondary,
        0 => Role::Primary { low: 0, high: 1 },
        1 => Role::Primary { low: 1, high: 20 },
        2 => Role::ONCE,
        other => Role::Primary {
            low: other - 3,
            high: 2,
        },
    };
    let mut matrix = Matrix::new((0..items).map(role).collect());
    for _ in 0..if kind == 1 { 11 } else { 20 } {
        let size = random.random_range(2..=4);
        let held = sample(random, items, size).into_iter();
        matrix.push_option(held.map(|item| Entry::plain(item as u32)));
    }
    matrix
}

/// A few weighted items with many options each, whose linear programs are fractional too.
fn knapsacks(random: &mut Random) -> Matrix {
    let units = Vec::from_iter((0..random.random_range(2..=4)).map(|_| Unit::new(random)));
    let role = |unit: &Unit| {
        let (low, high) = unit
            .bounds(random.random_range(6..=10), random)
            .into_inner();
        Role::Primary { low, high }
    };
    let mut matrix = Matrix::new(units.iter().map(role).collect());
    for _ in 0..11 {
        let held = sample(random, units.len(), 2).into_iter();
        matrix.push_option(held.map(|at| Entry::weighted(at as u32, units[at].weight(5, random))));
    }
    matrix
}

fn solutions_of(matrix: &Matrix) -> Vec<Vec<u32>> {
    let solutions = listed(&problem_of(matrix).query().engine(Engine::Links));
    let narrowed = |options: Vec<usize>| options.iter().map(|&option| option as u32).collect();
    solutions.into_iter().map(narrowed).collect()
}

impl Case {
    fn new(random: &mut Random) -> Self {
        let problem = if random.random_ratio(1, 4) {
            let shape = Shape {
                primary: random.random_range(6..=9),
                options: random.random_range(10..=17),
                ..Shape::small(random)
            };
            planted(shape, random)
        } else if random.random_ratio(1, 4) {
            problem_of(&knapsacks(random))
        } else {
            problem_of(&sparse(random))
        };
        let matrix = problem.query().root().unwrap().matrix;
        let sign = if matrix.roles().iter().any(|role| role.bounds().0 > 0) {
            1
        } else {
            -1
        };
        let kind = random.random_range(0..6);
        let cost = |_| match kind {
            0 => sign,
            1 => random.random(),
            2 => random.random_range(-50..=50),
            _ => sign * random.random_range(50..100),
        };
        let costs = (0..matrix.option_count()).map(cost).collect();
        let settings = Settings {
            tuning: Tuning::random(random),
            ..Settings::default()
        };
        Self {
            solutions: solutions_of(&matrix),
            problem: Costed::new(matrix, costs),
            control: Control::start(settings, 0),
        }
    }

    fn least(&self) -> Option<i128> {
        self.solutions
            .iter()
            .map(|options| self.problem.cost(options))
            .min()
    }

    fn best(&self, wanted: usize) -> Best {
        Best::new(wanted, &self.problem.costs)
    }

    fn trees(&self) -> Option<Trees> {
        let meter = &mut self.control.meter(Method::LinearPrograms);
        Trees::new(&self.problem, 1 << 20, meter).unwrap()
    }

    /// The program after its rounds of cuts, with every solution still of interest.
    fn with_cuts(&self) -> Option<Program> {
        let (mut cutter, best) = (
            Cutter::new(self.trees()?.opening().clone()),
            self.best(usize::MAX),
        );
        let method = Method::LinearPrograms;
        let end = cutter.advance(
            &self.problem,
            &best,
            method,
            &mut self.control.meter(method),
        );
        matches!(end.unwrap(), Cutting::Finished).then_some(cutter.program)
    }

    /// Whether some turns of a heuristic find the cheapest. All that it offers must be right.
    fn is_solved_by(&self, mut take_turn: impl FnMut(&Best)) -> bool {
        let best = self.best(usize::MAX);
        let by_cost = |options: &&Vec<u32>| self.problem.cost(options);
        if let Some(dearest) = self.solutions.iter().max_by_key(by_cost) {
            best.offer(self.problem.cost(dearest), dearest.clone());
        }
        (0..10).for_each(|_| take_turn(&best));
        let least = best.least();
        for (cost, options) in best.take() {
            assert!(self.solutions.contains(&options) && cost == self.problem.cost(&options));
        }
        least == self.least()
    }
}

#[test]
fn larger_cliques_keep_the_solutions() {
    let mut grown = 0;
    for seed in 0..800 {
        let mut case = Case::new(&mut seeded(seed));
        let before = case.problem.matrix.entries().to_vec();
        let meter = &mut case.control.meter(Method::LinearPrograms);
        case.problem.strengthen(1 << (seed % 20), meter).unwrap();
        assert_eq!(
            solutions_of(&case.problem.matrix),
            case.solutions,
            "seed {seed}"
        );
        grown += usize::from(case.problem.matrix.entries() != before);
    }
    assert!(grown > 100, "{grown}");
}

#[test]
fn every_solution_obeys_every_cut() {
    let mut kinds = [[0; 2]; 2];
    for seed in 0..1500 {
        let case = Case::new(&mut seeded(seed));
        let Some(Program { model, .. }) = case.with_cuts() else {
            continue;
        };
        // A cut may then hold the variables for colours, which solutions do not list.
        if case.problem.matrix.has_colours() {
            continue;
        }
        for cut in case.problem.matrix.item_count()..model.bounds.len() {
            let (terms, (least, most)) = (model.constraints.terms(cut as u32), model.bounds[cut]);
            for options in &case.solutions {
                let taken = terms.clone().filter(|(option, _)| options.contains(option));
                let sum = taken.map(|(_, weight)| i64::from(weight)).sum();
                assert!((least..=most).contains(&sum), "seed {seed}");
            }
            kinds[usize::from(case.problem.has_weights())][usize::from(least > 0)] += 1;
        }
    }
    assert!(
        kinds.as_flattened().iter().all(|&cuts| cuts > 40),
        "{kinds:?}"
    );
}

#[test]
fn the_frontier_is_right_and_so_is_every_bound_on_the_way() {
    let mut finished = 0;
    for seed in 0..1500 {
        let case = Case::new(&mut seeded(seed));
        let program = match seed % 2 {
            0 => case.with_cuts(),
            _ => case.trees().map(|trees| trees.opening().clone()),
        };
        let Some(program) = program else { continue };
        let (mut frontier, best) = (Frontier::new(1, 1 << 22), case.best(1));
        while frontier.bound() <= best.cutoff() && frontier.can_go_on(best.cutoff()) {
            let meter = &mut case.control.meter(Method::Frontier).limited(2000);
            frontier
                .advance(&case.problem, &program, &best, meter)
                .unwrap();
            let bound = best.least().unwrap_or(i128::MAX).min(frontier.bound());
            assert!(
                case.least().is_none_or(|least| bound <= least),
                "seed {seed}"
            );
        }
        if frontier.bound() > best.cutoff() {
            assert_eq!(best.least(), case.least(), "seed {seed}");
            finished += 1;
        }
        assert!(
            best.take()
                .iter()
                .all(|(_, options)| case.solutions.contains(options))
        );
    }
    assert!(finished > 700, "{finished}");
}

#[test]
fn the_heuristics_offer_only_solutions_and_mostly_find_the_cheapest() {
    let (mut cases, mut solved) = (0, [0; 3]);
    for seed in 0..300 {
        let case = Case::new(&mut seeded(seed));
        let (Some(trees), Some(program)) = (case.trees(), case.with_cuts()) else {
            continue;
        };
        let problem = &case.problem;
        let meter = || case.control.meter(Method::Neighbourhoods).limited(30_000);
        let mut diving = Diving::new(program.clone());
        let mut local = LocalSearch::new(trees.opening());
        let mut holes = Neighbourhoods::new(problem);
        let outcomes = [
            case.is_solved_by(|best| {
                diving
                    .advance(problem, &program, best, &mut meter())
                    .unwrap()
            }),
            case.is_solved_by(|best| local.advance(problem, best, &mut meter()).unwrap()),
            case.is_solved_by(|best| {
                holes
                    .advance(problem, &program, best, &mut meter())
                    .unwrap();
            }),
        ];
        cases += 1;
        for (solved, is_solved) in solved.iter_mut().zip(outcomes) {
            *solved += usize::from(is_solved);
        }
    }
    assert!(
        cases > 150 && solved.iter().all(|solved| 2 * solved > cases),
        "{solved:?} of {cases}"
    );
}

#[test]
fn targets_find_the_cheapest_and_every_bound_on_the_way_is_right() {
    let mut solved = 0;
    for seed in 0..800 {
        let case = Case::new(&mut seeded(seed));
        let Some(program) = case.with_cuts() else {
            continue;
        };
        let (mut targets, best) = (Targets::new(1 << (seed % 20)), case.best(1));
        while targets.bound() <= best.cutoff() {
            let turn = targets.advance(&case.problem, &program, &best, 3000, &case.control);
            turn.unwrap();
            let bound = best.least().unwrap_or(i128::MAX).min(targets.bound());
            assert!(
                case.least().is_none_or(|least| bound <= least),
                "seed {seed}"
            );
        }
        assert_eq!(best.least(), case.least(), "seed {seed}");
        solved += usize::from(best.least().is_some() && case.problem.has_weights());
    }
    assert!(solved > 50, "{solved}");
}
