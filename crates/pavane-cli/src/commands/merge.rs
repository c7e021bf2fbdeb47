//! `pavane merge`: the count of a search that was run in parts.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use pavane::{Subtotal, format};

use crate::failure::{Failure, Status, warn};
use crate::input;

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
        let (name, mut text) = (input::name(path), String::new());
        format::decode(input::open(path)?)
            .and_then(|mut reader| reader.read_to_string(&mut text))
            .map_err(|error| Failure::new(format_args!("cannot read {name}: {error}")))?;
        let found = Subtotal::parse_all(&text)
            .map_err(|error| Failure::new(format_args!("{name}: {error}")))?;
        if found.is_empty() {
            warn(format_args!(
                "{name} is empty, as an unfinished part leaves it"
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
