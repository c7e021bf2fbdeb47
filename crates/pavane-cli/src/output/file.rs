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
    (replace(path, write))
        .map_err(|error| Failure::new(format_args!("cannot write {}: {error}", shown(path))))
}

fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        // A device or a named pipe is written to, never replaced.
        return write(&mut File::create(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    write(draft.as_file_mut())?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.persist(&path).map_err(|failed| failed.error)?;
    Ok(())
}
