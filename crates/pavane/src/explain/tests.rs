//! Every explanation is checked through the public views alone: proofs by adding up, and the cited
//! facts by brute force.

use std::collections::{BTreeMap, HashMap};

use rand::seq::index;

use super::case::Case;
use super::{Question, shrink};
use crate::run::{Control, Tuning};
use crate::testing::hard::{few_options, langford, mutilated, small, transversals};
use crate::testing::{Random, brute_force, seeded};
use crate::{Cancel, Engine, Explanation, Item, OptionRef, Problem, Reason, Stop};

/// The items, forced options and forbidden options that are cited.
type Facts = [Vec<usize>; 3];

fn facts(explanation: &Explanation) -> Facts {
    let (items, forced) = (explanation.items(), explanation.forced());
    [items, forced, explanation.forbidden()].map(Vec::from)
}

/// Whether some options satisfy these facts, when nothing else matters.
fn possible(problem: &Problem, [items, forced, forbidden]: &Facts) -> bool {
    let mut builder = Problem::builder();
    for item in items.iter().map(|&item| problem.item(item).unwrap()) {
        match item.bounds() {
            Some(bounds) => builder.bounded(item.name(), bounds).unwrap(),
            None => builder.secondary(item.name()).unwrap(),
        };
    }
    for option in problem.options() {
        let own = forced.contains(&option.index()).then(|| {
            builder
                .primary(format!("forced{}", option.index()))
                .unwrap()
        });
        if !option.has_primary() || forbidden.contains(&option.index()) {
            continue;
        }
        let mut copy = builder.option(own).unwrap();
        let entries = option.entries().zip(option.weights());
        for ((item, colour), weight) in entries.filter(|(e, _)| items.contains(&e.0.index())) {
            copy = match colour {
                None if weight > 1 => copy.weighted(item.name(), weight).unwrap(),
                Some(colour) => copy.coloured(item.name(), colour).unwrap(),
                None => copy.item(item.name()).unwrap(),
            };
        }
    }
    !brute_force(&builder.build()).is_empty()
}

/// The bounds and the options that an explanation's decisions leave.
fn remaining<'a>(
    problem: &'a Problem,
    explanation: &Explanation,
) -> (Vec<(u64, u64)>, Vec<OptionRef<'a>>) {
    let bounds = problem.items().map(|item| item.bounds().unwrap_or(0..=1));
    let mut bounds = Vec::from_iter(bounds.map(|b| (u64::from(*b.start()), u64::from(*b.end()))));
    for item in problem.items().filter(|item| item.is_open()) {
        bounds[item.index()].1 = u64::MAX;
    }
    let mut colours = HashMap::new();
    let forced = explanation.forced().iter();
    let forced = forced.map(|&option| problem.option(option).unwrap());
    for ((item, colour), weight) in forced.flat_map(|own| own.entries().zip(own.weights())) {
        let (low, high) = &mut bounds[item.index()];
        (*low, *high) = (
            low.saturating_sub(weight.into()),
            high.saturating_sub(weight.into()),
        );
        colours.extend(colour.map(|colour| (item.index(), colour)));
    }
    let decided = [explanation.forced(), explanation.forbidden()].concat();
    let remains = |option: &OptionRef| {
        let fits = option
            .entries()
            .zip(option.weights())
            .all(|((item, colour), weight)| {
                let agrees = colour.is_some() && colours.get(&item.index()).copied() == colour;
                !explanation.items().contains(&item.index())
                    || bounds[item.index()].1 >= weight.into()
                    || agrees
            });
        fits && option.has_primary() && !decided.contains(&option.index())
    };
    let options = problem.options().filter(remains).collect();
    (bounds, options)
}

/// What an option's uncoloured entries weigh.
fn weigh(option: &OptionRef, weights: &[(usize, u32)]) -> u64 {
    let entries = option.entries().zip(option.weights());
    let plain = entries.filter(|((_, colour), _)| colour.is_none());
    let weigh = |((item, _), times): ((Item, _), u32)| {
        let weight = weights.iter().find(|weight| weight.0 == item.index());
        weight.map_or(0, |weight| u64::from(weight.1) * u64::from(times))
    };
    plain.map(weigh).sum()
}

/// Checks a proof by arithmetic, or that a conflict is minimal. Returns the kind of reason.
fn check(problem: &Problem, explanation: &Explanation) -> &'static str {
    let (bounds, options) = remaining(problem, explanation);
    let sum = |weights: &[(usize, u32)], bound: fn((u64, u64)) -> u64| -> u64 {
        let term = |&(item, weight): &(usize, u32)| bound(bounds[item]) * u64::from(weight);
        weights.iter().map(term).sum()
    };
    match explanation.reason() {
        Reason::Shortage {
            item,
            needed,
            options: holders,
        } => {
            let held = options.iter().filter(|o| weigh(o, &[(*item, 1)]) > 0);
            assert_eq!(&Vec::from_iter(held.map(|option| option.index())), holders);
            let given: u64 = options.iter().map(|o| weigh(o, &[(*item, 1)])).sum();
            assert!(u64::from(*needed) == bounds[*item].0 && given < bounds[*item].0);
            "shortage"
        }
        Reason::Counting {
            demands,
            supplies,
            exceptions,
            needed,
            available,
        } => {
            let excess = |o: &OptionRef| {
                (
                    o.index(),
                    weigh(o, demands).saturating_sub(weigh(o, supplies)),
                )
            };
            let excesses = Vec::from_iter(options.iter().map(excess).filter(|&(_, by)| by > 0));
            assert_eq!(&excesses, exceptions);
            let surplus: u64 = excesses.iter().map(|&(_, by)| by).sum();
            assert_eq!(*needed, sum(demands, |(low, _)| low));
            assert_eq!(*available, sum(supplies, |(_, high)| high) + surplus);
            assert!(available < needed);
            "counting"
        }
        Reason::Colouring {
            modulus,
            weights,
            total,
        } => {
            let modulus = u64::from(*modulus);
            assert!(
                options
                    .iter()
                    .all(|o| weigh(o, weights).is_multiple_of(modulus))
            );
            assert!(
                weights
                    .iter()
                    .all(|&(item, _)| bounds[item].0 == bounds[item].1)
            );
            assert!(*total != 0 && sum(weights, |(low, _)| low) % modulus == u64::from(*total));
            "colouring"
        }
        reason @ Reason::Conflict { .. } => {
            assert_eq!(reason, &Reason::MINIMAL_CONFLICT);
            for (kind, list) in facts(explanation).iter().enumerate() {
                for position in 0..list.len() {
                    let mut fewer = facts(explanation);
                    fewer[kind].remove(position);
                    assert!(possible(problem, &fewer), "{explanation:?} is not minimal");
                }
            }
            "conflict"
        }
    }
}

#[test]
fn every_explanation_holds() {
    let mut kinds = BTreeMap::new();
    for seed in 0..3000 {
        let random = &mut seeded(seed);
        let problem = small(random);
        let (forced, forbidden) = (few_options(&problem, random), few_options(&problem, random));
        let query = problem.query().force(forced.clone()).unwrap();
        let explanation = query.forbid(forbidden.clone()).unwrap().explain().unwrap();
        let whole = [Vec::from_iter(0..problem.item_count()), forced, forbidden];
        assert_eq!(
            explanation.is_none(),
            possible(&problem, &whole),
            "seed {seed}"
        );
        let Some(explanation) = explanation else {
            continue;
        };

        let cited = facts(&explanation);
        assert!((0..3).all(|kind| cited[kind].iter().all(|fact| whole[kind].contains(fact))));
        assert!(!possible(&problem, &cited), "seed {seed}");
        *kinds.entry(check(&problem, &explanation)).or_insert(0) += 1;
        let text = explanation.describe(&problem);
        assert!(text.contains(&explanation.summary(&problem)));
    }
    assert!(
        kinds.len() == 4 && kinds.values().all(|&n| n >= 10),
        "{kinds:?}"
    );
}

#[test]
fn conflicts_are_minimal_also_where_a_proof_would_do() {
    for seed in 0..1200 {
        let random = &mut seeded(seed);
        let problem = small(random);
        let mut few = || Vec::from_iter(few_options(&problem, random).iter().map(|&n| n as u32));
        let (question, control) = (Question::new(&problem, &few(), &few()), Control::default());
        if question.root.is_some() && question.explain(&control) != Ok(None) {
            let case = Case::new(&question);
            let explanation = shrink::conflict(case, 0, &control);
            assert!(!possible(&problem, &facts(&explanation)), "seed {seed}");
            assert_eq!(check(&problem, &explanation), "conflict");
        }
    }
}

#[test]
fn the_classics_get_their_classic_reasons() {
    for (problem, kind) in [
        (mutilated(8), "counting"),
        (mutilated(40), "counting"),
        (langford(13), "colouring"),
        (transversals(16), "colouring"),
    ] {
        let explanation = problem.query().explain_quickly().unwrap();
        assert_eq!(check(&problem, &explanation), kind);
    }
}

/// A ring of links that each make two neighbours agree, but for one that makes them differ.
fn twisted_ring(length: usize) -> Problem {
    let mut builder = Problem::builder();
    for joint in 0..length {
        builder.secondary(format!("joint{joint}")).unwrap();
    }
    for link in 0..length {
        let item = builder.primary(format!("link{link}")).unwrap();
        for (near, far) in [("up", "down"), ("down", "up")] {
            let option = builder
                .option([item])
                .unwrap()
                .coloured(link, near)
                .unwrap();
            let far = if link == 0 { far } else { near };
            option.coloured((link + 1) % length, far).unwrap();
        }
    }
    builder.build()
}

#[test]
fn a_long_conflict_takes_few_searches() {
    let problem = twisted_ring(5000);
    let query = problem.query().work_limit(1 << 30);
    let explanation = query.explain().unwrap().unwrap();
    assert_eq!(explanation.reason(), &Reason::MINIMAL_CONFLICT);
    assert_eq!(explanation.items().len(), 10_000);
}

#[test]
fn a_stop_leaves_a_conflict_that_says_it_may_not_be_minimal() {
    let (problem, cancel) = (twisted_ring(4), Cancel::new());
    cancel.cancel();
    let query = problem.query().cancel(&cancel);
    assert_eq!(query.explain(), Err(Stop::Cancelled));

    let case = Case::new(&Question::new(&problem, &[], &[]));
    let explanation = shrink::conflict(case, 0, &query.control());
    let (minimal, stopped) = (false, Some(Stop::Cancelled));
    assert_eq!(explanation.reason(), &Reason::Conflict { minimal, stopped });
    assert!(!possible(&problem, &facts(&explanation)));
    assert!(
        explanation
            .describe(&problem)
            .contains("may not be minimal")
    );
}

#[test]
fn under_any_tuning_a_conflict_is_impossible_and_minimal_if_it_says_so() {
    let mut seen = [0, 0];
    for seed in 0..1500 {
        let random = &mut seeded(seed);
        let problem = small(random);
        let mut few = || Vec::from_iter(few_options(&problem, random).iter().map(|&n| n as u32));
        let question = Question::new(&problem, &few(), &few());
        if question.root.is_none() || question.explain(&Control::default()) == Ok(None) {
            continue;
        }
        let control = problem.query().tuning(Tuning::random(random)).control();
        let explanation = shrink::conflict(Case::new(&question), 0, &control);
        assert!(!possible(&problem, &facts(&explanation)), "seed {seed}");
        let minimal = explanation.reason() != &GIVEN_UP;
        if minimal {
            assert_eq!(check(&problem, &explanation), "conflict");
        }
        seen[usize::from(minimal)] += 1;
    }
    assert!(seen.iter().all(|&n| n >= 10), "{seen:?}");
}

const GIVEN_UP: Reason = Reason::Conflict {
    minimal: false,
    stopped: None,
};

/// Three colours for a random graph, in which the vertices of `clique` are all joined.
fn colouring(vertices: usize, edges: usize, clique: &[usize], random: &mut Random) -> Problem {
    let mut edges =
        Vec::from_iter((0..edges).map(|_| index::sample(random, vertices, 2).into_vec()));
    for (position, &vertex) in clique.iter().enumerate() {
        edges.extend(clique[..position].iter().map(|&other| vec![other, vertex]));
    }
    let mut builder = Problem::builder();
    let mut options = vec![Vec::new(); 3 * vertices];
    for vertex in 0..vertices {
        let item = builder.primary(format!("v{vertex}")).unwrap();
        (0..3).for_each(|colour| options[3 * vertex + colour].push(item));
    }
    for (edge, ends) in edges.iter().enumerate() {
        for colour in 0..3 {
            let item = builder.secondary(format!("e{edge}.{colour}")).unwrap();
            ends.iter()
                .for_each(|end| options[3 * end + colour].push(item));
        }
    }
    for option in options {
        builder.option(option).unwrap();
    }
    builder.build()
}

/// The usual constants, without the second or two that would cover any test.
const IMPATIENT: Tuning = Tuning {
    least_shrinking: 0,
    ..Tuning::USUAL
};

#[test]
fn a_conflict_that_stays_large_is_given_up_within_its_allowance() {
    let problem = colouring(70, 175, &[], &mut seeded(1));
    let tuning = Tuning {
        shrinking_per_entry: 0,
        least_shrinking: 1 << 23,
        ..Tuning::USUAL
    };
    let control = problem.query().tuning(tuning).control();
    assert_eq!(problem.query().engine(Engine::Links).solve().found(), None);
    let explanation = shrink::conflict(Case::new(&Question::new(&problem, &[], &[])), 0, &control);
    assert_eq!(explanation.reason(), &GIVEN_UP);
    assert!(explanation.items().len() > 100 && control.work() < 1 << 25);
    let text = explanation.describe(&problem);
    assert!(text.ends_with("may not be minimal (it had stopped getting much smaller)."));
}

#[test]
fn a_small_conflict_in_a_large_problem_comes_out_minimal() {
    for seed in 0..3 {
        let random = &mut seeded(seed);
        let mut clique = index::sample(random, 600, 4).into_vec();
        clique.sort_unstable();
        let problem = colouring(600, 600, &clique, random);
        let control = problem.query().tuning(IMPATIENT).control();
        let case = Case::new(&Question::new(&problem, &[], &[]));
        let explanation = shrink::conflict(case, 1 << 22, &control);
        assert_eq!(explanation.reason(), &Reason::MINIMAL_CONFLICT);
        assert_eq!(explanation.items()[..4], clique);
        assert_eq!(explanation.items().len(), 4 + 6 * 3);
    }
}

#[test]
fn a_shortage_of_hours_is_told_in_hours() {
    for (unit, needed, available) in [
        (1, 182, 180),
        (60, 10_920, 10_800),
        (1_000_003, 182_000_546, 180_000_540),
    ] {
        let shifts = [
            ("early", 7 * unit),
            ("late", 8 * unit),
            ("night", 11 * unit),
        ];
        let mut builder = Problem::builder();
        for person in 0..5 {
            builder
                .bounded(format!("hours{person}"), 0..=36 * unit)
                .unwrap();
        }
        for (day, (shift, hours)) in itertools::iproduct!(0..7, shifts) {
            let item = builder.primary(format!("{shift}{day}")).unwrap();
            for person in 0..5 {
                let option = builder.option([item]).unwrap();
                option.weighted(person, hours).unwrap();
            }
        }
        let problem = builder.build();
        let explanation = problem.query().explain().unwrap().unwrap();
        assert_eq!(check(&problem, &explanation), "counting");
        let summary = explanation.summary(&problem);
        assert!(
            summary.contains(&format!("need {needed}, but `hours0`")),
            "{summary}"
        );
        assert!(
            summary.ends_with(&format!("can give only {available}")),
            "{summary}"
        );
    }
}

#[test]
fn a_forgotten_bound_is_named() {
    let problem: Problem = "a\n3|a\n4|a".parse().unwrap();
    let summary = problem
        .query()
        .explain()
        .unwrap()
        .unwrap()
        .summary(&problem);
    assert!(
        summary.ends_with("its least weight is 3, and its upper bound 1"),
        "{summary}"
    );
}
