//! The searches on random formulas, against trying every assignment.

use rand::Rng;
use rand::seq::index::sample;

use super::{Answer, Breakout, Formula, Literal, Solver, eliminate};
use crate::run::{Control, Method, Settings};
use crate::testing::{Random, seeded};

fn literals(variables: usize, length: usize, random: &mut Random) -> Vec<Literal> {
    let chosen = sample(random, variables, length.min(variables)).into_iter();
    Vec::from_iter(chosen.map(|variable| Literal::new(variable as u32, random.random())))
}

fn random_formula(random: &mut Random) -> Formula {
    let variables = random.random_range(1..=11);
    let mut formula = Formula {
        variables,
        ..Formula::default()
    };
    for _ in 0..random.random_range(0..3 * variables) {
        formula.add_clause(literals(variables, random.random_range(2..=4), random));
    }
    for _ in 0..random.random_range(0..3) {
        let limited = literals(variables, random.random_range(3..=8), random);
        formula.at_most(random.random_range(0..=4), &limited);
    }
    formula
}

fn satisfies(model: &[bool], formula: &Formula) -> bool {
    let true_ones = |literals: &[Literal]| literals.iter().filter(|it| it.holds_in(model)).count();
    let mut limits = formula.limits.iter().zip(&formula.most);
    formula.clauses.iter().all(|clause| true_ones(clause) > 0)
        && limits.all(|(literals, &most)| true_ones(literals) <= most as usize)
}

fn models(formula: &Formula) -> Vec<Vec<bool>> {
    let model = |bits: u32| Vec::from_iter((0..formula.variables).map(|bit| bits >> bit & 1 == 1));
    let all = (0..1 << formula.variables).map(model);
    all.filter(|model| satisfies(model, formula)).collect()
}

fn solver(formula: &Formula, control: &Control) -> Solver {
    Solver::new(formula, seeded(0), &mut control.meter(Method::Learning)).unwrap()
}

#[test]
fn the_solver_is_right_under_changing_assumptions() {
    let mut refutations = 0;
    for seed in 0..1500 {
        let random = &mut seeded(seed);
        let formula = random_formula(random);
        let (models, mut solver) = (models(&formula), solver(&formula, &Control::default()));
        let mut assumed = Vec::new();
        for _ in 0..6 {
            assumed.truncate(random.random_range(0..=assumed.len()));
            solver.retract(assumed.len());
            for literal in literals(formula.variables, random.random_range(0..3), random) {
                assumed.push(literal);
                solver.assume(literal);
            }
            let obeys =
                |model: &[bool], count: usize| assumed[..count].iter().all(|it| it.holds_in(model));
            let mut answers =
                std::iter::repeat_with(|| solver.search(&mut random.random_range(1..99)));
            match answers.find(|&answer| answer != Answer::Paused) {
                Some(Answer::Refuted(count)) => {
                    refutations += 1;
                    assert!(
                        !models.iter().any(|model| obeys(model, count)),
                        "seed {seed}"
                    );
                }
                _ => {
                    let model = solver.model();
                    assert!(
                        models.contains(&model) && obeys(&model, assumed.len()),
                        "seed {seed}"
                    );
                }
            }
        }
    }
    assert!((1000..8000).contains(&refutations), "{refutations}");
}

/// These take thousands of conflicts, so they reach both manners of search and many reductions.
#[test]
fn pigeons_fit_just_when_there_is_room_whatever_the_memory() {
    for (pigeons, holes, room) in [(8, 7, 1), (8, 8, 1), (9, 4, 2), (12, 4, 3)] {
        let mut formula = Formula::default();
        let places = Vec::from_iter((0..pigeons * holes).map(|_| formula.add_variable()));
        places
            .chunks(holes)
            .for_each(|own| formula.at_least(1, own));
        for hole in 0..holes {
            formula.at_most(
                room,
                &Vec::from_iter(places[hole..].iter().step_by(holes).copied()),
            );
        }
        for memory in [None, Some(1 << 21)] {
            let bounded = |bytes| Control::with_memory(Settings::default(), bytes);
            let mut solver = solver(&formula, &memory.map_or_else(Control::default, bounded));
            let answer = solver.search(&mut { u64::MAX });
            if pigeons > holes * room {
                assert_eq!(answer, Answer::Refuted(0));
            } else {
                assert!(answer == Answer::Model && satisfies(&solver.model(), &formula));
            }
        }
    }
}

#[test]
fn every_model_after_elimination_extends_to_one_of_the_original() {
    let mut removed = 0;
    for seed in 0..1500 {
        let original = random_formula(&mut seeded(seed));
        let (mut smaller, control) = (original.clone(), Control::default());
        let eliminated = eliminate(&mut smaller, &mut control.meter(Method::Learning)).unwrap();
        removed += original.clauses.len() - smaller.clauses.len();
        let found = models(&smaller);
        assert_eq!(
            found.is_empty(),
            models(&original).is_empty(),
            "seed {seed}"
        );
        for mut model in found {
            eliminated.extend(&mut model);
            assert!(satisfies(&model, &original), "seed {seed}");
        }
    }
    assert!(removed > 3000, "{removed}");
}

#[test]
fn local_search_finds_a_model_just_when_there_is_one() {
    for seed in 0..500 {
        let formula = random_formula(&mut seeded(seed));
        let models = models(&formula);
        match Breakout::new(&formula, seeded(seed)).advance(&mut 200_000) {
            Some(model) => assert!(models.contains(&model.to_vec()), "seed {seed}"),
            None => assert!(models.is_empty(), "seed {seed}"),
        }
    }
}
