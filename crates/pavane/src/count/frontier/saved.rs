//! A frontier count in a checkpoint: its ordered matrix, its total and its states. The tables may
//! fill the memory, so they are written out one by one and never copied whole.

use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use super::Frontier;
use super::moves::WINDOW;
use super::program::{PRESENT, Program};
use super::states::Batch;
use crate::count::saved::{Number, SavedMatrix};
use crate::run::lock;

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored<States> {
    matrix: SavedMatrix,
    total: Number,
    states: States,
}

pub(crate) type FrontierView<'a> = Stored<StatesView<'a>>;

#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct SavedFrontier(Stored<Vec<Batch>>);

pub(crate) struct StatesView<'a>(&'a Frontier);

impl Serialize for StatesView<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (parked, states) = (&self.0.parked, &self.0.states);
        let mut batches = serializer.serialize_seq(None)?;
        for batch in parked.iter().chain(lock(&states.carries).iter()) {
            batches.serialize_element(batch)?;
        }
        for step in states.step..states.step + WINDOW {
            for shard in states.shards.iter().map(lock) {
                let slots = shard.tables[step % WINDOW]
                    .slots
                    .chunks_exact(states.shape.row());
                let mut rows: Vec<u64> =
                    slots.filter(|row| row[0] != 0).flatten().copied().collect();
                if step == states.step {
                    rows.extend(&shard.drawn);
                }
                if !rows.is_empty() {
                    let limbs = states.shape.limbs;
                    batches.serialize_element(&Batch { step, limbs, rows })?;
                }
            }
        }
        batches.end()
    }
}

impl Frontier {
    pub fn view(&self) -> FrontierView<'_> {
        Stored {
            matrix: SavedMatrix::new(&self.program.matrix),
            total: Number(self.total.clone()),
            states: StatesView(self),
        }
    }
}

impl SavedFrontier {
    /// `None` if the parts do not fit together.
    pub fn restore(self) -> Option<Frontier> {
        let Stored {
            matrix,
            total,
            mut states,
        } = self.0;
        let program = Program::new(matrix.restore()?)?;
        for batch in &mut states {
            let row = program.words.checked_add(batch.limbs)?;
            let whole = batch.limbs > 0 && !batch.rows.is_empty() && batch.rows.len() % row == 0;
            let keyed = batch
                .rows
                .iter()
                .step_by(row)
                .all(|word| word & PRESENT != 0);
            (whole && keyed && batch.step <= program.steps.len()).then_some(())?;
            batch.rows.shrink_to_fit();
        }
        let mut frontier = Frontier::new(program, states);
        frontier.total = total.0;
        Some(frontier)
    }
}
