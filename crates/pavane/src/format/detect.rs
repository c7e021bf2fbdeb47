//! Chooses the reader for some text.
//!
//! Almost any words are DLX text, so every other format that the text resembles has DLX as its
//! rival. Both are tried: the wrong reader gives up within a line or two.

use super::error::Fault;
use super::{Format, Loaded, ParseError, dlx, ec, json, matrix, miniexact};

/// Reads text in a format that a flag or an extension names.
pub fn read_told(text: &str, format: Format) -> Result<Loaded, ParseError> {
    read_as(text, format).map_err(|fault| {
        let error = ParseError::locate(fault, text, None);
        match read_any(text) {
            Ok(other) if has_options(&other) => error.readable_as(other.format),
            _ => error,
        }
    })
}

/// Reads text in the format that its content shows.
pub fn read_any(text: &str) -> Result<Loaded, ParseError> {
    let as_dlx = read_as(text, Format::Dlx);
    let Some(rival) = resembled(text) else {
        return as_dlx.map_err(|fault| ParseError::locate(fault, text, None));
    };
    let as_rival = read_as(text, rival);
    // Under a title, DLX text with items named 0 and 1 can pass for a matrix.
    let favour_dlx = rival == Format::Matrix && !matrix::opens(text) && dlx::opens(text);
    let fits_dlx = as_dlx.as_ref().is_ok_and(has_options);
    let ambiguous = fits_dlx && as_rival.is_ok();
    let (format, result, other) = if favour_dlx || fits_dlx && as_rival.is_err() {
        (Format::Dlx, as_dlx, rival)
    } else {
        (rival, as_rival, Format::Dlx)
    };
    let mut loaded = result.map_err(|fault| ParseError::locate(fault, text, Some(format)))?;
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

/// Any one line is DLX text, so a reading without options proves little.
fn has_options(loaded: &Loaded) -> bool {
    loaded.problem.option_count() > 0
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

fn read_as(text: &str, format: Format) -> Result<Loaded, Fault> {
    if text.trim_start().is_empty() {
        return Err(Fault::new(0, "the input is empty"));
    }
    let mut warnings = Vec::new();
    let problem = match format {
        Format::Dlx => dlx::read(text),
        Format::Matrix | Format::Csv => matrix::read(text, &mut warnings),
        Format::Json if matrix::is_bracketed(text) => matrix::read(text, &mut warnings),
        Format::Json => json::read(text),
        Format::Miniexact => miniexact::read(text),
        Format::Ec => ec::read(text),
        Format::Cnf | Format::Wcnf | Format::Lp => {
            let name = format.description();
            Err(Fault::new(
                0,
                format_args!("{name} can be written but not read"),
            ))
        }
    }?;
    Ok(Loaded {
        problem,
        format,
        warnings,
    })
}
