//! Counts and listings that may run for days: in parts, with checkpoints, into a file.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::Query;
use crate::list::{Rest, Sink, Text};
use crate::matrix::Piece;
use crate::plan::list::Listing;
use crate::run::{Control, Engine, Stopped, lock};
use crate::store::{
    Checkpoint, CheckpointError, Identity, Journal, ManagedFile, Mark, Part, Subtotal,
};
use crate::text::printable;

/// A count or a listing on all of a query's threads, which can be one part of the search and can
/// keep a checkpoint.
///
/// ```
/// use pavane::{Part, Subtotal};
///
/// let problem = pavane::format::parse("a b\na\nb\na b", None)?.problem;
/// let mut results = Vec::new();
/// for number in 1..=3 {
///     let job = problem.query().job().part(Part::new(number, 3)?);
///     results.push((format!("machine {number}"), job.subtotal()?));
/// }
/// assert_eq!(Subtotal::merge(results)?, 2u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Job<'a> {
    query: Query<'a>,
    part: Part,
    limit: Option<BigUint>,
    checkpoint: Option<Checkpoint>,
}

/// Why a [`Job`] has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// It was stopped, and has saved its checkpoint if it has one.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// Its checkpoint was refused, or could not be saved at the start or on stopping.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// The solutions could not be written. The checkpoint is as it was last saved.
    #[error("cannot write the solutions: {0}")]
    Output(#[source] io::Error),
}

/// The state that a count leaves in its checkpoint at the end.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Finished {
    finished: String,
}

/// The state of a listing in its checkpoint.
#[derive(Serialize, Deserialize)]
struct Saved<R> {
    rest: R,
    file: Option<Mark>,
}

impl<'a> Query<'a> {
    /// Makes a job of the whole search, without a checkpoint.
    pub fn job(self) -> Job<'a> {
        Job {
            query: self,
            part: Part::WHOLE,
            limit: None,
            checkpoint: None,
        }
    }
}

impl Job<'_> {
    /// Keeps only the solutions in one part of the search.
    pub fn part(mut self, part: Part) -> Self {
        self.part = part;
        self
    }

    /// Ends after this many solutions, those from before a checkpoint included.
    pub fn limit(mut self, limit: impl Into<BigUint>) -> Self {
        self.limit = Some(limit.into());
        self
    }

    /// Saves to a checkpoint, and goes on from it if it exists.
    pub fn checkpoint(mut self, checkpoint: Checkpoint) -> Self {
        self.checkpoint = Some(checkpoint);
        self
    }

    /// The exact number of solutions, by any method.
    pub fn count(&self) -> Result<BigUint, JobError> {
        if self.query.settings.engine == Engine::Links && self.checkpoint.is_none() {
            return Ok(self.tally()?.into());
        }
        let (control, journal) = (self.query.control(), self.journal("a count")?);
        if let Ok(Some(Finished { finished })) = journal.load()
            && let Ok(total) = finished.parse()
        {
            return Ok(total);
        }
        let pieces = self.pieces(&control)?;
        let counted = self
            .query
            .count_pieces(pieces, self.limit.as_ref(), &control, &journal);
        match &counted {
            Ok(total) => journal.save(&Finished {
                finished: total.to_string(),
            }),
            Err(_) => journal.saved()?,
        }
        counted
    }

    /// The same count, with what [`Subtotal::merge`] needs to add it to those of the other parts.
    pub fn subtotal(&self) -> Result<Subtotal, JobError> {
        Ok(Subtotal::new(self.identity(), self.count()?))
    }

    /// The number of solutions, having produced each one.
    pub fn tally(&self) -> Result<u64, JobError> {
        let journal = self.journal("a listing that is only tallied")?;
        self.list(&journal, journal.load()?, None, || (), || Ok(()))
    }

    /// Writes every solution to `out`, and returns how many there were.
    ///
    /// Each thread gets a function from `formatter`, which appends the text of a solution to a
    /// buffer, given its options in no particular order. Every write is of whole solutions, and
    /// no solution waits long to be flushed. A resumed job loses none, but after a crash it
    /// repeats those since the last save.
    pub fn write<F: FnMut(&[usize], &mut Vec<u8>) + Send>(
        &self,
        out: impl Write + Send,
        formatter: impl FnMut() -> F,
    ) -> Result<u64, JobError> {
        let journal = self.journal("a listing to a stream")?;
        self.write_text(&journal, journal.load()?, None, out, formatter)
    }

    /// As [`Job::write`], to a file that is kept in step with the checkpoint, so that even after a
    /// crash it ends up with each solution once. A file that holds anything else is refused.
    pub fn write_file<F: FnMut(&[usize], &mut Vec<u8>) + Send>(
        &self,
        path: impl AsRef<Path>,
        formatter: impl FnMut() -> F,
    ) -> Result<u64, JobError> {
        let (path, journal) = (path.as_ref(), self.journal("a listing to a file")?);
        let named = |error: io::Error| {
            let message = format!("{}: {error}", printable(&path.to_string_lossy()));
            JobError::Output(io::Error::new(error.kind(), message))
        };
        let saved: Option<Saved<Rest>> = journal.load()?;
        let mark = saved.as_ref().and_then(|saved| saved.file.as_ref());
        let file = ManagedFile::open(path, mark).map_err(named)?;
        match self.write_text(&journal, saved, Some(&file), file.writer(), formatter) {
            Err(JobError::Output(error)) => Err(named(error)),
            other => other,
        }
    }

    fn write_text<F: FnMut(&[usize], &mut Vec<u8>) + Send>(
        &self,
        journal: &Journal,
        saved: Option<Saved<Rest>>,
        file: Option<&ManagedFile>,
        out: impl Write + Send,
        mut formatter: impl FnMut() -> F,
    ) -> Result<u64, JobError> {
        let out = Mutex::new(io::Result::Ok(out));
        let written = || {
            let mut out = lock(&out);
            let error = out.as_mut().err();
            error.map_or(Ok(()), |error| {
                Err(std::mem::replace(error, error.kind().into()))
            })
        };
        let sink = || Text::new(&out, formatter());
        self.list(journal, saved, file, sink, written)
    }

    /// `written` says whether every solution reached the sinks' destination.
    fn list<S: Sink>(
        &self,
        journal: &Journal,
        saved: Option<Saved<Rest>>,
        file: Option<&ManagedFile>,
        sink: impl FnMut() -> S,
        written: impl FnOnce() -> io::Result<()>,
    ) -> Result<u64, JobError> {
        let control = self.query.control();
        let save = |rest: &Rest| {
            journal.save_with(|| {
                let file = file.map(ManagedFile::mark).transpose()?;
                Ok(Saved { rest, file })
            });
        };
        let mut rest = match saved {
            Some(saved) => saved.rest,
            None => {
                let rest = Rest::new(self.pieces(&control)?);
                // Nothing may be written to a file until a checkpoint accounts for it.
                if file.is_some() {
                    save(&rest);
                    journal.saved()?;
                }
                rest
            }
        };
        let limit = self.limit.as_ref().and_then(|limit| limit.try_into().ok());
        let listing = Listing {
            control: &control,
            journal,
            limit: Some(limit.unwrap_or(u64::MAX)),
        };
        let (_, ended) = listing.run(self.query.root(), &mut rest, sink, save);
        written().map_err(JobError::Output)?;
        save(&rest);
        if let Err(reason) = ended {
            journal.saved()?;
            return Err(Stopped::new(reason, rest.solutions).into());
        }
        Ok(rest.solutions)
    }

    fn pieces(&self, control: &Control) -> Result<Vec<Piece>, Stopped> {
        self.query
            .pieces(self.part, control)
            .map_err(|reason| Stopped::new(reason, 0u32))
    }

    fn identity(&self) -> Identity {
        let query = &self.query;
        let decisions = [&query.forced[..], &query.forbidden];
        Identity::new(query.problem, decisions, self.part, self.limit.as_ref())
    }

    fn journal(&self, question: &str) -> Result<Journal, CheckpointError> {
        match &self.checkpoint {
            Some(checkpoint) => Journal::open(checkpoint, question, self.identity()),
            None => Ok(Journal::default()),
        }
    }
}
