//! A tree decomposition, in the form of an elimination tree: any variables that a rule ties
//! together lie on one path from the root. So once a variable and its ancestors are decided, the
//! subtrees below it are independent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use crate::matrix::{DisjointSets, Lists};
use crate::run::{Meter, OutOfTicks};

/// While the order is chosen, a tie of more variables is a star rather than a clique. The bags
/// then bound nothing.
const LARGEST_CLIQUE: usize = 24;

/// A variable with more neighbours is beyond the help of a good order.
const MOST_NEIGHBOURS: usize = 64;

const TICKS_PER_LOOKUP: usize = 5;

pub(super) struct EliminationTree {
    /// The variables, each one straight after its descendants.
    pub order: Vec<u32>,
    /// For each variable, how many descendants it has.
    pub descendants: Vec<u32>,
    pub bags: Bags,
}

/// A variable's bag is itself and the ancestors that its subtree is tied to.
#[derive(Clone, Copy, Default)]
pub(super) struct Bags {
    /// How many variables the largest has.
    pub largest: usize,
    /// The ways to decide each, in all. A search has about this many branches at most.
    pub branches: f64,
    /// How many variables lie below one, on average. A key has bits for each.
    pub mean_descendants: f64,
}

impl EliminationTree {
    /// For variables with so many values each, and the sets of them that are tied.
    pub fn new(values: &[u32], ties: &Lists<u32>, meter: &mut Meter) -> Result<Self, OutOfTicks> {
        let count = values.len();
        let (mut order, mut bags) =
            Neighbours::new(count, ties, meter)?.eliminate(values, meter)?;
        if order.len() > count {
            bags.branches = f64::INFINITY;
        }
        order.retain(|&variable| (variable as usize) < count);
        meter.spend(10 * (count + ties.values().len()))?;

        // Each variable adopts the trees so far that it is tied to.
        let pairs = ties
            .iter()
            .zip(0..)
            .flat_map(|(tied, tie)| tied.iter().map(move |&variable| (variable, tie)));
        let ties_of = Lists::grouped(count, pairs);
        let (mut trees, mut roots) = (DisjointSets::new(count), Vec::from_iter(0..count as u32));
        let (mut latest, mut parents) = (vec![None; ties.len()], vec![None; count]);
        let mut descendants = vec![0; count];
        for &variable in &order {
            for &tie in ties_of.get(variable) {
                let Some(other) = latest[tie as usize].replace(variable) else {
                    continue;
                };
                let root = roots[trees.least(other) as usize];
                if root != variable {
                    parents[root as usize] = Some(variable);
                    descendants[variable as usize] += descendants[root as usize] + 1;
                    trees.join(root, variable);
                    roots[trees.least(variable) as usize] = variable;
                }
            }
        }

        let pairs: f64 = descendants.iter().copied().map(f64::from).sum();
        bags.mean_descendants = pairs / count.max(1) as f64;

        // From the roots down, each subtree takes the last places that its parent has left.
        let (mut ends, mut end_of_roots) = (vec![0; count], count as u32);
        let mut postorder = vec![0; count];
        for &variable in order.iter().rev() {
            let parent = parents[variable as usize];
            let end = parent.map_or(&mut end_of_roots, |parent| &mut ends[parent as usize]);
            let place = *end - 1;
            *end = place - descendants[variable as usize];
            (postorder[place as usize], ends[variable as usize]) = (variable, place);
        }
        Ok(Self {
            order: postorder,
            descendants,
            bags,
        })
    }

    /// Each variable's place in the order.
    pub fn places(&self) -> Vec<u32> {
        let mut places = vec![0; self.order.len()];
        for (&variable, place) in self.order.iter().zip(0..) {
            places[variable as usize] = place;
        }
        places
    }
}

/// The graph of the variables that are left. Nothing here depends on the order within a set.
struct Neighbours {
    sets: Vec<HashSet<u32>>,
    /// For each variable, the pairs of its neighbours that are not neighbours of each other.
    fill: Vec<u64>,
    changed: Vec<u32>,
}

impl Neighbours {
    fn new(variables: usize, ties: &Lists<u32>, meter: &mut Meter) -> Result<Self, OutOfTicks> {
        let stars = ties.iter().filter(|tied| tied.len() > LARGEST_CLIQUE);
        let count = variables + stars.clone().count();
        meter.spend(60 * count)?;
        let mut graph = Self {
            sets: vec![HashSet::new(); count],
            fill: vec![0; count],
            changed: Vec::new(),
        };
        for tied in ties.iter().filter(|tied| tied.len() <= LARGEST_CLIQUE) {
            graph.join_all(tied, meter)?;
            graph.changed.clear();
        }
        for (tied, centre) in stars.zip(variables as u32..) {
            for &variable in tied {
                graph.join_all(&[centre, variable], meter)?;
            }
        }
        Ok(graph)
    }

    fn join_all(&mut self, variables: &[u32], meter: &mut Meter) -> Result<(), OutOfTicks> {
        for (index, &one) in variables.iter().enumerate() {
            let mut lookups = index;
            for &other in &variables[..index] {
                if !self.sets[one as usize].contains(&other) {
                    lookups += self.join(one, other);
                }
            }
            meter.spend(TICKS_PER_LOOKUP * lookups)?;
        }
        Ok(())
    }

    /// Returns the lookups that it took.
    fn join(&mut self, one: u32, other: u32) -> usize {
        let (ones, others) = (&self.sets[one as usize], &self.sets[other as usize]);
        let (lookups, mut common) = (8 + ones.len().min(others.len()), 0);
        for &third in ones.intersection(others) {
            self.fill[third as usize] -= 1;
            self.changed.push(third);
            common += 1;
        }
        for (from, to) in [(one as usize, other), (other as usize, one)] {
            self.fill[from] += self.sets[from].len() as u64 - common;
            self.sets[from].insert(to);
        }
        lookups
    }

    /// Always the variable whose removal joins the fewest pairs, which is the *min-fill* rule. Ties
    /// go to the one that has waited longest, which keeps the tree shallow.
    fn eliminate(
        mut self,
        values: &[u32],
        meter: &mut Meter,
    ) -> Result<(Vec<u32>, Bags), OutOfTicks> {
        let count = self.sets.len() as u32;
        let values = |&variable: &u32| f64::from(*values.get(variable as usize).unwrap_or(&2));
        let entry = |graph: &Self, age: u32, variable: u32| {
            Reverse((graph.fill[variable as usize], age, variable))
        };
        let mut queue = BinaryHeap::from_iter((0..count).map(|variable| entry(&self, 0, variable)));
        let (mut order, mut bags) = (Vec::new(), Bags::default());
        // When each variable was last queued; `None` once it has gone.
        let mut ages = vec![Some(0); count as usize];
        while let Some(Reverse((_, age, variable))) = queue.pop() {
            if ages[variable as usize] != Some(age) {
                continue;
            }
            let mut bag = Vec::from_iter(self.sets[variable as usize].iter().copied());
            bags.largest = bags.largest.max(bag.len() + 1);
            if bag.len() > MOST_NEIGHBOURS {
                bags.branches = f64::INFINITY;
                break;
            }
            bag.sort_unstable();
            bags.branches += bag.iter().chain([&variable]).map(values).product::<f64>();
            self.changed.clone_from(&bag);
            self.join_all(&bag, meter)?;
            for &neighbour in &bag {
                let set = &mut self.sets[neighbour as usize];
                self.fill[neighbour as usize] -= (set.len() - bag.len()) as u64;
                set.remove(&variable);
            }
            (self.sets[variable as usize], ages[variable as usize]) = (HashSet::new(), None);
            order.push(variable);
            let now = order.len() as u32;
            for &other in &self.changed {
                if let Some(age) = ages[other as usize].as_mut().filter(|age| **age != now) {
                    *age = now;
                    queue.push(entry(&self, now, other));
                    meter.add(60);
                }
            }
            meter.spend(100 + self.changed.len())?;
        }
        let eliminated = order.len();
        order.extend((0..count).filter(|&variable| ages[variable as usize].is_some()));
        order[eliminated..].sort_by_key(|&variable| self.sets[variable as usize].len());
        Ok((order, bags))
    }
}
