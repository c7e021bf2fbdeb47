//! A whole problem on its way out.

use std::fs;
use std::io;
use std::path::Path;

use pavane::Problem;
use pavane::format::{self, Format, WriteError};

use crate::failure::Failure;

/// Prints a problem.
pub fn write_problem(problem: &Problem, format: Format) -> Result<(), Failure> {
    Ok(format::write(problem, format, io::stdout().lock())?)
}

/// Writes a problem to a file. A refusal or a full disk leaves any earlier file as it was.
pub fn save_problem(problem: &Problem, format: Format, path: &Path) -> Result<(), Failure> {
    if path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
    {
        return Err(Failure::new(
            "pavane reads gzip but does not write it; pipe the output to gzip",
        ));
    }
    replace(problem, format, path).map_err(|error| match error {
        WriteError::Io(error) => {
            Failure::new(format_args!("cannot write {}: {error}", path.display()))
        }
        refusal => refusal.into(),
    })
}

fn replace(problem: &Problem, format: Format, path: &Path) -> Result<(), WriteError> {
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        // A device or a named pipe is written to, never replaced.
        return format::write(problem, format, fs::File::create(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    format::write(problem, format, &mut draft)?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.persist(&path).map_err(|failed| failed.error)?;
    Ok(())
}
