//! A sweep in a checkpoint: its ordered matrix, its total and its states. The tables may fill the
//! memory, so they are written out one by one and never copied whole.

use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use super::Sweep;
use super::frontier::Batch;
use super::moves::REACH;
use super::program::{PRESENT, Program};
use crate::count::lock;
use crate::count::saved::{Number, SavedMatrix};

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored<States> {
    matrix: SavedMatrix,
    total: Number,
    states: States,
}

pub(crate) type SweepView<'a> = Stored<States<'a>>;

#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct SavedSweep(Stored<Vec<Batch>>);

pub(crate) struct States<'a>(&'a Sweep);

impl Serialize for States<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (parked, frontier) = (&self.0.parked, &self.0.frontier);
        let mut batches = serializer.serialize_seq(None)?;
        for batch in parked.iter().chain(lock(&frontier.carries).iter()) {
            batches.serialize_element(batch)?;
        }
        for step in frontier.step..frontier.step + REACH {
            for shard in frontier.shards.iter().map(lock) {
                let slots = shard.tables[step % REACH]
                    .slots
                    .chunks_exact(frontier.shape.row());
                let mut rows: Vec<u64> =
                    slots.filter(|row| row[0] != 0).flatten().copied().collect();
                if step == frontier.step {
                    rows.extend(&shard.drawn);
                }
                if !rows.is_empty() {
                    let limbs = frontier.shape.limbs;
                    batches.serialize_element(&Batch { step, limbs, rows })?;
                }
            }
        }
        batches.end()
    }
}

impl Sweep {
    pub fn view(&self) -> SweepView<'_> {
        Stored {
            matrix: SavedMatrix::new(&self.program.matrix),
            total: Number(self.total.clone()),
            states: States(self),
        }
    }
}

impl SavedSweep {
    /// `None` if the parts do not fit together.
    pub fn restore(self) -> Option<Sweep> {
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
        let mut sweep = Sweep::new(program, states);
        sweep.total = total.0;
        Some(sweep)
    }
}
