//! Reinforced belief propagation (after Chavas, Furtlehner, Mézard and Zecchina). Nothing is ever
//! decided: options that look likely are slowly made likelier, until the beliefs set into a
//! solution. An early mistake can melt again, so it reaches problems too deep for backtracking. It
//! cannot show that there is no solution.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::messages::Messages;
use super::{Finding, Verdict};
use crate::matrix::{Matrix, State};

/// See [`Messages::pass`]. With much less the beliefs churn, and with much more they set wrong.
const TEMPERING: f32 = 0.25;

/// How far a certain option's odds are raised in the end, and the passes that it takes to get
/// there.
const REINFORCEMENT: f32 = 2.2;
const RISE: u32 = 700;

/// How far each option's odds are raised by chance, afresh in each pass.
const NOISE: f32 = 1.0;

/// The passes between two looks for a solution, and between two fresh starts.
const PASSES_PER_LOOK: u32 = 8;
const PASSES_PER_RUN: u32 = 16_000;

/// The beliefs have nearly set once there is only one fault for this many needy items. At each look from
/// then on, a random option of each such item is favoured by this much, which fades by this factor.
const NEARLY: usize = 32;
const KICK: f32 = 3.0;
const FADE: f32 = 0.9;

/// The factor on its share of the work once they have nearly set.
const PROMISE: f64 = 16.0;

/// The chance that an option is in the solution, given its tempered odds.
fn chance(odds: f32) -> f32 {
    (1.0 + TEMPERING) * odds / (1.0 + odds)
}

/// What is done to an option's odds from outside.
#[derive(Clone, Copy)]
struct Bias {
    /// Its chance of being in the solution, smoothed over the last few passes.
    chance: f32,
    kick: f32,
    /// The factor that its odds now include.
    factor: f32,
}

pub(crate) struct Reinforcement {
    state: State,
    messages: Messages,
    biases: Vec<Bias>,
    passes: u32,
    promising: bool,
    random: ChaCha8Rng,
}

impl Reinforcement {
    /// The matrix is that of a residual, and [suits beliefs](super::suits_beliefs).
    pub fn new(matrix: &Matrix, random: ChaCha8Rng) -> Self {
        let state = State::of(matrix);
        Self {
            messages: Messages::new(&state),
            state,
            biases: Vec::new(),
            passes: 0,
            promising: false,
            random,
        }
    }

    fn start(&mut self) {
        let (chance, kick, factor) = (0.0, 1.0, 1.0);
        self.biases = vec![
            Bias {
                chance,
                kick,
                factor
            };
            self.state.matrix().option_count()
        ];
        self.messages
            .reset(self.biases.iter().map(|bias| bias.factor));
    }

    fn reinforce(&mut self) {
        let strength = REINFORCEMENT * self.passes.min(RISE) as f32 / RISE as f32;
        for (bias, odds) in self.biases.iter_mut().zip(&mut self.messages.odds) {
            bias.chance = (bias.chance + chance(*odds)) / 2.0;
            let noise = 1.0 + NOISE * self.random.random::<f32>();
            let factor = (1.0 + strength * bias.chance) * bias.kick * noise;
            *odds *= factor / std::mem::replace(&mut bias.factor, factor);
        }
    }

    /// The options that are more likely than not, if they are a solution.
    fn look(&mut self) -> Option<Vec<u32>> {
        let matrix = self.state.matrix();
        let likely = |&option: &u32| chance(self.messages.odds[option as usize]) > 0.5;
        let chosen: Vec<u32> = (0..self.biases.len() as u32).filter(likely).collect();
        let mut uses = vec![0; matrix.item_count()];
        for entry in chosen.iter().flat_map(|&option| matrix.option(option)) {
            uses[entry.item as usize] += 1;
        }
        let unsatisfied = |&item: &u32| {
            let (low, high) = matrix.role(item).bounds();
            !(low..=high).contains(&uses[item as usize])
        };
        let faults: Vec<u32> = (0..uses.len() as u32).filter(unsatisfied).collect();
        let needy = matrix.roles().iter().filter(|role| role.bounds().0 > 0);
        if faults.len() * NEARLY <= needy.count() {
            self.promising = true;
            for bias in &mut self.biases {
                bias.kick = 1.0 + (bias.kick - 1.0) * FADE;
            }
            for &item in &faults {
                if let Some(holder) = self.state.holders(item).choose(&mut self.random) {
                    self.biases[holder.option as usize].kick += KICK;
                }
            }
        }
        faults.is_empty().then_some(chosen)
    }
}

impl Finding for Reinforcement {
    fn advance(&mut self, budget: &mut u64) -> Option<Verdict> {
        while *budget > 0 {
            if self.passes == 0 {
                self.start();
            }
            let ticks = self.messages.pass(&self.state, TEMPERING) + 4 * self.biases.len();
            *budget = budget.saturating_sub(ticks as u64 + 1);
            self.reinforce();
            self.passes = (self.passes + 1) % PASSES_PER_RUN;
            if self.passes.is_multiple_of(PASSES_PER_LOOK)
                && let Some(solution) = self.look()
            {
                return Some(Verdict::Solution(solution));
            }
        }
        None
    }

    fn promise(&self) -> f64 {
        if self.promising { PROMISE } else { 1.0 }
    }
}
