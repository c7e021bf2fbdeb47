//! Where a command's problem comes from: a file or standard input, in any format.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pavane::Problem;
use pavane::format::{self, Format, Loaded, ReadError};

use crate::failure::{Failure, fail, note, warn};

/// The arguments that name a problem.
#[derive(clap::Args)]
#[group(skip)]
pub struct Input {
    /// The problem; `-` or nothing for standard input
    pub file: Option<PathBuf>,

    /// The problem's format [default: by its extension, then by its content]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(Format::is_readable))]
    input_format: Option<Format>,

    /// Drop the upper bounds of the primary items: "exactly once" becomes "at least once"
    #[arg(long)]
    cover: bool,
}

/// The flag that puts a count of the options in place of their costs.
#[derive(clap::Args)]
#[group(skip)]
pub struct Fewest {
    /// Let every option cost 1
    #[arg(long)]
    pub fewest: bool,
}

impl Fewest {
    pub fn apply(&self, problem: Problem) -> Problem {
        match self.fewest {
            true => problem.with_costs(std::iter::repeat(1)),
            false => problem,
        }
    }
}

impl Input {
    /// Reads the problem, and prints any warnings about it.
    pub fn read(&self) -> Result<Problem, Failure> {
        Ok(self.load()?.problem)
    }

    /// As [`Input::read`], and tells which format it was in.
    pub fn load(&self) -> Result<Loaded, Failure> {
        let path = self.file.as_deref();
        let format = self.input_format.or_else(|| Format::of_path(path?));
        let name = name(path);
        let mut loaded = format::read(open(path)?, format).map_err(|error| {
            let guessed = match &error {
                ReadError::Parse(fault) => fault.guessed_format(),
                _ => None,
            };
            let advice = guessed.map_or_else(String::new, |format| {
                let format = format.description();
                format!("\nIt was taken for {format}; --input-format names another format.")
            });
            Failure::new(format_args!("{name}: {error}{advice}"))
        })?;
        for warning in &loaded.warnings {
            warn(format_args!("{name}: {warning}"));
        }
        if self.cover && matches!(loaded.format, Format::Mps | Format::Lp) {
            fail!(
                "{name} states its own limits, so --cover does not apply; write `>=` in its rows"
            );
        } else if self.cover {
            loaded.problem = loaded.problem.covering();
        }
        Ok(loaded)
    }
}

/// Parses the name of a format that passes `filter`.
pub fn format_parser(filter: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let names = Format::all()
        .filter(move |&format| filter(format))
        .map(Format::name);
    PossibleValuesParser::new(names).try_map(|name| Format::named(&name).ok_or("unknown format"))
}

/// The file that a path argument names, or `None` for a standard stream.
pub fn named_file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.as_os_str() != "-")
}

/// What to call an input in messages.
pub fn name(path: Option<&Path>) -> String {
    named_file(path).map_or_else(|| "standard input".into(), shown)
}

/// A path as messages show it.
pub fn shown(path: &Path) -> String {
    format::printable(&path.to_string_lossy()).into_owned()
}

/// Opens a file or standard input, as raw bytes: [`format::decode`] makes them text.
pub fn open(path: Option<&Path>) -> Result<Box<dyn Read + Send>, Failure> {
    let Some(file) = named_file(path) else {
        // Whoever forgot the file would otherwise take the wait for a hang.
        if path.is_none() && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            note(format!("Reading from the keyboard; {end} ends the input."));
        }
        return Ok(Box::new(io::stdin()));
    };
    match File::open(file) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) => fail!("cannot read {}: {error}", shown(file)),
    }
}
