//! The checkpoint file: how it is laid out and checked. A count's state can be gigabytes, so
//! everything is streamed.
//!
//! The file has four lines: `pavane checkpoint 1`; a JSON header that says whose it is; the state,
//! as JSON; and `crc32` with the checksum of all that came before.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoint::CheckpointFault as Fault;
use super::replace_file;

const MAGIC: &str = "pavane checkpoint ";
const VERSION: &str = "1\n";

/// Checks the whole file and reads its header. `None` if there is no file, or an empty one such as
/// `mktemp` leaves.
pub fn read_header<H: DeserializeOwned>(path: &Path) -> Result<Option<H>, Fault> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Fault::Unreadable(error)),
        // A save would replace a device or a pipe, not write to it.
        Ok(metadata) if !metadata.is_file() => return Err(Fault::NotACheckpoint),
        Ok(metadata) if metadata.len() == 0 => return Ok(None),
        Ok(_) => {}
    }
    match check(path).map_err(Fault::Unreadable)? {
        Some(fault) => Err(fault),
        None => read_line(path, 1).map(Some),
    }
}

/// Reads the state of a file that [`read_header`] has passed.
pub fn read_state<T: DeserializeOwned>(path: &Path) -> Result<T, Fault> {
    read_line(path, 2)
}

pub fn write(path: &Path, header: &impl Serialize, state: &impl Serialize) -> io::Result<()> {
    replace_file(path, |draft| {
        let mut out = BufWriter::new(Summing::new(&*draft));
        write!(out, "{MAGIC}{VERSION}")?;
        serde_json::to_writer(&mut out, header)?;
        writeln!(out)?;
        serde_json::to_writer(&mut out, state)?;
        writeln!(out)?;
        let last_line = out.into_inner()?.last_line();
        draft.write_all(last_line.as_bytes())
    })
}

fn check(path: &Path) -> io::Result<Option<Fault>> {
    let (file, mut start, mut end) = (&mut File::open(path)?, Vec::new(), Vec::new());
    file.take((MAGIC.len() + VERSION.len()) as u64)
        .read_to_end(&mut start)?;
    let Some(version) = start.strip_prefix(MAGIC.as_bytes()) else {
        return Ok(Some(Fault::NotACheckpoint));
    };
    let mut sum = Summing::new(io::sink());
    let summed = file.seek(SeekFrom::End(-(sum.last_line().len() as i64)))?;
    file.read_to_end(&mut end)?;
    file.rewind()?;
    io::copy(&mut file.take(summed), &mut sum)?;
    Ok(if end != sum.last_line().as_bytes() {
        Some(Fault::Damaged)
    } else {
        (version != VERSION.as_bytes()).then_some(Fault::Version)
    })
}

/// The JSON value that follows so many lines.
fn read_line<T: DeserializeOwned>(path: &Path, lines_before: usize) -> Result<T, Fault> {
    let mut reader = BufReader::new(File::open(path).map_err(Fault::Unreadable)?);
    for _ in 0..lines_before {
        reader.skip_until(b'\n').map_err(Fault::Unreadable)?;
    }
    T::deserialize(&mut serde_json::Deserializer::from_reader(reader)).map_err(|error| {
        if error.is_io() {
            Fault::Unreadable(error.into())
        } else {
            Fault::Version
        }
    })
}

/// A writer that keeps the checksum of what has gone through it.
struct Summing<W>(W, crc32fast::Hasher);

impl<W> Summing<W> {
    fn new(out: W) -> Self {
        Self(out, crc32fast::Hasher::new())
    }

    fn last_line(&self) -> String {
        format!("crc32 {:08x}\n", self.1.clone().finalize())
    }
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
