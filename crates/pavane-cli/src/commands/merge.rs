//! `pavane merge`: the count of a search that was run in parts.

use std::io::{self, Write};
use std::path::PathBuf;

use pavane::{Subtotal, format};

use crate::failure::{Failure, Status, warn};
use crate::input;

/// In bytes: room for the results of a million parts.
const LONGEST: usize = 1 << 28;

#[derive(clap::Args)]
pub struct Args {
    /// Files with the output of `count --part I/N --output json`, any number of parts in each;
    /// `-` or nothing for standard input
    #[arg(value_name = "RESULT")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let mut paths: Vec<_> = args.files.iter().map(|path| Some(path.as_path())).collect();
    if paths.is_empty() {
        paths.push(None);
    }
    let mut results = Vec::new();
    for path in paths {
        let name = input::name(path);
        let text = format::read_text(input::open(path)?, LONGEST)
            .map_err(|error| Failure::new(format_args!("cannot read {name}: {error}")))?;
        let found = Subtotal::parse_all(&text).map_err(|error| Failure::at(&name, error))?;
        if found.is_empty() {
            warn(format!("{name} is empty, as an unfinished part leaves it"));
        }
        let unknown = |(line, result): &(usize, Subtotal)| {
            Some((*line, result.unknown_fields().first()?.clone()))
        };
        if let Some((line, field)) = found.iter().find_map(unknown) {
            let field = format::printable(&field);
            warn(format_args!(
                "{name}: line {line}: the unknown field `{field}` is not used"
            ));
        }
        let several = found.len() > 1;
        results.extend(found.into_iter().map(|(line, result)| match several {
            true => (format!("{name}, line {line}"), result),
            false => (name.clone(), result),
        }));
    }
    writeln!(io::stdout(), "{}", Subtotal::merge(results)?)?;
    Ok(Status::Answered)
}
