//! One pass over the variables, which keeps the cheapest way to reach each key.

use super::layout::{Field, Key, LARGEST_AMOUNT, Layout};
use crate::run::{Meter, Stop};

/// Stands for no place in a table, and for the choice before the first.
const NONE: u32 = u32::MAX;

/// A way to decide the variables so far.
#[derive(Clone, Copy)]
struct State {
    key: Key,
    /// What it has paid beyond the root's bound. This never falls.
    paid: i64,
    /// The last variable that it took, as a place among the choices.
    choice: u32,
}

pub(super) struct Pass {
    /// How many states it keeps.
    width: usize,
    states: Vec<State>,
    /// A variable that some state took, and the choice before that.
    choices: Vec<(u32, u32)>,
    /// How many choices were in use at the last look.
    live_choices: usize,
    table: Vec<u32>,
    /// For each number of variables decided so far: what every solution of interest pays for them.
    pub floors: Vec<i64>,
    /// The least that a state which was given up for lack of room had paid.
    least_given_up: i64,
    /// Every solution of interest that the pass misses pays this in all.
    pub missed: i64,
}

impl Pass {
    /// The bytes for each unit of width, at the fullest.
    pub const BYTES_PER_STATE: usize = 512;

    pub fn new(width: usize) -> Self {
        let first = State {
            key: 0,
            paid: 0,
            choice: NONE,
        };
        Self {
            width,
            states: vec![first],
            choices: Vec::new(),
            live_choices: 0,
            table: Vec::new(),
            floors: vec![0],
            least_given_up: LARGEST_AMOUNT,
            missed: LARGEST_AMOUNT,
        }
    }

    /// How many variables it has decided.
    pub fn position(&self) -> usize {
        self.floors.len() - 1
    }

    /// The choices that it holds, which are not bounded by its width.
    pub fn choice_bytes(&self) -> usize {
        2 * size_of_val(&self.choices[..])
    }

    /// Decides the next variable both ways. A solution may pay `leeway` in all, and pays at least
    /// `later` for the variables after this one.
    pub fn step(
        &mut self,
        layout: &Layout,
        leeway: i64,
        later: i64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let position = self.position() as u32;
        let mut floor = self.floors[position as usize];
        self.branch(layout, position, leeway - later, meter)?;
        let closed = layout.closed.get(position);
        if !closed.is_empty() || self.states.len() > 2 * self.width {
            self.close(closed, leeway - later, meter)?;
            self.merge(meter)?;
            if self.states.len() > self.width {
                let by_paid = |state: &State| state.paid;
                let given_up = self
                    .states
                    .select_nth_unstable_by_key(self.width, by_paid)
                    .1
                    .paid;
                self.least_given_up = self.least_given_up.min(given_up);
                self.missed = self.missed.min(given_up + later);
                meter.charge(8 * self.states.len())?;
                self.states.truncate(self.width);
            }
            let paid = self.states.iter().map(|state| state.paid);
            floor = paid.fold(self.least_given_up, i64::min);
            self.collect_choices(meter)?;
        }
        self.floors.push(floor);
        Ok(())
    }

    /// At the end, the variables of the cheapest state.
    pub fn cheapest(&self) -> Option<Vec<u32>> {
        let last = self.states.iter().min_by_key(|state| state.paid)?.choice;
        let choice = |at: u32| self.choices.get(at as usize);
        let choices = std::iter::successors(choice(last), |&&(_, before)| choice(before));
        Some(choices.map(|&(variable, _)| variable).collect())
    }

    /// Adds a state that takes a variable for each that can. The old ones leave it.
    fn branch(
        &mut self,
        layout: &Layout,
        position: u32,
        limit: i64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (variable, reduced) = layout.variables[position as usize];
        // Most constraints have room for one and nothing to pay for it, and are handled together.
        let is_plain = |field: &&Field| field.is_limited && field.top == 1 && field.price <= 0;
        let held = layout.held.get(position).iter();
        let plain = held
            .clone()
            .filter(is_plain)
            .fold(0, |all, field| all | field.bits());
        let others: Vec<Field> = held.filter(|field| !is_plain(field)).copied().collect();
        let take = |state: State| {
            let (mut key, mut paid) = (state.key | plain, state.paid + reduced.max(0));
            for field in &others {
                let sum = field.sum(key);
                let beyond_need = field.weight.saturating_sub(field.least.saturating_sub(sum));
                paid = paid.saturating_add(field.price.max(0).saturating_mul(beyond_need.into()));
                if field.weight > field.top - sum && field.is_limited {
                    return None;
                }
                key += Key::from(field.weight.min(field.top - sum)) << field.shift;
            }
            (paid <= limit).then_some((key, paid))
        };
        let count = self.states.len();
        for at in 0..count {
            let state = self.states[at];
            if state.key & plain == 0
                && let Some((key, paid)) = take(state)
            {
                let choice = self.choices.len() as u32;
                self.choices.push((variable, state.choice));
                self.states.push(State { key, paid, choice });
            }
        }
        meter.charge(100 + (2 + 2 * others.len()) * count + 8 * (self.states.len() - count))?;
        if reduced < 0 {
            for state in &mut self.states[..count] {
                state.paid = (state.paid - reduced).min(2 * LARGEST_AMOUNT);
            }
        }
        Ok(())
    }

    /// Settles the constraints that have no more variables, and frees their bits.
    fn close(&mut self, closed: &[Field], limit: i64, meter: &mut Meter) -> Result<(), Stop> {
        meter.charge((3 + 2 * closed.len()) * self.states.len())?;
        self.states.retain_mut(|state| {
            for field in closed {
                let sum = field.sum(state.key);
                if sum < field.least {
                    return false;
                }
                let unused = (-field.price)
                    .max(0)
                    .saturating_mul((field.top - sum).into());
                state.paid = state.paid.saturating_add(unused);
                state.key &= !field.bits();
            }
            state.paid <= limit
        });
        Ok(())
    }

    /// Keeps the cheapest state of each key.
    fn merge(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let size = (2 * self.states.len()).next_power_of_two();
        self.table.clear();
        self.table.resize(size, NONE);
        let mut count = 0;
        for at in 0..self.states.len() {
            let state = self.states[at];
            let mut place = hash(state.key) & (size - 1);
            let is_other = |at: u32| at != NONE && self.states[at as usize].key != state.key;
            while is_other(self.table[place]) {
                place = (place + 1) & (size - 1);
            }
            if self.table[place] == NONE {
                (self.table[place], self.states[count]) = (count as u32, state);
                count += 1;
            } else if let same = &mut self.states[self.table[place] as usize]
                && state.paid < same.paid
            {
                *same = state;
            }
            meter.charge(12)?;
        }
        self.states.truncate(count);
        Ok(())
    }

    /// Drops the choices that no state leads back to, once they have become many.
    fn collect_choices(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.choices.len() < 2 * self.live_choices + 8 * self.width {
            return Ok(());
        }
        meter.charge(3 * self.choices.len())?;
        let mut places = vec![NONE; self.choices.len()];
        for state in &self.states {
            let mut at = state.choice;
            while places.get(at as usize) == Some(&NONE) {
                places[at as usize] = at;
                at = self.choices[at as usize].1;
            }
        }
        let moved = |places: &[u32], at: u32| places.get(at as usize).copied().unwrap_or(NONE);
        self.live_choices = 0;
        for at in 0..places.len() {
            if places[at] != NONE {
                let (variable, before) = self.choices[at];
                self.choices[self.live_choices] = (variable, moved(&places, before));
                places[at] = self.live_choices as u32;
                self.live_choices += 1;
            }
        }
        self.choices.truncate(self.live_choices);
        for state in &mut self.states {
            state.choice = moved(&places, state.choice);
        }
        Ok(())
    }
}

fn hash(key: Key) -> usize {
    let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (folded ^ folded >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed >> 32) as usize
}
