//! Diving: take the options that the linear program most nearly takes, solve it again, and so on
//! down to a solution. There is no strong branching, so a dive costs about as much as the root.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::cheapest::best::Best;
use crate::cheapest::branch::Branch;
use crate::cheapest::explorer::{Explorer, Solved};
use crate::cheapest::model::Costed;
use crate::cheapest::node::Node;
use crate::cheapest::program::Program;
use crate::cheapest::relaxation::WHOLE;
use crate::run::{Meter, Method, Stop};

/// A dive backs out of this many dead ends before the next one starts.
const DEAD_ENDS: usize = 4;
/// Each step takes one in this many of the partly taken options, so that a large problem needs
/// few more steps than a small one.
const PARTIAL_PER_TAKEN: usize = 48;
/// After the first dive, values are raised at random by up to this, so that dives differ.
const NOISE: f64 = 0.3;

pub(crate) struct Diving {
    program: Program,
    explorer: Explorer,
    /// The node to go on with, last, and the alternatives above it.
    nodes: Vec<Node>,
    dives: u64,
    dead_ends: usize,
    random: ChaCha8Rng,
}

impl Diving {
    pub fn new(program: Program) -> Self {
        Self {
            program,
            explorer: Explorer::default(),
            nodes: Vec::new(),
            dives: 0,
            dead_ends: 0,
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    /// Whether the first dive has yet to end.
    pub fn is_new(&self) -> bool {
        self.dives <= 1
    }

    /// Works until the meter's limit. A dive that begins starts from `latest`.
    pub fn advance(
        &mut self,
        problem: &Costed,
        latest: &Program,
        best: &Best,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        while !meter.is_at_limit() {
            meter.charge(100)?;
            let Some(node) = self.nodes.pop().filter(|_| self.dead_ends <= DEAD_ENDS) else {
                self.program = latest.clone();
                self.nodes = vec![latest.node(i128::MIN)];
                (self.dives, self.dead_ends) = (self.dives + 1, 0);
                continue;
            };
            let context = self.program.context(problem, best, Method::Neighbourhoods);
            match self.explorer.solve(context, &node, meter)? {
                Solved::Closed => self.dead_ends += 1,
                Solved::Again => self.nodes.push(self.explorer.successor(&node)),
                Solved::Open(support) => self.descend(&node, support),
            }
        }
        Ok(())
    }

    fn descend(&mut self, node: &Node, mut support: Vec<(u32, f64)>) {
        support.retain(|&(_, value)| value < 1.0 - WHOLE);
        let noise = if self.is_new() { 0.0 } else { NOISE };
        for (_, value) in &mut support {
            *value += noise * self.random.random::<f64>();
        }
        support.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some(&(first, _)) = support.first() else {
            self.dead_ends += 1;
            return;
        };
        if self.nodes.len() > DEAD_ENDS {
            self.nodes.remove(0);
        }
        self.nodes.push(Node {
            answer: Some((Branch::Take(first), false)),
            ..self.explorer.successor(node)
        });
        for &(option, _) in &support[..support.len().div_ceil(PARTIAL_PER_TAKEN)] {
            self.explorer.take_if_it_fits(&self.program.model, option);
        }
        self.nodes.push(self.explorer.successor(node));
    }
}
