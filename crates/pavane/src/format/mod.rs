//! Problems as files: DLX text, 0/1 matrices, JSON, 0/1 programs and other tools' formats. A
//! [`Renderer`] writes their solutions.
//!
//! ```
//! use pavane::format::{self, Format};
//!
//! let problem: pavane::Problem = "a b c\na c\nb".parse()?;
//! let mut matrix = Vec::new();
//! format::write(&problem, Format::Matrix, &mut matrix)?;
//! assert_eq!(matrix, b"2 3\n1 0 1\n0 1 0\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ceiling;
mod cnf;
mod decode;
mod detect;
mod dlx;
mod ec;
mod error;
mod foreign;
mod json;
mod kind;
mod lp;
mod market;
mod matrix;
mod miniexact;
mod mps;
mod number;
mod numbered;
mod or_library;
mod program;
mod render;
mod sparse;
mod terms;
#[cfg(test)]
mod tests;
mod tidy;
mod warnings;
mod words;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::str::FromStr;

use crate::problem::Problem;
pub use crate::text::{printable, printable_json};
pub use decode::{Decoded, decode, to_text};
pub use error::{ParseError, ReadError, WriteError};
pub use kind::Format;
pub use render::{Renderer, Style};

/// The most bytes of text in a problem, once unpacked: some tens of millions of options.
const LONGEST: usize = 1 << 30;

/// A problem, with what was learnt in reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The problem.
    pub problem: Problem,
    /// The format that it was in.
    pub format: Format,
    /// Whether the file asks for the greatest value of an objective. Its costs are then negated, so
    /// that the cheapest solution is the one that it asks for.
    pub maximises: bool,
    /// What a person should be told, though the problem could be read. The wording may change.
    pub warnings: Vec<String>,
}

/// Reads a file in the format that its extension names, or else that its content shows.
pub fn read_file(path: impl AsRef<Path>) -> Result<Loaded, ReadError> {
    read(File::open(&path)?, Format::of_path(path))
}

/// Reads a stream to its end, through [`decode()`]. Without a `format`, the content decides.
pub fn read(source: impl Read, format: Option<Format>) -> Result<Loaded, ReadError> {
    let bytes = tidy::read_at_most(decode(source)?, LONGEST)?;
    let text = to_text(&bytes);
    let mut loaded = parse(&text, format)?;
    if let Cow::Owned(_) = text {
        let warning = "the text is not UTF-8, so it is read as Windows-1252";
        loaded.warnings.push(warning.into());
    }
    Ok(loaded)
}

/// Reads any text of at most `limit` bytes as [`read`] would, for those with formats of their own.
pub fn read_text(source: impl Read, limit: usize) -> io::Result<String> {
    let bytes = tidy::read_at_most(decode(source)?, limit)?;
    Ok(tidy::line_ends(&to_text(&bytes)).into_owned())
}

/// Reads a problem from text. Without a `format`, the content decides.
pub fn parse(text: &str, format: Option<Format>) -> Result<Loaded, ParseError> {
    let text = tidy::line_ends(text);
    let mut loaded = tidy::despite_odd_spaces(&text, |text| match format {
        Some(format) => detect::read_named_format(text, format),
        None => detect::read_any(text),
    })?;
    loaded.warnings.extend(warnings::about(&loaded.problem));
    for warning in &mut loaded.warnings {
        *warning = printable(warning).into_owned();
    }
    Ok(loaded)
}

/// Reads text in any format. [`parse`] also gives the warnings.
impl FromStr for Problem {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(parse(text, None)?.problem)
    }
}

/// Writes a problem, buffered. Options keep their numbers.
///
/// If the format cannot spell something that bears on the solutions or their costs, nothing is
/// written and the error names it. Names and labels are kept where the format has a place for them.
pub fn write(problem: &Problem, format: Format, mut out: impl Write) -> Result<(), WriteError> {
    let out = &mut Out::new(&mut out);
    match format {
        Format::Dlx => dlx::write(problem, out)?,
        Format::Matrix => matrix::write_spaced(problem, out)?,
        Format::Csv => matrix::write_csv(problem, out)?,
        Format::Json => json::write(problem, out)?,
        Format::Cnf => cnf::write(problem, out)?,
        Format::Wcnf => cnf::write_weighted(problem, out)?,
        Format::Lp => lp::write(problem, out)?,
        Format::Miniexact
        | Format::Ec
        | Format::Sparse
        | Format::Mps
        | Format::Spp
        | Format::Scp
        | Format::Mtx => {
            return Err(WriteError::ReadOnly(format));
        }
    }
    Ok(out.flush()?)
}

/// What the writers write to.
type Out<'a> = BufWriter<&'a mut dyn Write>;
