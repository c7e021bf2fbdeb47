//! Counting the packings that one symmetry leaves unchanged.
//!
//! Such a packing is made of whole orbits of positions, so this is exact cover again, with an
//! option for each orbit that does not overlap itself. But an orbit may use several copies of a
//! piece, and an option holds an item only once. So the orbits are sorted into *tallies* by how
//! many copies of which kind they use, and each way to share a count among tallies is counted apart.

use std::collections::{BTreeMap, BTreeSet};

use pavane::{BigUint, BuildError, Problem, Query, Stop};

use super::Model;
use super::classes::Symmetry;
use super::piece::Count;

/// A kind, standing for all that the symmetry turns it into, and how many copies of each of
/// those an orbit uses.
type Tally = (usize, u32);

struct Orbit {
    cells: Vec<usize>,
    tally: Option<Tally>,
    is_forced: bool,
}

pub(super) fn unchanged(
    model: &Model,
    symmetry: &Symmetry,
    query: &Query,
) -> Result<BigUint, Stop> {
    let Some(orbits) = orbits(model, symmetry, query) else {
        return Ok(BigUint::ZERO);
    };
    let mut supplies: BTreeMap<Tally, u32> = BTreeMap::new();
    for tally in orbits.iter().filter_map(|orbit| orbit.tally) {
        *supplies.entry(tally).or_default() += 1;
    }
    let counted = (0..model.kinds.len())
        .filter(|&kind| model.kinds[kind].item.is_some() && cycle(&symmetry.kinds, kind).0 == kind);
    let shares_of = |kind: usize| {
        let own = supplies.range((kind, 0)..(kind + 1, 0));
        let most = model.cells.len() as u32 / model.kinds[kind].size as u32;
        let (low, high) = model.kinds[kind].count;
        shares(
            &Vec::from_iter(own.map(|(&tally, &n)| (tally, n))),
            (low, high.min(most)),
        )
    };
    let choices = Vec::from_iter(counted.map(shares_of));
    if choices.iter().any(Vec::is_empty) {
        return Ok(BigUint::ZERO);
    }

    let forced = || (0..orbits.len()).filter(|&orbit| orbits[orbit].is_forced);
    let (mut total, mut odometer) = (BigUint::ZERO, vec![0; choices.len()]);
    loop {
        let bounds = choices
            .iter()
            .zip(&odometer)
            .flat_map(|(shares, &chosen)| &shares[chosen]);
        let problem = problem(model, &orbits, bounds).expect("it is smaller than the model");
        let query = query
            .about(&problem)
            .force(forced())
            .expect("each orbit is an option");
        total += query.count().map_err(|stopped| stopped.reason)?;

        let turns = |&place: &usize| odometer[place] + 1 < choices[place].len();
        let Some(place) = (0..choices.len()).find(turns) else {
            return Ok(total);
        };
        odometer[..place].fill(0);
        odometer[place] += 1;
    }
}

/// The least member and the length of the cycle of a permutation that holds `start`.
fn cycle(images: &[usize], start: usize) -> (usize, u32) {
    let members = std::iter::successors(Some(start), |&n| Some(images[n]).filter(|&n| n != start));
    members.fold((start, 0), |(least, length), member| {
        (least.min(member), length + 1)
    })
}

/// The orbits that a packing can hold; `None` if a forced one is not among them.
fn orbits(model: &Model, symmetry: &Symmetry, query: &Query) -> Option<Vec<Orbit>> {
    let forced = BTreeSet::from_iter(query.forced());
    let mut seen = vec![false; symmetry.options.len()];
    query.forbidden().for_each(|option| seen[option] = true);
    let mut orbits = Vec::new();
    for first in 0..seen.len() {
        let (mut cells, mut option, mut length) = (Vec::new(), first, 0);
        while !std::mem::replace(&mut seen[option], true) {
            cells.extend(model.cells_of(option));
            (option, length) = (symmetry.options[option] as usize, length + 1);
        }
        cells.sort_unstable();
        let (is_forced, overlaps) = (
            forced.contains(&first),
            cells.windows(2).any(|w| w[0] == w[1]),
        );
        if overlaps && is_forced {
            return None;
        } else if !overlaps && length > 0 {
            let (kind, kinds) = cycle(&symmetry.kinds, model.kind_of[first] as usize);
            orbits.push(Orbit {
                cells,
                tally: model.kinds[kind].item.map(|_| (kind, length / kinds)),
                is_forced,
            });
        }
    }
    Some(orbits)
}

/// Disjoint ways to bound some tallies, each with so many orbits to offer, which between them
/// allow just what makes up `count` copies.
fn shares(tallies: &[(Tally, u32)], (low, high): Count) -> Vec<Vec<(Tally, Count)>> {
    match *tallies {
        [] => Vec::from_iter((low == 0).then(Vec::new)),
        [(tally, _)] => {
            let (least, most) = (low.div_ceil(tally.1), high / tally.1);
            Vec::from_iter((least <= most).then(|| vec![(tally, (least, most))]))
        }
        [(tally, supply), ref others @ ..] => {
            let mut all = Vec::new();
            for orbits in 0..=supply.min(high / tally.1) {
                let copies = orbits * tally.1;
                for mut share in shares(others, (low.saturating_sub(copies), high - copies)) {
                    share.push((tally, (orbits, orbits)));
                    all.push(share);
                }
            }
            all
        }
    }
}

fn problem<'a>(
    model: &Model,
    orbits: &[Orbit],
    bounds: impl Iterator<Item = &'a (Tally, Count)>,
) -> Result<Problem, BuildError> {
    let (mut builder, mut items) = (Problem::builder(), BTreeMap::new());
    for cell in 0..model.cells.len() {
        builder.primary(cell.to_string())?;
    }
    for &(tally, (low, high)) in bounds {
        items.insert(tally, builder.bounded(format!("{tally:?}"), low..=high)?);
    }
    for orbit in orbits {
        builder.option(
            orbit
                .cells
                .iter()
                .chain(orbit.tally.map(|tally| &items[&tally])),
        )?;
    }
    Ok(builder.build())
}
