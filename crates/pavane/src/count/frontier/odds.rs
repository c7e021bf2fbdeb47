//! For each state of a frontier count, roughly how many ways there are to finish from it. A sample
//! then costs one walk through the steps.
//!
//! The numbers are cut to 64 significant bits, so that they take the same room however long the
//! count is. Their error is bounded, and a toss that falls within it is left to the caller.

use rand::RngCore;

use super::moves::Moves;
use super::program::Program;
use super::table::{Shape, Table};
use crate::count::chance::Toss;
use crate::count::hash;
use crate::matrix::Matrix;
use crate::run::{Meter, Reservation, Stop, discard};

/// Finding a state in a table that is seldom in the processor's cache.
const TICKS_PER_MOVE: usize = 30;

/// So many steps have their moves ready at a time.
const READY_STEPS: usize = 1 << 10;

/// `digits` times two to the `shift`. Unless the shift is 0, the top digit is on.
#[derive(Clone, Copy, Default)]
struct Rough {
    digits: u64,
    shift: u64,
}

impl Rough {
    const ONE: Self = Self {
        digits: 1,
        shift: 0,
    };

    /// In units of 2⁻⁶⁴, a generous bound on the part of a sum that adding may lose.
    const ERROR: u128 = 16;

    fn at(self, shift: u64) -> u128 {
        u128::from(self.digits) >> (shift - self.shift).min(64)
    }

    fn plus(self, other: Self) -> Self {
        let shift = self.shift.max(other.shift);
        let sum = self.at(shift) + other.at(shift);
        let carry = (sum >> 64) as u64;
        Self {
            digits: (sum >> carry) as u64,
            shift: shift + carry,
        }
    }

    /// In units of 2⁻⁶⁴.
    fn part_of(self, whole: Self) -> u128 {
        (self.at(whole.shift) << 64) / u128::from(whole.digits)
    }
}

pub(crate) struct Odds {
    program: Program,
    shape: Shape,
    moves: Vec<Moves>,
    /// Each step's states, as far as they have been asked for.
    layers: Vec<Table>,
    bytes: usize,
    most_bytes: usize,
    reservation: Reservation,
    /// The states that are being added up, and their successors that wait: each a step and a key.
    stack: Vec<u64>,
    /// For each of the former, the height of the stack with it, and its sum so far.
    sums: Vec<(usize, Rough)>,
}

impl Odds {
    /// Takes the options in their order. `None` if it needs more ticks or bytes than these.
    pub fn new(
        matrix: &Matrix,
        ticks: u64,
        bytes: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        meter.charge(20 * matrix.entries().len())?;
        let Some(program) = Program::new(matrix.clone()) else {
            return Ok(None);
        };
        let (steps, start) = (program.steps.len(), program.start.clone());
        let mut odds = Self {
            shape: Shape {
                words: program.words,
                limbs: 2,
            },
            program,
            moves: (0..READY_STEPS)
                .take(steps)
                .map(|_| Moves::default())
                .collect(),
            layers: (0..steps).map(|_| Table::default()).collect(),
            bytes: 0,
            most_bytes: bytes,
            reservation: Reservation::default(),
            stack: Vec::new(),
            sums: Vec::new(),
        };
        let until = meter.spent().saturating_add(ticks);
        Ok(odds.endings(0, &start, until, meter)?.map(|_| odds))
    }

    /// A uniformly random solution, of which there is one; `None` if the memory runs out.
    ///
    /// There is a toss for each option in turn that some of the solutions left have and some lack.
    /// If it is too close, `decide` gets it, with the options taken and the one in question.
    pub fn sample<R: RngCore>(
        &mut self,
        random: &mut R,
        meter: &mut Meter,
        mut decide: impl FnMut(Toss, &[u32], u32, &mut R) -> Result<bool, Stop>,
    ) -> Result<Option<Vec<u32>>, Stop> {
        let additions = self.program.matrix.option_count() + self.layers.len() + 1;
        let error =
            (Rough::ERROR * additions as u128) << meter.control.tuning().counting.doubted_bits;
        let (mut step, mut key, mut taken) = (0, self.program.start.clone(), Vec::new());
        let (mut moves, mut keys, mut ways) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(first) = self.program.steps.get(step).map(|options| options.start) {
            let ready = &mut self.moves[step % READY_STEPS];
            meter.charge(ready.prepare(&self.program, step) + ready.ticks())?;
            ready.each::<0>(&self.program, &key, |option, landing, next| {
                moves.push((option.map(|option| first + option as u32), landing));
                keys.extend_from_slice(next);
            });
            // From the last move back, the ways by each, and by it and the later ones together.
            let mut later = Rough::default();
            for (&(_, landing), next) in moves.iter().zip(keys.chunks(key.len())).rev() {
                let Some(own) = self.endings(landing, next, u64::MAX, meter)? else {
                    return Ok(None);
                };
                ways.push((own, later));
                later = later.plus(own);
            }
            for ((option, landing), next) in moves.drain(..).zip(keys.chunks(key.len())) {
                let (own, later) = ways.pop().expect("each move has its ways");
                let is_made = match option.filter(|_| own.digits > 0 && later.digits > 0) {
                    None => own.digits > 0,
                    Some(option) => {
                        let toss = Toss::new(random);
                        let rough = toss.roughly(own.part_of(own.plus(later)), error);
                        rough.map_or_else(|| decide(toss, &taken, option, random), Ok)?
                    }
                };
                if is_made {
                    taken.extend(option);
                    key.copy_from_slice(next);
                    step = landing;
                    break;
                }
            }
            keys.clear();
            ways.clear();
        }
        Ok(Some(taken))
    }

    /// The ways to finish from a state, by a depth-first search of those that are not known yet.
    /// After `None`, for want of ticks or memory, the odds are of no more use.
    fn endings(
        &mut self,
        step: usize,
        key: &[u64],
        until: u64,
        meter: &mut Meter,
    ) -> Result<Option<Rough>, Stop> {
        let (shape, program, bytes) = (self.shape, &self.program, self.bytes);
        let push = |stack: &mut Vec<u64>, step: usize, key: &[u64]| {
            stack.push(step as u64);
            stack.extend_from_slice(key);
            let start = stack.len() - key.len();
            TICKS_PER_MOVE + program.sort_twins(step, &mut stack[start..])
        };
        let (mut ticks, mut row) = (push(&mut self.stack, step, key), Vec::new());
        loop {
            meter.charge(std::mem::take(&mut ticks))?;
            let top = self.stack.len() - 1 - shape.words;
            let (step, key) = (self.stack[top] as usize, &self.stack[top + 1..]);
            let endings = if let Some((_, sum)) = self.sums.pop_if(|sum| sum.0 == self.stack.len())
            {
                row.clear();
                row.extend(key.iter().chain(&[sum.digits, sum.shift]));
                let table = &mut self.layers[step];
                self.bytes -= table.bytes();
                table.add(shape, step, hash(step, key), &row);
                self.bytes += table.bytes();
                sum
            } else if step == self.layers.len() {
                Rough::ONE
            } else if let Some(&[digits, shift]) = self.layers[step].get(shape, step, key) {
                Rough { digits, shift }
            } else if meter.spent() > until
                || self.bytes + 16 * self.stack.len() + 48 * self.sums.len() > self.most_bytes
            {
                return Ok(None);
            } else {
                row.clear();
                row.extend_from_slice(key);
                self.sums.push((self.stack.len(), Rough::default()));
                let moves = &mut self.moves[step % READY_STEPS];
                ticks = moves.prepare(program, step) + moves.ticks() + TICKS_PER_MOVE;
                moves.each::<0>(program, &row, |_, landing, next| {
                    ticks += push(&mut self.stack, landing, next)
                });
                continue;
            };
            self.stack.truncate(top);
            let Some((_, sum)) = self.sums.last_mut() else {
                if self.bytes != bytes {
                    self.reservation.set(&meter.control.memory, self.bytes);
                }
                return Ok(Some(endings));
            };
            *sum = sum.plus(endings);
        }
    }
}

impl Drop for Odds {
    fn drop(&mut self) {
        discard(std::mem::take(&mut self.layers), self.bytes);
    }
}
