//! Simplification keeps the solutions, and removes what it says it does.

use rand::Rng;

use super::simplify;
use crate::run::{Control, Method};
use crate::testing::hard::{few_options, small};
use crate::testing::{Shape, brute_force, brute_force_under, listed, seeded};
use crate::{Engine, Outcome, Problem, Simplified};

fn simplified(text: &str) -> Simplified {
    let problem: Problem = text.parse().unwrap();
    problem.query().simplify().found().unwrap()
}

fn options(simplified: &Simplified) -> Vec<String> {
    let options = simplified.problem().options();
    options.map(|option| option.to_string()).collect()
}

#[test]
fn the_solutions_and_their_costs_stay_the_same() {
    let cost = |problem: &Problem, options: &[usize]| -> i64 {
        let cost = |&option| problem.option(option).unwrap().cost();
        options.iter().map(cost).sum()
    };
    for seed in 0..4000 {
        let random = &mut seeded(seed);
        let problem = small(random);
        let forced = few_options(&problem, random);
        let expected = brute_force_under(&problem, &forced, &[]);

        let query = problem.query().force(forced).unwrap();
        assert_eq!(listed(&query), expected, "seed {seed}");
        let mut restored = Vec::new();
        if let Outcome::Found(smaller) = query.simplify() {
            for options in brute_force(smaller.problem()) {
                let originals = smaller.restore(&options).unwrap();
                assert_eq!(
                    cost(smaller.problem(), &options),
                    cost(&problem, &originals)
                );
                restored.push(originals);
            }
        }
        restored.sort();
        assert_eq!(restored, expected, "seed {seed}");
    }
}

#[test]
fn any_budget_keeps_the_solutions_of_wide_items() {
    for seed in 0..60 {
        let random = &mut seeded(seed);
        let shape = Shape {
            primary: 2,
            secondary: 5,
            options: 400,
            width: 40,
            colours: seed as usize % 3,
            bounds: 0,
            weights: random.random_range(0..=2) / 2 * 4,
            costs: false,
        };
        let problem = shape.build(random);
        let narrow = |option: &usize| problem.option(*option).unwrap().entries().len() < 4;
        let query = problem.query().engine(Engine::Links);
        let query = query.forbid((0..shape.options).filter(narrow)).unwrap();
        let control = Control::default();
        let mut meter = control
            .meter(Method::Simplification)
            .limited(random.random_range(0..20_000));
        let kept = simplify(query.root().unwrap(), &mut meter).unwrap();
        let survives = |&option: &usize| kept.options.contains(&(option as u32));
        assert!(listed(&query).iter().flatten().all(survives), "seed {seed}");
    }
}

#[test]
fn forced_options_become_one() {
    let smaller = simplified("a b c taken\na |2\nb |3\nc\ntaken\nc taken\n");
    assert_eq!(smaller.taken(), [0, 1]);
    assert_eq!(options(&smaller), ["taken2", "c", "taken", "c taken"]);
    assert_eq!(smaller.problem().option(0).unwrap().cost(), 5);
    assert_eq!(smaller.restore(&[3, 0]), Some(vec![0, 1, 4]));
    assert_eq!(smaller.restore(&[4]), None);
}

#[test]
fn the_cost_of_forced_options_cannot_overflow() {
    let smaller = simplified(&format!("a b c\na |{}\nb |1\nc |1\n", i64::MAX));
    let solution = smaller.problem().query().solve().found().unwrap();
    assert_eq!(solution.cost(), i128::from(i64::MAX) + 2);
}

#[test]
fn an_option_that_clashes_with_all_of_an_item_goes() {
    let smaller = simplified("a b | x y\na x:1\na y\nb x:2 y\nb x:1 y\nb\n");
    assert_eq!(options(&smaller), ["a", "a y", "b y", "b"]);
    let many = "a x\n".repeat(100) + &"a y\n".repeat(100);
    let smaller = simplified(&format!("a b | x y\n{many}b x y\nb x\nb y\n"));
    assert_eq!(options(&smaller)[200..], ["b x", "b y"]);
}

#[test]
fn redundant_items_go() {
    let smaller = simplified(
        "a twin 0:2|loose b | inside\na twin inside loose\na twin inside b\na twin\nb\n",
    );
    assert_eq!(options(&smaller), ["a", "a b", "a", "b"]);
}

#[test]
fn a_long_chain_of_forced_options_takes_linear_time() {
    let length = 100_000;
    let links = (0..length - 1).map(|item| [item, item + 1]);
    let problem = Problem::from_rows(length, Vec::from_iter(links)).unwrap();
    let smaller = problem.query().work_limit(100 * length as u64).simplify();
    assert_eq!(smaller.found().unwrap().taken().len(), length / 2);
}
