//! A search's side of its checkpoint. The search hands over its own state, and the journal knows
//! when to save it and whose file it is.

use std::io;
use std::sync::{Mutex, MutexGuard};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::checkpoint::CheckpointFault as Fault;
use super::{Checkpoint, CheckpointError, Identity, file};
use crate::run::lock;

/// The search runs at least this many times as long as it took to save, before it saves again.
const RUNS_PER_SAVE: u32 = 10;

#[derive(Serialize, Deserialize)]
struct Header {
    /// What kind of state follows, in words that fit after "it is for" and must never change.
    question: String,
    label: String,
    #[serde(flatten)]
    identity: Identity,
}

/// A search's access to its checkpoint. The default has none: it holds nothing, and is never due.
#[derive(Default)]
pub(crate) struct Journal(Option<Open>);

struct Open {
    checkpoint: Checkpoint,
    header: Header,
    saves: Mutex<Saves>,
}

struct Saves {
    next: Option<Instant>,
    /// Why the latest one failed, if it did.
    failure: Option<CheckpointError>,
}

impl Journal {
    /// Reads the file if there is one, and refuses it unless it is sound and this search's own.
    pub fn open(
        checkpoint: &Checkpoint,
        question: &str,
        identity: Identity,
    ) -> Result<Self, CheckpointError> {
        let header = Header {
            question: question.into(),
            label: checkpoint.label.clone(),
            identity,
        };
        let found: Option<Header> =
            file::read_header(&checkpoint.path).map_err(|fault| checkpoint.error(fault))?;
        let fault = match found {
            Some(found) => found.difference(&header).map(Fault::Foreign),
            // If there is nowhere to save, say so now rather than after hours.
            None => file::write(&checkpoint.path, &header, &())
                .err()
                .map(Fault::Unsaved),
        };
        if let Some(fault) = fault {
            return Err(checkpoint.error(fault));
        }
        let open = Open {
            checkpoint: checkpoint.clone(),
            header,
            saves: Mutex::new(Saves {
                next: Instant::now().checked_add(checkpoint.every),
                failure: None,
            }),
        };
        Ok(Self(Some(open)))
    }

    /// Whether saving does anything.
    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    /// The state that an earlier run saved, if there was one.
    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>, CheckpointError> {
        let Some(open) = &self.0 else { return Ok(None) };
        file::read_state(&open.checkpoint.path).map_err(|fault| open.checkpoint.error(fault))
    }

    /// The error for a state that was loaded but makes no sense to the search.
    pub fn unknown_state(&self) -> CheckpointError {
        let open = self.0.as_ref().expect("only a kept journal has a state");
        open.checkpoint.error(Fault::Version)
    }

    pub fn next_save(&self) -> Option<Instant> {
        self.0.as_ref()?.saves().next
    }

    pub fn is_due(&self) -> bool {
        self.next_save().is_some_and(|next| Instant::now() >= next)
    }

    /// Replaces the file. If that fails the old one stays, the caller of the library is told, and
    /// the search should go on: it may yet finish, or the disk may have room next time.
    pub fn save(&self, state: &impl Serialize) {
        self.save_with(|| Ok(state));
    }

    /// As [`Journal::save`], where getting the state ready can fail as well.
    pub fn save_with<T: Serialize>(&self, state: impl FnOnce() -> io::Result<T>) {
        let Some(open) = &self.0 else { return };
        let (mut saves, started) = (open.saves(), Instant::now());
        let written =
            state().and_then(|state| file::write(&open.checkpoint.path, &open.header, &state));
        let pause = (started.elapsed() * RUNS_PER_SAVE).max(open.checkpoint.every);
        saves.next = Instant::now().checked_add(pause);
        saves.failure = written
            .err()
            .map(|error| open.checkpoint.error(Fault::Unsaved(error)));
        if let (Some(failure), Some(callback)) = (&saves.failure, &open.checkpoint.on_failure) {
            (callback.0)(failure);
        }
    }

    /// Whether the latest save, if any, succeeded.
    pub fn saved(&self) -> Result<(), CheckpointError> {
        let failure = self.0.as_ref().and_then(|open| open.saves().failure.take());
        failure.map_or(Ok(()), Err)
    }
}

impl Open {
    fn saves(&self) -> MutexGuard<'_, Saves> {
        lock(&self.saves)
    }
}

impl Header {
    /// How this differs from `other`, as the end of a sentence that begins "it is for".
    fn difference(self, other: &Self) -> Option<String> {
        let (own, theirs) = (&self.identity, &other.identity);
        Some(match own.difference(theirs) {
            Some(difference) => difference,
            None if own.part != theirs.part => format!("part {}/{}", own.part, own.parts),
            None if self.question != other.question => self.question,
            None if self.label != other.label => format!("a search with `{}`", self.label),
            None => return None,
        })
    }
}
