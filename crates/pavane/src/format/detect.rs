//! Chooses the reader for some text.
//!
//! Almost any words are DLX text, so every other format that the text resembles has DLX as its
//! rival. Both are tried: the wrong reader gives up within a line or two.

use super::error::Fault;
use super::{Format, Loaded, ParseError, dlx, ec, json, matrix, miniexact};
use crate::Problem;

/// Reads text in a format that a flag or an extension names.
pub fn read_told(text: &str, format: Format) -> Result<Loaded, ParseError> {
    conclude(text, format, read_as(text, format), false).map_err(|error| match read_any(text) {
        Ok(other) if other.problem.option_count() > 0 => error.readable_as(other.format),
        _ => error,
    })
}

/// Reads text in the format that its content shows.
pub fn read_any(text: &str) -> Result<Loaded, ParseError> {
    let as_dlx = read_as(text, Format::Dlx);
    let Some(rival) = resembled(text) else {
        return conclude(text, Format::Dlx, as_dlx, false);
    };
    let as_rival = read_as(text, rival);
    // Under a title, DLX text with items named 0 and 1 can pass for a matrix.
    let favour_dlx = rival == Format::Matrix && !matrix::opens(text) && dlx::opens(text);
    let fits_dlx = as_dlx.as_ref().is_ok_and(|dlx| dlx.option_count() > 0);
    let ambiguous = fits_dlx && as_rival.is_ok();
    let (format, result, other) = if favour_dlx || fits_dlx && as_rival.is_err() {
        (Format::Dlx, as_dlx, rival)
    } else {
        (rival, as_rival, Format::Dlx)
    };
    let mut loaded = conclude(text, format, result, true)?;
    if ambiguous {
        loaded.warnings.push(format!(
            "this is ambiguous: it is read as {}, but is also {} with another meaning; name the \
             input format (`{format}` or `{other}`) to settle it",
            format.description(),
            other.description(),
        ));
    }
    Ok(loaded)
}

/// The format other than DLX text that a glance at the text suggests.
fn resembled(text: &str) -> Option<Format> {
    if json::resembles(text) {
        Some(Format::Json)
    } else if miniexact::resembles(text) {
        Some(Format::Miniexact)
    } else if ec::resembles(text) {
        Some(Format::Ec)
    } else {
        matrix::resembles(text).then_some(Format::Matrix)
    }
}

fn read_as(text: &str, format: Format) -> Result<Problem, Fault> {
    if text.trim_start().is_empty() {
        return Err(Fault::new(0, "the input is empty"));
    }
    match format {
        Format::Dlx => dlx::read(text),
        Format::Matrix | Format::Csv => matrix::read(text),
        Format::Json if matrix::is_bracketed(text) => matrix::read(text),
        Format::Json => json::read(text),
        Format::Miniexact => miniexact::read(text),
        Format::Ec => ec::read(text),
        Format::Cnf | Format::Wcnf | Format::Lp => Err(Fault::new(
            0,
            format_args!("{} can be written but not read", format.description()),
        )),
    }
}

fn conclude(
    text: &str,
    format: Format,
    result: Result<Problem, Fault>,
    guessed: bool,
) -> Result<Loaded, ParseError> {
    match result {
        Ok(problem) => Ok(Loaded {
            problem,
            format,
            warnings: Vec::new(),
        }),
        Err(fault) => Err(ParseError::locate(fault, text, guessed.then_some(format))),
    }
}
