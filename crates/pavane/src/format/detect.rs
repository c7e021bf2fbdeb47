//! Chooses the reader for some text.
//!
//! Almost any words are DLX text, so every other format that the text resembles is tried
//! together with DLX. The wrong reader gives up within a line or two.

use super::error::{Fault, refuse};
use super::{
    Format, Loaded, ParseError, dlx, ec, foreign, json, lp, market, matrix, miniexact, mps,
    or_library, sparse, warnings,
};

const ADVICE: &str = "name the format with --input-format";

/// One line with any of these is more likely a table or a program's data than a line of items.
const PUNCTUATION: [char; 8] = [',', ';', '"', '=', '[', '{', '(', '<'];

/// Reads text in a format that a flag or an extension names.
pub fn read_named_format(text: &str, format: Format) -> Result<Loaded, ParseError> {
    read_as(text, format).map_err(|fault| {
        let fault = match (foreign::text(text), read_any(text)) {
            (Some(what), _) if format.is_readable() => fault.but(what),
            (_, Ok(other)) if has_options(&other) => fault.but(readable_as(other.format)),
            _ => or_library_hint(fault, text),
        };
        ParseError::locate(fault, text, None)
    })
}

/// Reads text in the format that its content shows.
pub fn read_any(text: &str) -> Result<Loaded, ParseError> {
    if let Some(what) = foreign::text(text) {
        // Other formats are hardly ever DLX text by chance, and any names can be items.
        let Some(mut loaded) = read_as(text, Format::Dlx).ok().filter(has_options) else {
            let message = format_args!("{what}. If it is something else, {ADVICE}");
            return Err(ParseError::locate(Fault::at(text, message), text, None));
        };
        let doubt = format!("{what}, but is read as DLX text; {ADVICE}");
        loaded.warnings.push(doubt);
        return Ok(loaded);
    }
    let candidates = candidates(text);
    if let [Format::Dlx] = candidates[..] {
        let locate = |fault| ParseError::locate(or_library_hint(fault, text), text, None);
        return read_as_dlx_alone(text).map_err(locate);
    }
    let (mut readings, mut faults) = (Vec::new(), Vec::new());
    for &format in &candidates {
        match read_as(text, format) {
            Ok(loaded) => readings.push(loaded),
            Err(fault) => faults.push((format, fault)),
        }
    }
    let convincing = |loaded: &Loaded| convinces(loaded, text, &candidates);
    let Some(best) = readings.iter().position(convincing) else {
        return Err(refusal(text, &readings, faults));
    };
    let mut loaded = readings.remove(best);
    let warning = ambiguity(text, loaded.format, &readings, &faults);
    loaded.warnings.extend(warning);
    Ok(loaded)
}

/// The formats that the text resembles, the likeliest first.
fn candidates(text: &str) -> Vec<Format> {
    let mut formats = if json::resembles(text) {
        vec![Format::Json, Format::Dlx]
    } else if market::resembles(text) {
        vec![Format::Mtx, Format::Dlx]
    } else if mps::resembles(text) {
        vec![Format::Mps, Format::Dlx]
    } else if lp::resembles(text) {
        vec![Format::Lp, Format::Dlx]
    } else if miniexact::resembles(text) {
        vec![Format::Miniexact, Format::Dlx]
    } else if ec::resembles(text) {
        vec![Format::Ec, Format::Dlx]
    } else if !matrix::resembles(text) {
        vec![Format::Dlx]
    } else if !matrix::opens(text) && dlx::opens(text) {
        // Under a title, DLX text with items named 0 and 1 can pass for a matrix.
        vec![Format::Dlx, Format::Matrix]
    } else {
        vec![Format::Matrix, Format::Dlx]
    };
    formats.extend(sparse::resembles(text).then_some(Format::Sparse));
    formats
}

/// Whether a reading may be taken, if no likelier one is.
fn convinces(loaded: &Loaded, text: &str, candidates: &[Format]) -> bool {
    match loaded.format {
        Format::Dlx => has_options(loaded),
        // DLX text with a slip must not pass for a matrix, nor a matrix for column numbers.
        Format::Matrix => candidates[0] == Format::Matrix,
        Format::Sparse => !sparse::is_binary(text),
        _ => true,
    }
}

/// The likeliest format's fault, for text that has no convincing reading.
fn refusal(text: &str, readings: &[Loaded], faults: Vec<(Format, Fault)>) -> ParseError {
    let is_likeliest = |format| format == Format::Sparse && !sparse::is_binary(text);
    let (format, mut fault) = faults
        .into_iter()
        .min_by_key(|&(format, _)| !is_likeliest(format))
        .unwrap_or_else(|| (Format::Dlx, Fault::at(text, "the format is not clear")));
    if let Some(other) = readings.iter().find(|other| has_options(other)) {
        fault = fault.but(readable_as(other.format));
    }
    ParseError::locate(or_library_hint(fault, text), text, Some(format))
}

/// OR-Library's files are bare numbers, so they are never guessed, only suggested.
fn or_library_hint(fault: Fault, text: &str) -> Fault {
    let fits = |&format: &Format| read_as(text, format).is_ok_and(|loaded| has_options(&loaded));
    match [Format::Spp, Format::Scp].into_iter().find(fits) {
        Some(format) => fault.but(readable_as(format)),
        None => fault,
    }
}

/// A warning, if the text might as well have been meant as another format than the one `taken`.
fn ambiguity(
    text: &str,
    taken: Format,
    others: &[Loaded],
    faults: &[(Format, Fault)],
) -> Option<String> {
    let opens_with_numbers = matrix::opens(text);
    let is_plausible = |other: &&Loaded| has_options(other) || opens_with_numbers;
    let (other, claim) = match others.iter().find(is_plausible) {
        Some(other) => (other.format, "with another meaning".into()),
        None if opens_with_numbers && [Format::Dlx, Format::Ec].contains(&taken) => {
            let (other, fault) = faults.iter().find(|(other, _)| *other != Format::Dlx)?;
            (*other, format!("with a slip in line {}", fault.line(text)))
        }
        None => return None,
    };
    Some(format!(
        "this is ambiguous: it is read as {}, but is also {} {claim}; {ADVICE} (`{taken}` or `{other}`)",
        taken.description(),
        other.description(),
    ))
}

/// Reads text that resembles nothing else as DLX text.
fn read_as_dlx_alone(text: &str) -> Result<Loaded, Fault> {
    let mut loaded = read_as(text, Format::Dlx)?;
    if !has_options(&loaded) {
        let doubt = format!("as DLX text this has items but no options; {ADVICE}");
        let mut names = loaded.problem.items().map(|item| item.name());
        if names.any(|name| name.contains(PUNCTUATION)) {
            refuse!(text, "the format is not known: {doubt}");
        }
        loaded.warnings.push(doubt);
    }
    Ok(loaded)
}

/// Any one line is DLX text, so a reading without options proves little.
fn has_options(loaded: &Loaded) -> bool {
    loaded.problem.option_count() > 0
}

fn readable_as(format: Format) -> String {
    format!("it can be read with the input format `{format}`")
}

fn read_as(text: &str, format: Format) -> Result<Loaded, Fault> {
    if text.trim_start().is_empty() {
        refuse!(text, "the input is empty");
    }
    let (mut warnings, mut maximises) = (Vec::new(), false);
    let problem = match format {
        Format::Dlx => dlx::read(text),
        Format::Matrix | Format::Csv => matrix::read(text, &mut warnings),
        Format::Json if matrix::is_bracketed(text) => matrix::read(text, &mut warnings),
        Format::Json => json::read(text),
        Format::Miniexact => miniexact::read(text, &mut warnings),
        Format::Sparse => sparse::read(text),
        Format::Ec => ec::read(text),
        Format::Lp | Format::Mps => {
            let program = match format {
                Format::Lp => lp::read(text, &mut warnings)?,
                _ => mps::read(text, &mut warnings)?,
            };
            maximises = program.maximise.is_some();
            program.into_problem(&mut warnings)
        }
        Format::Spp => or_library::read_partitioning(text),
        Format::Scp => or_library::read_covering(text),
        Format::Mtx => market::read(text, &mut warnings),
        Format::Cnf | Format::Wcnf => {
            refuse!(text, "{} can be written but not read", format.description())
        }
    }?;
    Ok(Loaded {
        problem,
        format,
        maximises,
        warnings: warnings::placed(text, warnings),
    })
}
