//! Saving a search and going on with it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::run::Callback;
use crate::text::printable;

/// Little work is lost in a minute, and a shared file system hardly notices one save in that time.
const EVERY: Duration = Duration::from_secs(60);

/// A file in which a [`Job`](crate::Job) saves its progress, and from which it goes on if the file
/// exists. It is saved now and then, when the job is stopped, and at the end.
#[derive(Clone, Debug)]
#[must_use]
pub struct Checkpoint {
    pub(crate) path: PathBuf,
    pub(crate) every: Duration,
    pub(crate) label: String,
    pub(crate) on_failure: Option<Callback<CheckpointError>>,
}

impl Checkpoint {
    /// Saves to this file once a minute.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            every: EVERY,
            label: String::new(),
            on_failure: None,
        }
    }

    /// Saves this often, or less often if saving would take over a tenth of the time.
    pub fn every(mut self, interval: Duration) -> Self {
        self.every = interval;
        self
    }

    /// Refuses a file that was saved with another label. It can stand for whatever else must stay
    /// the same between runs, such as the layout of the output.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    /// Calls `callback` when a save fails. The file stays as it was, and the job goes on.
    pub fn on_failure(
        mut self,
        callback: impl Fn(&CheckpointError) + Send + Sync + 'static,
    ) -> Self {
        self.on_failure = Some(Callback(Arc::new(callback)));
        self
    }

    pub(crate) fn error(&self, fault: CheckpointFault) -> CheckpointError {
        CheckpointError {
            path: self.path.clone(),
            fault,
        }
    }
}

/// A checkpoint that could not be used or saved. The file has been left as it was.
#[derive(Debug, thiserror::Error)]
#[error("checkpoint {}", printable(&format!("{}: {fault}", path.display())))]
pub struct CheckpointError {
    path: PathBuf,
    fault: CheckpointFault,
}

impl CheckpointError {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong.
    pub fn fault(&self) -> &CheckpointFault {
        &self.fault
    }
}

/// The kinds of [`CheckpointError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointFault {
    /// The file exists and cannot be read.
    #[error("cannot read it: {0}")]
    Unreadable(io::Error),
    /// The file is something else.
    #[error("the file exists and is not a pavane checkpoint")]
    NotACheckpoint,
    /// The file has been cut short or altered.
    #[error("it is damaged: its checksum does not match")]
    Damaged,
    /// The file is sound, but not in a form that this version knows.
    #[error("it was saved by a version of pavane that this one cannot follow")]
    Version,
    /// The file belongs to another search, which this describes.
    #[error("it is for {0}")]
    Foreign(String),
    /// A save failed.
    #[error("cannot save it: {0}; any earlier save is kept")]
    Unsaved(io::Error),
}
