//! Reads solutions back, as `solve` prints them or as people type them.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use pavane::{Problem, format};

use super::spellings::Spellings;
use crate::failure::Failure;
use crate::input;
use crate::output::Style;

/// A claimed solution, with its options numbered from 0.
#[derive(Default)]
pub struct Claim {
    pub options: Vec<usize>,
    pub cost: Option<i128>,
}

/// Reads solutions in any style that `solve` prints. The first line says which.
pub fn read_claims(
    problem: &Problem,
    file: Option<&Path>,
    mut judge: impl FnMut(Claim) -> io::Result<()>,
) -> Result<(), Failure> {
    let name = input::name(file);
    let unreadable = |error| Failure::new(format_args!("{name}: {error}"));
    let mut source = BufReader::new(format::decode(input::open(file)?).map_err(unreadable)?);
    let lines = std::iter::from_fn(|| next_line(&mut source).transpose());
    let (mut spellings, mut style, mut blanks) = (Spellings::new(problem), None, 0);
    for (line, number) in lines.zip(1u64..) {
        let line = line.map_err(unreadable)?;
        let line = line.trim();
        if line.is_empty() {
            blanks += 1;
            spellings.take().map_or(Ok(()), &mut judge)?;
            continue;
        }
        let claim = match *style.get_or_insert_with(|| style_of(line)) {
            Style::Rows => numbered(line).map(Some),
            Style::Json => from_json(line).map(Some),
            Style::Names => spellings.add(line).map(|()| None),
        };
        let claim =
            claim.map_err(|fault| Failure::new(format_args!("{name}: line {number}: {fault}")))?;
        claim.map_or(Ok(()), &mut judge)?;
    }
    // As rows, the empty solution is an empty line; among other lines, that is only a stray.
    let empty = (style.is_none() && blanks > 0).then(Claim::default);
    Ok(spellings.take().or(empty).map_or(Ok(()), judge)?)
}

fn next_line(source: impl BufRead) -> io::Result<Option<String>> {
    /// In bytes: room for a solution of ten million options.
    const LONGEST: u64 = 1 << 27;
    let mut line = String::new();
    match source.take(LONGEST).read_line(&mut line)? as u64 {
        0 => Ok(None),
        LONGEST => Err(io::Error::other(format!(
            "a line is over the limit of {} MiB",
            LONGEST >> 20
        ))),
        _ => Ok(Some(line)),
    }
}

fn style_of(line: &str) -> Style {
    if line.starts_with('{') && line.contains("\"options\"") {
        Style::Json
    } else if is_numbers(line) {
        Style::Rows
    } else {
        Style::Names
    }
}

pub fn is_numbers(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_ascii_digit() || c.is_whitespace() || "[],".contains(c))
}

pub fn numbered(text: &str) -> Result<Claim, String> {
    let words = text.split(|c: char| c.is_whitespace() || "[],".contains(c));
    let index = |word: &str| {
        index(
            word.parse()
                .map_err(|_| format!("`{word}` is not an option number"))?,
        )
    };
    let options = words
        .filter(|word| !word.is_empty())
        .map(index)
        .collect::<Result<_, _>>()?;
    Ok(Claim {
        options,
        cost: None,
    })
}

fn from_json(line: &str) -> Result<Claim, String> {
    #[derive(serde::Deserialize)]
    struct Printed {
        options: Vec<usize>,
        cost: Option<i128>,
    }
    let Printed { options, cost } =
        serde_json::from_str(line).map_err(|error| error.to_string())?;
    Ok(Claim {
        options: options.into_iter().map(index).collect::<Result<_, _>>()?,
        cost,
    })
}

fn index(number: usize) -> Result<usize, String> {
    number
        .checked_sub(1)
        .ok_or_else(|| "there is no option 0: options are numbered from 1".into())
}
