//! The checkpoint file. A search hands its own state to the journal, which knows when to save,
//! whose file it is, and how to replace it so that a crash leaves either the old one or the new.
//!
//! The file has four lines: `pavane checkpoint 1`; a JSON header that says whose it is; the state,
//! as JSON (`null` before the search has any); and `crc32` with the checksum of all that came before.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Identity;
use crate::solve::{Checkpoint, CheckpointError, CheckpointFault as Fault};

const MAGIC: &str = "pavane checkpoint ";
const VERSION: &str = "1";

/// The search runs at least this many times as long as it took to save, before it saves again.
const RUNS_A_SAVE: u32 = 10;

#[derive(Serialize, Deserialize)]
struct Header {
    /// What kind of state follows, in words that fit after "it is for".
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
    /// The state's line in the file as it was found.
    found: Option<Vec<u8>>,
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
        let found = match fs::read(&checkpoint.path) {
            // An empty file, as `mktemp` leaves, holds nothing that could be lost.
            Ok(bytes) if bytes.is_empty() => Ok(None),
            Ok(bytes) => state_in(&bytes, &header).map(|state| Some(state.to_vec())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Fault::Unreadable(error)),
        };
        let open = Open {
            found: found.map_err(|fault| checkpoint.error(fault))?,
            checkpoint: checkpoint.clone(),
            header,
            saves: Mutex::new(Saves {
                next: Instant::now().checked_add(checkpoint.every),
                failure: None,
            }),
        };
        // If there is nowhere to save, say so now rather than after hours.
        if open.found.is_none() {
            (open.write(&())).map_err(|error| checkpoint.error(Fault::Unsaved(error)))?;
        }
        Ok(Self(Some(open)))
    }

    /// Whether saving does anything.
    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    /// The state that an earlier run saved, if there was one.
    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>, CheckpointError> {
        let Some(open) = &self.0 else { return Ok(None) };
        let state = open.found.as_deref().map(serde_json::from_slice);
        let unknown = |_| open.checkpoint.error(Fault::Version);
        state.unwrap_or(Ok(None)).map_err(unknown)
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
        let written = state().and_then(|state| open.write(&state));
        let pause = (started.elapsed() * RUNS_A_SAVE).max(open.checkpoint.every);
        saves.next = Instant::now().checked_add(pause);
        saves.failure = (written.err()).map(|error| open.checkpoint.error(Fault::Unsaved(error)));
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
        self.saves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self, state: &impl Serialize) -> io::Result<()> {
        let mut bytes = format!("{MAGIC}{VERSION}\n").into_bytes();
        serde_json::to_writer(&mut bytes, &self.header)?;
        bytes.push(b'\n');
        serde_json::to_writer(&mut bytes, state)?;
        bytes.push(b'\n');
        bytes.extend(checksum_line(&bytes).bytes());

        let folder = folder_of(&self.checkpoint.path);
        let mut draft = tempfile::Builder::new();
        let mut draft =
            (draft.prefix(".pavane-")).make_in(folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(&bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&self.checkpoint.path)?;
        // Not every system can sync a folder, and without it the old file is still sound.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

fn checksum_line(bytes: &[u8]) -> String {
    format!("crc32 {:08x}\n", crc32fast::hash(bytes))
}

fn state_in<'a>(bytes: &'a [u8], wanted: &Header) -> Result<&'a [u8], Fault> {
    let lines: Vec<_> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
    let version = (lines[0].strip_prefix(MAGIC.as_bytes())).ok_or(Fault::NotACheckpoint)?;
    let checksum = lines[lines.len() - 1];
    if checksum != checksum_line(&bytes[..bytes.len() - checksum.len()]).as_bytes() {
        return Err(Fault::Damaged);
    }
    let (true, &[_, header, state, _]) = (version.trim_ascii() == VERSION.as_bytes(), &lines[..])
    else {
        return Err(Fault::Version);
    };
    let found: Header = serde_json::from_slice(header).map_err(|_| Fault::Version)?;
    let (own, theirs) = (&found.identity, &wanted.identity);
    Err(Fault::Foreign(match own.difference(theirs) {
        Some(difference) => difference,
        None if own.part != theirs.part => format!("part {}/{}", own.part, own.parts),
        None if found.question != wanted.question => found.question,
        None if found.label != wanted.label => format!("a search with `{}`", found.label),
        None => return Ok(state),
    }))
}
