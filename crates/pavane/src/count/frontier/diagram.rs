//! A frontier count that keeps every state, with the number of ways to reach it and to finish from
//! it. That makes it a decision diagram, which tells how many solutions hold each option.
//!
//! All arithmetic is modulo a power of two above the number of solutions. Only the ways to reach a
//! dead end can be more than that, and those are multiplied by zero.

use num_bigint::BigUint;

use super::moves::Moves;
use super::program::Program;
use super::table::{Shape, Table, add_limbs, specialised, to_big};
use crate::count::hash;
use crate::matrix::Matrix;
use crate::run::{Meter, Reservation, Stop, discard};

/// Finding a state in a table that is seldom in the processor's cache.
const TICKS_PER_MOVE: usize = 25;

pub(crate) struct Diagram {
    program: Program,
    shape: Shape,
    /// Each step's states. A weight is first the ways to reach one, and then the ways to finish.
    layers: Vec<Table>,
    bytes: usize,
    reservation: Reservation,
    /// How many solutions hold each option.
    pub uses: Vec<BigUint>,
}

impl Diagram {
    /// Takes the options in their order. `None` if it needs more ticks or bytes than these.
    pub fn new(
        matrix: &Matrix,
        total: &BigUint,
        ticks: u64,
        bytes: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        meter.charge(20 * matrix.entries().len())?;
        let Some(program) = Program::new(matrix.clone()) else {
            return Ok(None);
        };
        let shape = Shape {
            words: program.words,
            limbs: total.iter_u64_digits().len().max(1),
        };
        let mut diagram = Self {
            layers: (0..=program.steps.len())
                .map(|_| Table::default())
                .collect(),
            program,
            shape,
            bytes: 0,
            reservation: Reservation::default(),
            uses: vec![BigUint::ZERO; matrix.option_count()],
        };
        let until = meter.spent().saturating_add(ticks);
        if !specialised!(shape, diagram.go_forward(until, bytes, meter))? {
            return Ok(None);
        }
        diagram
            .reservation
            .set(&meter.control.memory, diagram.bytes);
        specialised!(shape, diagram.go_back(meter))?;
        Ok(Some(diagram))
    }

    fn go_forward<const K: usize, const L: usize>(
        &mut self,
        until: u64,
        most_bytes: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (shape, program) = (self.shape.known::<K, L>(), &self.program);
        let (mut moves, mut row) = (Moves::default(), program.start.clone());
        row.push(1);
        row.resize(shape.row(), 0);
        self.layers[0].add(shape, 0, hash(0, &program.start), &row);
        for step in 0..program.steps.len() {
            let (behind, ahead) = self.layers.split_at_mut(step + 1);
            meter.add(moves.prepare(program, step));
            let slots = behind[step].slots.chunks_exact(shape.row());
            for state in slots.filter(|state| state[0] != 0) {
                let mut ticks = moves.ticks();
                row[..shape.row()].copy_from_slice(state);
                moves.each::<K>(program, state, |_, landing, key| {
                    let table = &mut ahead[landing - step - 1];
                    row[..shape.words].copy_from_slice(key);
                    self.bytes -= table.bytes();
                    table.add(shape, landing, hash(landing, key), &row);
                    self.bytes += table.bytes();
                    ticks += TICKS_PER_MOVE + shape.limbs;
                });
                meter.charge(ticks)?;
                if meter.spent() > until || self.bytes > most_bytes {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn go_back<const K: usize, const L: usize>(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (shape, program) = (self.shape.known::<K, L>(), &self.program);
        let (mut moves, mut endings) = (Moves::default(), vec![0; shape.limbs]);
        let last = self.layers[program.steps.len()]
            .slots
            .chunks_exact_mut(shape.row());
        for state in last {
            state[shape.words..].fill(0);
            state[shape.words] = 1;
        }
        for (step, options) in program.steps.iter().enumerate().rev() {
            let (behind, ahead) = self.layers.split_at_mut(step + 1);
            let mut uses = vec![0; options.len() * shape.limbs];
            meter.add(moves.prepare(program, step));
            let slots = behind[step].slots.chunks_exact_mut(shape.row());
            for state in slots.filter(|state| state[0] != 0) {
                let ((key, ways), mut ticks) = (state.split_at_mut(shape.words), moves.ticks());
                let endings = &mut endings[..shape.limbs];
                endings.fill(0);
                moves.each::<K>(program, key, |option, landing, key| {
                    let onward = ahead[landing - step - 1].get(shape, landing, key);
                    let onward = onward.expect("it was reached on the way forward");
                    add_limbs(endings, onward);
                    if let Some(option) = option {
                        add_product(
                            &mut uses[option * shape.limbs..][..shape.limbs],
                            ways,
                            onward,
                        );
                    }
                    ticks += TICKS_PER_MOVE + shape.limbs.pow(2);
                });
                ways.copy_from_slice(endings);
                meter.charge(ticks)?;
            }
            for (option, limbs) in options.clone().zip(uses.chunks_exact(shape.limbs)) {
                self.uses[option as usize] = to_big(limbs);
            }
        }
        Ok(())
    }
}

impl Drop for Diagram {
    fn drop(&mut self) {
        discard(std::mem::take(&mut self.layers), self.bytes);
    }
}

#[inline(always)]
fn add_product(sum: &mut [u64], one: &[u64], other: &[u64]) {
    for (shift, &factor) in one.iter().enumerate().filter(|&(_, &factor)| factor != 0) {
        let mut carry = 0;
        for (limb, &term) in sum[shift..].iter_mut().zip(other) {
            let wide = u128::from(*limb) + u128::from(factor) * u128::from(term) + carry;
            (*limb, carry) = (wide as u64, wide >> 64);
        }
    }
}
