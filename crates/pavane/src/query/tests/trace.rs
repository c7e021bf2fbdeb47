//! A trace, played on plain sets that share nothing with the engine.

use std::collections::{BTreeMap, BTreeSet};

use crate::testing::hard::few_options;
use crate::testing::{brute_force_under, queens, random_problem, seeded};
use crate::{Action, Engine, Problem, Stats, Trace};

#[derive(Clone, Debug, PartialEq)]
struct Lists {
    options: BTreeMap<usize, BTreeSet<usize>>,
    open: BTreeSet<usize>,
    chosen: Vec<usize>,
    colours: BTreeMap<usize, String>,
}

fn neighbours(set: &BTreeSet<usize>, of: usize) -> (Option<usize>, Option<usize>) {
    let (before, after) = (set.range(..of).last(), set.range(of + 1..).next());
    (before.copied(), after.copied())
}

impl Lists {
    fn new(problem: &Problem, trace: &Trace, forced: &[usize]) -> Self {
        let holders = |item: usize| {
            let holds = |&option: &usize| {
                let mut entries = problem.option(option).unwrap().entries();
                entries.any(|(own, _)| own.index() == item)
            };
            (
                item,
                trace.options().iter().copied().filter(holds).collect(),
            )
        };
        let items = trace.items().iter().copied();
        let is_primary = |&item: &usize| problem.item(item).unwrap().is_primary();
        Self {
            options: items.clone().map(holders).collect(),
            open: items.filter(is_primary).collect(),
            chosen: Vec::from_iter(BTreeSet::from_iter(forced.iter().copied())),
            colours: BTreeMap::new(),
        }
    }

    fn play(&mut self, problem: &Problem, action: &Action) {
        match *action {
            Action::Choose { item, size } => {
                assert!(self.open.contains(&item));
                assert_eq!(self.options[&item].len(), size);
            }
            Action::Cover { item, left, right } | Action::Uncover { item, left, right } => {
                if !problem.item(item).unwrap().is_primary() {
                    return assert_eq!((left, right), (Some(item), Some(item)));
                }
                assert!(match action {
                    Action::Cover { .. } => self.open.remove(&item),
                    _ => self.open.insert(item),
                });
                assert_eq!((left, right), neighbours(&self.open, item));
            }
            Action::Unlink {
                option,
                item,
                above,
                below,
                size,
            }
            | Action::Relink {
                option,
                item,
                above,
                below,
                size,
            } => {
                let list = self.options.get_mut(&item).unwrap();
                assert!(match action {
                    Action::Unlink { .. } => list.remove(&option),
                    _ => list.insert(option),
                });
                assert_eq!(
                    ((above, below), size),
                    (neighbours(list, option), list.len())
                );
            }
            Action::Hide { option, item } | Action::Unhide { option, item } => {
                assert!(self.options[&item].contains(&option));
            }
            Action::Try { option } => self.chosen.push(option),
            Action::Undo { option } => assert_eq!(self.chosen.pop(), Some(option)),
            Action::Purify { item, ref colour } => {
                let option = problem.option(*self.chosen.last().unwrap()).unwrap();
                let mut entries = option.entries().map(|(own, colour)| (own.index(), colour));
                assert!(entries.any(|entry| entry == (item, Some(colour))));
                assert_eq!(self.colours.insert(item, colour.clone()), None);
            }
            Action::Unpurify { item, ref colour } => {
                assert_eq!(self.colours.remove(&item).as_ref(), Some(colour));
            }
            Action::Solution { ref options } => {
                assert!(self.open.is_empty());
                assert_eq!(BTreeSet::from_iter(options), self.chosen.iter().collect());
            }
            Action::DeadEnd { item } | Action::Skip { item } => {
                assert!(self.options.contains_key(&item));
            }
            Action::Exclude { option } | Action::Restore { option } => {
                // A node whose colour has been agreed stays linked.
                let mut lists = self.options.iter();
                assert!(
                    lists
                        .all(|(item, list)| self.colours.contains_key(item)
                            || !list.contains(&option))
                );
            }
        }
    }
}

#[test]
fn a_trace_finds_every_solution_and_puts_every_link_back() {
    let (random, mut kinds) = (&mut seeded(1), std::collections::HashSet::new());
    for _ in 0..1500 {
        let problem = random_problem(random);
        let (forced, forbidden) = (few_options(&problem, random), few_options(&problem, random));
        let query = problem.query().force(forced.clone()).unwrap();
        let query = query.forbid(forbidden.clone()).unwrap();
        let traced = Stats::new();
        let trace = query.clone().stats(&traced).trace();
        let start = Lists::new(&problem, &trace, &forced);
        let (mut lists, mut solutions, mut profile) = (start.clone(), Vec::new(), Vec::new());
        for step in trace {
            kinds.insert(std::mem::discriminant(&step.action));
            lists.play(&problem, &step.action);
            match step.action {
                Action::Solution { options } => solutions.push(options),
                Action::Try { .. } => {
                    profile.resize(profile.len().max(lists.chosen.len()), 0);
                    profile[lists.chosen.len() - 1] += 1;
                }
                _ => {}
            }
        }
        assert_eq!(lists, start);

        let stats = Stats::new();
        let listing = query.engine(Engine::Links).stats(&stats).solutions();
        let listed = listing.map(|solution| solution.unwrap().options().to_vec());
        assert_eq!(solutions, Vec::from_iter(listed));
        assert_eq!(profile, stats.profile());
        assert_eq!(profile, traced.profile());
        solutions.sort();
        assert_eq!(solutions, brute_force_under(&problem, &forced, &forbidden));
    }
    assert_eq!(kinds.len(), 16, "some kind of step never came up");
}

#[test]
fn without_bounds_a_level_is_the_number_of_options_chosen() {
    let mut chosen = 0;
    for step in queens(6).query().trace() {
        chosen -= usize::from(matches!(step.action, Action::Undo { .. }));
        if matches!(
            step.action,
            Action::Choose { .. }
                | Action::Try { .. }
                | Action::Undo { .. }
                | Action::Solution { .. }
        ) {
            assert_eq!(step.level, chosen);
        }
        chosen += usize::from(matches!(step.action, Action::Try { .. }));
    }
}

#[test]
fn the_last_level_of_a_profile_has_the_solutions_on_any_number_of_threads() {
    for threads in [1, 3] {
        let (problem, stats) = (queens(10), Stats::new());
        let query = problem.query().engine(Engine::Links).threads(threads);
        assert_eq!(query.stats(&stats).job().count().unwrap(), 724u32.into());
        assert_eq!(stats.profile()[9..], [724]);
    }
}
