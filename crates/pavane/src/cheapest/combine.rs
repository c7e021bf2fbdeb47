//! The cheapest ways to pick one solution of each independent component.
//!
//! A combination is described by the components in which it departs from the cheapest solution. With the
//! components in order of what a first departure costs, each combination has at most three successors,
//! none cheaper than itself, and every combination is the successor of just one. So the work for
//! each does not depend on the number of components, apart from writing it out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::best::Priced;

/// A combination, by its last departure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Departure {
    /// What the whole combination costs beyond the cheapest.
    extra: i128,
    component: usize,
    /// Which of that component's solutions it has, from 1.
    rank: usize,
    /// The combination that has the other departures.
    earlier: Option<usize>,
}

/// Up to `wanted` unions of one solution from each list, cheapest first, as are the lists.
pub(crate) fn cheapest_unions(mut lists: Vec<Vec<Priced>>, wanted: usize) -> Vec<Vec<u32>> {
    if lists.iter().any(Vec::is_empty) {
        return Vec::new();
    }
    let extra = |list: &[Priced], rank: usize| Some(list.get(rank)?.0 - list[0].0);
    lists.sort_by_cached_key(|list| extra(list, 1).unwrap_or(i128::MAX));
    let mut chosen: Vec<Departure> = Vec::new();
    let depart = |component: usize, rank: usize, earlier: Option<usize>, chosen: &[Departure]| {
        let extra = extra(lists.get(component)?, rank)? + earlier.map_or(0, |at| chosen[at].extra);
        Some(Reverse(Departure {
            extra,
            component,
            rank,
            earlier,
        }))
    };
    let mut waiting = BinaryHeap::from_iter(depart(0, 1, None, &chosen));
    while chosen.len() + 1 < wanted
        && let Some(Reverse(next)) = waiting.pop()
    {
        chosen.push(next);
        waiting.extend(depart(next.component, next.rank + 1, next.earlier, &chosen));
        waiting.extend(depart(
            next.component + 1,
            1,
            Some(chosen.len() - 1),
            &chosen,
        ));
        if next.rank == 1 {
            waiting.extend(depart(next.component + 1, 1, next.earlier, &chosen));
        }
    }

    let write_out = |last: Option<&Departure>| {
        let mut ranks = vec![0; lists.len()];
        for departure in std::iter::successors(last, |departure| Some(&chosen[departure.earlier?]))
        {
            ranks[departure.component] = departure.rank;
        }
        lists
            .iter()
            .zip(ranks)
            .flat_map(|(list, rank)| &list[rank].1)
            .copied()
            .collect()
    };
    std::iter::once(None)
        .chain(chosen.iter().map(Some))
        .map(write_out)
        .collect()
}
