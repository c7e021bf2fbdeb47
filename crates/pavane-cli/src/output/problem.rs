//! A whole problem on its way out.

use std::io;
use std::path::Path;

use pavane::Problem;
use pavane::format::{self, Format};

use super::file::save;
use crate::failure::{Failure, fail};

/// Prints a problem.
pub fn write_problem(problem: &Problem, format: Format) -> Result<(), Failure> {
    Ok(format::write(problem, format, io::stdout().lock())?)
}

/// Writes a problem to a file. A refusal or a full disk leaves any earlier file as it was.
pub fn save_problem(problem: &Problem, format: Format, path: &Path) -> Result<(), Failure> {
    if path
        .extension()
        .is_some_and(|own| own.eq_ignore_ascii_case("gz"))
    {
        fail!("pavane reads gzip but does not write it; pipe the output to gzip");
    }
    save(path, |file| format::write(problem, format, file))
}
