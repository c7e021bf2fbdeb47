//! Problems as files.

mod decode;
mod dlx;
mod error;
mod kind;
mod words;

use std::io::Read;

use crate::Problem;
pub use decode::{Decoded, decode};
pub use error::{ParseError, ReadError, WriteError};
pub use kind::Format;

/// A problem, with what was learnt in reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The problem.
    pub problem: Problem,
    /// The format that it was in.
    pub format: Format,
    /// What a person should be told, though the problem could be read. The wording may change.
    pub warnings: Vec<String>,
}

/// Reads a problem to the end of `source`.
pub fn read(source: impl Read, format: Option<Format>) -> Result<Loaded, ReadError> {
    let text = std::io::read_to_string(decode(source)?)?;
    Ok(parse(&text, format)?)
}

/// Reads a problem from text.
pub fn parse(text: &str, _format: Option<Format>) -> Result<Loaded, ParseError> {
    let problem = dlx::read(text).map_err(|fault| ParseError::locate(fault, text, None))?;
    Ok(Loaded {
        problem,
        format: Format::Dlx,
        warnings: Vec::new(),
    })
}
