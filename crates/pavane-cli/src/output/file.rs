//! Writing a file so that a refusal or a full disk leaves any earlier one as it was.

use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::failure::Failure;
use crate::input::shown;

/// Replaces a file with what `write` puts into a new one.
pub fn save<E: Error + From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), Failure> {
    let written = match fs::metadata(path) {
        // A device or a named pipe is written to, never replaced.
        Ok(earlier) if !earlier.is_file() => File::create(path)
            .map_err(E::from)
            .and_then(|mut file| write(&mut file)),
        _ => pavane::replace_file(path, write),
    };
    written.map_err(|error| Failure::new(format_args!("cannot write {}: {error}", shown(path))))
}
