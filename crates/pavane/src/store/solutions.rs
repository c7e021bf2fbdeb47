//! A file of solutions that a resumed listing goes on with.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Room for a whole batch of solutions from any thread.
const BUFFER: usize = 1 << 17;

/// How much of the end of a managed file its checkpoint vouches for.
const TAIL: u64 = 4096;

/// How far a managed file had got when a checkpoint was saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mark {
    bytes: u64,
    /// The CRC-32 of the last of those bytes, or of the file's name while there are none.
    tail: u32,
}

/// A file of solutions that is kept in step with a checkpoint. Whatever was written after the last
/// save is cut off on resuming, since it will be listed again.
pub(crate) struct ManagedFile {
    file: File,
    name: Vec<u8>,
}

impl ManagedFile {
    /// Opens the file to go on from `mark`, or to begin. Nothing is cut from a file that is not
    /// the marked one.
    pub fn open(path: &Path, mark: Option<&Mark>) -> io::Result<Self> {
        let begun = mark.is_some_and(|mark| mark.bytes > 0);
        let mut options = File::options();
        let options = options.read(true).write(true).create(!begun);
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let managed = Self {
            file: options.open(path)?,
            name: name.to_vec(),
        };
        let refuse = |why: &str| Err(io::Error::other(why));
        // Some network file systems have no locks, which is no reason to give up.
        if let Err(std::fs::TryLockError::WouldBlock) = managed.file.try_lock() {
            return refuse("another run is writing to it");
        }
        let metadata = managed.file.metadata()?;
        let kept = mark.map_or(0, |mark| mark.bytes);
        match mark {
            _ if !metadata.is_file() => return refuse("it is not an ordinary file"),
            _ if metadata.len() < kept => return refuse("it is shorter than the checkpoint says"),
            _ if metadata.len() == 0 => {}
            None => return refuse("it is not empty, and no checkpoint accounts for it"),
            Some(mark) if managed.mark_at(kept)? == *mark => {}
            Some(_) => return refuse("it is not the file that the checkpoint was saved with"),
        }
        managed.file.set_len(kept)?;
        (&managed.file).seek(SeekFrom::End(0))?;
        Ok(managed)
    }

    pub fn writer(&self) -> impl Write + Send + '_ {
        BufWriter::with_capacity(BUFFER, &self.file)
    }

    /// Makes what has been written safe from a power cut, and marks the place.
    pub fn mark(&self) -> io::Result<Mark> {
        self.file.sync_data()?;
        self.mark_at((&self.file).stream_position()?)
    }

    /// Leaves the file's position at `bytes`.
    fn mark_at(&self, bytes: u64) -> io::Result<Mark> {
        let mut tail = vec![0; bytes.min(TAIL) as usize];
        (&self.file).seek(SeekFrom::Start(bytes.saturating_sub(TAIL)))?;
        (&self.file).read_exact(&mut tail)?;
        let tail = crc32fast::hash(if bytes == 0 { &self.name } else { &tail });
        Ok(Mark { bytes, tail })
    }
}
