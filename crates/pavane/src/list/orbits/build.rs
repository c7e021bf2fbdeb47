//! Choosing the item and the orbits at each fork.

use super::{Case, Fork, UNRANKED};
use crate::list::Orbits;
use crate::matrix::{
    Decision, Lists, Matrix, Piece, Residual, binding_items, kept_items, renumbered,
};
use crate::run::{Meter, Stop};
use crate::symmetry::Group;

/// Once a solution has this many images, listing them is most of the work, and more symmetry
/// would not help. It also bounds the depth of forks.
const ENOUGH_IMAGES: usize = 64;
/// The most options that all the images of one solution may have together.
const LARGEST_REPLAY: usize = 1 << 20;
/// The most numbers in all maps and pieces together.
const LARGEST_TABLES: usize = 1 << 22;

impl Orbits {
    /// Looks for symmetry until the meter reads about `until`. `None` if it finds none of use.
    pub fn find(root: &Residual, until: u64, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let last = root.options.iter().chain(&root.taken).max();
        let mut builder = Builder {
            options: last.map_or(0, |&last| last as usize + 1),
            longest: root.taken.len() + longest_solution(&root.matrix),
            room: LARGEST_TABLES,
            path: Vec::new(),
            pieces: Vec::new(),
            until,
            meter,
        };
        let fork = builder.fork(root, 1)?;
        Ok(fork.map(|fork| Self {
            pieces: builder.pieces,
            fork,
        }))
    }
}

struct Builder<'a, 'b> {
    /// The length of a map, and the most options in a solution.
    options: usize,
    longest: usize,
    /// What is left of [`LARGEST_TABLES`].
    room: usize,
    path: Vec<Decision>,
    pieces: Vec<Piece>,
    until: u64,
    meter: &'a mut Meter<'b>,
}

impl Builder<'_, '_> {
    /// Adds the pieces for the residual at the end of the path, whose solutions each have up to
    /// `images` images already.
    fn fork(&mut self, residual: &Residual, images: usize) -> Result<Option<Fork>, Stop> {
        let budget = self.until.saturating_sub(self.meter.spent());
        if budget == 0 || images >= ENOUGH_IMAGES || !self.spend(self.options) {
            self.pieces.push(Piece(self.path.clone()));
            return Ok(None);
        }
        let before = self.meter.spent();
        let group = Group::of(&without_idle_items(&residual.matrix), budget, self.meter)?;
        let orbits = orbits_of_best_item(&residual.matrix, &group);
        // One orbit divides the whole search by its size, which earns another look.
        if let [
            Orbit {
                contested: false, ..
            },
        ] = orbits[..]
        {
            self.until = self.until.max(2 * self.meter.spent() - before);
        }
        let (start, mut forbidden) = (self.path.len(), Vec::new());
        let mut fork = Fork {
            ranks: vec![UNRANKED; self.options],
            cases: Vec::new(),
        };
        for Orbit {
            members,
            first,
            contested,
        } in orbits
        {
            let (leader, images) = (members[0], images.saturating_mul(first));
            let size = members.len().saturating_mul(self.options);
            let size = size.saturating_add(self.path.len());
            if images.saturating_mul(self.longest) > LARGEST_REPLAY || !self.spend(size) {
                break;
            }
            let original = |option: u32| residual.options[option as usize];
            for (rank, &member) in (forbidden.len() as u32..).zip(&members) {
                fork.ranks[original(member) as usize] = rank;
            }
            self.path.push(Decision::Take(original(leader)));
            let narrowed = residual
                .narrow(&[leader], &forbidden)
                .expect("any one option can be taken");
            self.meter
                .charge(4 * residual.matrix.entries().len() + size)?;
            let below = self.fork(&narrowed, images)?;
            self.path.pop();

            self.path.extend(
                members
                    .iter()
                    .map(|&member| Decision::Forbid(original(member))),
            );
            forbidden.extend(&members);
            let mut maps = self.transversal(residual, &group, leader);
            let (leader, end) = (original(leader), forbidden.len() as u32);
            let wanted = fork.ranks[leader as usize] + first as u32;
            maps.retain(|map| fork.ranks[map[leader as usize] as usize] < wanted);
            fork.cases.push(Case {
                leader,
                end,
                contested,
                maps,
                below,
            });
        }
        self.pieces.push(Piece(self.path.clone()));
        self.path.truncate(start);
        Ok((!fork.cases.is_empty()).then_some(fork))
    }

    fn spend(&mut self, numbers: usize) -> bool {
        self.room
            .checked_sub(numbers)
            .map(|left| self.room = left)
            .is_some()
    }

    /// A symmetry that takes `leader` to each other member of its orbit, in original numbers.
    fn transversal(&self, residual: &Residual, group: &Group, leader: u32) -> Vec<Vec<u32>> {
        let original = |option: u32| residual.options[option as usize];
        let identity: Vec<u32> = (0..self.options as u32).collect();
        let mut reached = vec![false; residual.options.len()];
        reached[leader as usize] = true;
        let (mut members, mut maps) = (vec![leader], vec![identity.clone()]);
        let mut done = 0;
        while let Some(&member) = members.get(done) {
            for moves in &group.moves {
                let Some(&(_, image)) = moves.iter().find(|&&(from, _)| from == member) else {
                    continue;
                };
                if !std::mem::replace(&mut reached[image as usize], true) {
                    let mut step = identity.clone();
                    for &(from, to) in moves.iter() {
                        step[original(from) as usize] = original(to);
                    }
                    maps.push(
                        maps[done]
                            .iter()
                            .map(|&option| step[option as usize])
                            .collect(),
                    );
                    members.push(image);
                }
            }
            done += 1;
        }
        maps.split_off(1)
    }
}

/// The same options without the secondary items that rule nothing out. Decisions leave many of those,
/// and swapping them would use up the search for symmetry.
fn without_idle_items(matrix: &Matrix) -> Matrix {
    let binding = binding_items(matrix).into_iter().zip(matrix.roles());
    let kept = Vec::from_iter(binding.map(|(binds, role)| binds || role.is_primary()));
    let (mut smaller, numbers) = kept_items(matrix, &kept);
    matrix
        .options()
        .for_each(|entries| smaller.push_option(renumbered(entries, &numbers)));
    smaller
}

struct Orbit {
    /// The options of the chosen item come first.
    members: Vec<u32>,
    /// How many members can be the first that a solution holds.
    first: usize,
    contested: bool,
}

/// The orbits worth a case, largest first, of the item whose options are in the fewest. There are
/// none if that would branch more widely than a search without symmetry.
fn orbits_of_best_item(matrix: &Matrix, group: &Group) -> Vec<Orbit> {
    let orbit = |option: u32| group.orbits[option as usize];
    let members = Lists::grouped(matrix.option_count(), group.orbits.iter().copied().zip(0..));
    let holders = matrix.holders();
    let needy = || {
        let items = holders.iter().zip(matrix.roles());
        items.filter(|(_, role)| role.bounds().0 > 0)
    };
    let distinct_orbits = |options: &[u32]| {
        let mut orbits: Vec<u32> = options.iter().map(|&option| orbit(option)).collect();
        orbits.sort_unstable_by_key(|&orbit| (std::cmp::Reverse(members.get(orbit).len()), orbit));
        orbits.dedup();
        orbits
    };
    let moves = |orbit: u32| members.get(orbit).len() > 1;
    let best = needy()
        .filter(|(options, _)| options.iter().any(|&option| moves(orbit(option))))
        .map(|(options, role)| (distinct_orbits(options), options, role))
        .min_by_key(|(orbits, options, _)| (orbits.len(), options.len()));
    let Some((orbits, options, role)) =
        best.filter(|(orbits, ..)| needy().all(|(other, _)| other.len() >= orbits.len()))
    else {
        return Vec::new();
    };
    let case = |&number: &u32| {
        let (mut members, others): (Vec<u32>, Vec<u32>) = members
            .get(number)
            .iter()
            .partition(|member| options.binary_search(member).is_ok());
        // The last orbit is all that the item has left, so a solution holds one of the item's own.
        let last = orbits.last() == Some(&number);
        let first = members.len() + if last { 0 } else { others.len() };
        members.extend(others);
        Orbit {
            members,
            first,
            contested: !last || role.bounds().1 > 1,
        }
    };
    orbits
        .iter()
        .filter(|&&number| moves(number))
        .map(case)
        .filter(|orbit| orbit.first > 1)
        .collect()
}

fn longest_solution(matrix: &Matrix) -> usize {
    let primary = matrix.roles().iter().filter(|role| role.is_primary());
    let uses: u64 = primary.map(|role| u64::from(role.bounds().1)).sum();
    uses.min(matrix.option_count() as u64) as usize
}
