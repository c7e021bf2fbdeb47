//! Samples by a search that branches on one option of each orbit.
//!
//! A sample goes down a branch with a chance that follows its count. It is then turned by a symmetry
//! that takes the branch's option to a random one of its orbit. So all samples share the few
//! subproblems that a count has to look at, and the nodes are kept for the next.

use hashbrown::HashMap;
use num_bigint::BigUint;
use rand::RngCore;
use rand_chacha::ChaCha8Rng;

use super::ordered::Ordered;
use crate::count::Counter;
use crate::count::chance::below;
use crate::matrix::{Indexed, Matrix, Residual, Role, State};
use crate::plan::count::product::{Counted, count};
use crate::run::{Method, Reservation, Stop};
use crate::symmetry::Group;

/// For each unit of a node's size: what it holds, and the most ticks that its group may take.
const BYTES_PER_SIZE: usize = 32;
const SYMMETRY_TICKS_PER_SIZE: u64 = 4000;
const MOST_SYMMETRY_TICKS: u64 = 1 << 27;

/// The nodes are forgotten when they hold the memory divided by this.
const MEMORY_PARTS: usize = 8;

pub(super) struct Symmetric {
    matrix: Matrix,
    counted: Counted,
    /// The root is the first.
    nodes: Vec<Node>,
    bytes: usize,
    reservation: Reservation,
}

struct Node {
    /// In its parent's numbers: the options that lead here, and each of those that are left.
    taken: Vec<u32>,
    options: Vec<u32>,
    kind: Kind,
}

enum Kind {
    Leaf(Ordered),
    Fork(Fork),
}

struct Fork {
    matrix: Matrix,
    branches: Vec<Branch>,
    /// Generators of the group: the options that each moves, ascending, with their images.
    moves: Vec<Vec<(u32, u32)>>,
    /// For each option in the orbit of a branch's, an option nearer to that, and the generator that
    /// leads from there.
    paths: HashMap<u32, (u32, usize)>,
}

struct Branch {
    /// The options that it stands for, of which it takes the first. With none, it forbids the option
    /// of the branch before.
    orbit: Vec<u32>,
    counted: Counted,
    node: Option<usize>,
}

impl Symmetric {
    /// For the matrix of a residual that has a solution.
    pub fn new(matrix: Matrix, counted: Counted) -> Self {
        Self {
            matrix,
            counted,
            nodes: Vec::new(),
            bytes: 0,
            reservation: Reservation::default(),
        }
    }

    pub fn sample(
        &mut self,
        random: &mut ChaCha8Rng,
        counter: &mut Counter,
    ) -> Result<Vec<u32>, Stop> {
        let memory = counter.context.control.memory.clone();
        if self.bytes > (memory.limit() / MEMORY_PARTS).min(self.reservation.room(&memory)) {
            (self.nodes, self.bytes) = (Vec::new(), 0);
        }
        if self.nodes.is_empty() {
            self.grow(
                Residual::whole(self.matrix.clone()),
                self.counted.clone(),
                counter,
            )?;
        }
        // The nodes on the way down, each with the option that the sample is to have there.
        let (mut at, mut way) = (0, Vec::new());
        let mut sample = loop {
            let next = self.nodes.len();
            let fork = match &mut self.nodes[at].kind {
                Kind::Leaf(leaf) => break leaf.sample(u64::MAX, random, counter)?,
                Kind::Fork(fork) => fork,
            };
            let (chosen, option) = fork.choose(random);
            way.push((at, option));
            at = *fork.branches[chosen].node.get_or_insert(next);
            if at == next {
                let residual = fork.residual(chosen).expect("the branch has solutions");
                let counted = fork.branches[chosen].counted.clone();
                self.grow(residual, counted, counter)?;
            }
        };
        self.reservation.set(&memory, self.bytes);
        let mut meter = counter.context.control.meter(Method::Unranking);
        loop {
            let Node { taken, options, .. } = &self.nodes[at];
            sample
                .iter_mut()
                .for_each(|option| *option = options[*option as usize]);
            sample.extend(taken);
            let Some((parent, option)) = way.pop() else {
                return Ok(sample);
            };
            if let (Kind::Fork(fork), Some(option)) = (&self.nodes[parent].kind, option) {
                meter.charge(fork.turn(&mut sample, option))?;
            }
            at = parent;
        }
    }

    fn grow(
        &mut self,
        residual: Residual,
        counted: Counted,
        counter: &mut Counter,
    ) -> Result<(), Stop> {
        let control = counter.context.control.clone();
        let state = State::after(&Indexed::new(residual.matrix.clone()), &[]);
        let rest = state.expect("it has solutions").residual();
        let (taken, size) = (residual.complete(&rest.taken), rest.matrix.size());
        let options = rest
            .options
            .iter()
            .map(|&own| residual.options[own as usize])
            .collect();
        let kind = if counted.total <= control.tuning().counting.most_solutions_of_leaf.into() {
            self.bytes +=
                8 * rest.matrix.item_count() * usize::try_from(&counted.total).unwrap_or(0);
            Kind::Leaf(Ordered::new(rest.matrix, counted))
        } else {
            let ticks = (SYMMETRY_TICKS_PER_SIZE * size as u64).min(MOST_SYMMETRY_TICKS);
            let group = Group::of(&rest.matrix, ticks, &mut control.meter(Method::Symmetry))?;
            self.bytes += 8 * group.moves.iter().map(Vec::len).sum::<usize>();
            Kind::Fork(Fork::new(rest.matrix, group, &counted, counter)?)
        };
        self.bytes += BYTES_PER_SIZE * size + size_of::<Node>();
        self.nodes.push(Node {
            taken,
            options,
            kind,
        });
        Ok(())
    }
}

impl Fork {
    /// Branches on the item that needs an exact number of options, and has the fewest orbits. Each
    /// solution is then in that number of branches. Without such an item, it decides one option.
    fn new(
        matrix: Matrix,
        group: Group,
        counted: &Counted,
        counter: &mut Counter,
    ) -> Result<Self, Stop> {
        let orbit = |option: &u32| group.orbits[*option as usize];
        let holders = matrix.holders();
        let exact = |(role, holders): (&Role, &[u32])| {
            let ((low, high), mut holders) = (role.bounds(), holders.to_vec());
            holders.sort_by_key(orbit);
            let orbits = holders.chunk_by(|a, b| orbit(a) == orbit(b));
            (low == high).then(|| (Vec::from_iter(orbits.map(<[u32]>::to_vec)), low))
        };
        let items = matrix.roles().iter().zip(holders.iter());
        let unweighted = items.zip(matrix.heaviest()).filter(|&(_, most)| most == 1);
        let items = unweighted.filter_map(|(item, _)| exact(item));
        let fewest = items.min_by_key(|(orbits, need)| orbits.len() as u64 * u64::from(*need));
        let (orbits, need) = fewest.unwrap_or_else(|| (vec![vec![0], Vec::new()], 1));
        let mut fork = Self {
            matrix,
            branches: Vec::new(),
            moves: group.moves,
            paths: HashMap::new(),
        };
        fork.moves
            .iter_mut()
            .for_each(|moved| moved.sort_unstable());
        // The last branch has what the others leave.
        let (mut left, last) = (&counted.total * need, orbits.len() - 1);
        for (index, orbit) in orbits.into_iter().enumerate() {
            let weight = orbit.len().max(1);
            if weight > 1 {
                let ticks = fork.find_paths(orbit[0]);
                counter
                    .context
                    .control
                    .meter(Method::Symmetry)
                    .charge(ticks)?;
            }
            let counted = Counted {
                total: &left / weight,
                ..*counted
            };
            fork.branches.push(Branch {
                orbit,
                counted,
                node: None,
            });
            if index < last && left != BigUint::ZERO {
                let residual = fork.residual(index).expect("any one option can be taken");
                fork.branches[index].counted = count(&residual.matrix, counter)?;
                left -= &fork.branches[index].counted.total * weight;
            }
        }
        Ok(fork)
    }

    fn residual(&self, branch: usize) -> Option<Residual> {
        match self.branches[branch].orbit.first() {
            Some(&option) => Residual::new(&self.matrix, &[option], &[]),
            None => Residual::new(&self.matrix, &[], &self.branches[branch - 1].orbit),
        }
    }

    /// Returns the ticks that it took.
    fn find_paths(&mut self, start: u32) -> usize {
        let (mut reached, mut next) = (vec![start], 0);
        while let Some(&option) = reached.get(next) {
            for (generator, moved) in self.moves.iter().enumerate() {
                let image = image(moved, option);
                if image != start && self.paths.try_insert(image, (option, generator)).is_ok() {
                    reached.push(image);
                }
            }
            next += 1;
        }
        reached.len().saturating_mul(20 * self.moves.len())
    }

    /// A branch, and one of the options that it stands for.
    fn choose(&self, random: &mut impl RngCore) -> (usize, Option<u32>) {
        let weight = |branch: &Branch| &branch.counted.total * branch.orbit.len().max(1);
        let mut rank = below(&self.branches.iter().map(weight).sum(), random);
        for (index, branch) in self.branches.iter().enumerate() {
            if rank < weight(branch) {
                let place = usize::try_from(rank / &branch.counted.total).unwrap_or(0);
                return (index, branch.orbit.get(place).copied());
            }
            rank -= weight(branch);
        }
        unreachable!("the rank is below the sum")
    }

    /// Applies a symmetry that takes a branch's option to this one. Returns the ticks that it took.
    fn turn(&self, sample: &mut [u32], option: u32) -> usize {
        let steps = std::iter::successors(self.paths.get(&option), |step| self.paths.get(&step.0));
        let steps = Vec::from_iter(steps);
        for &&(_, generator) in steps.iter().rev() {
            for option in sample.iter_mut() {
                *option = image(&self.moves[generator], *option);
            }
        }
        steps
            .len()
            .saturating_mul(10 * sample.len())
            .saturating_add(200)
    }
}

fn image(moved: &[(u32, u32)], option: u32) -> u32 {
    let place = moved.binary_search_by_key(&option, |pair| pair.0);
    place.map_or(option, |place| moved[place].1)
}
