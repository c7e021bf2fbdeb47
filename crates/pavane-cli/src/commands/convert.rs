//! `pavane convert`: the same problem in another format.

use std::path::PathBuf;

use itertools::Itertools;
use pavane::format::Format;

use crate::failure::{Failure, Status, fail, warn};
use crate::input::{Fewest, Input, format_parser, named_file};
use crate::output::{save_problem, write_problem};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Where to write it; `-` or nothing for standard output
    destination: Option<PathBuf>,

    /// The format to write [default: by the destination's extension]
    #[arg(long, alias = "output", value_name = "FORMAT", value_parser = format_parser(Format::is_writable))]
    to: Option<Format>,

    #[command(flatten)]
    fewest: Fewest,

    /// Leave the costs out, for a format that cannot spell them
    #[arg(long, conflicts_with = "fewest")]
    without_costs: bool,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let destination = named_file(args.destination.as_deref());
    let Some(format) = args.to.or_else(|| Format::of_path(destination?)) else {
        let writable = Format::all().filter(|format| format.is_writable());
        fail!(
            "name a format with --to: {}",
            writable.map(Format::name).join(", ")
        );
    };
    let mut problem = args.fewest.apply(args.input.read()?);
    if args.without_costs {
        problem = problem.with_costs([]);
    }
    match destination {
        Some(path) => save_problem(&problem, format, path)?,
        None => write_problem(&problem, format)?,
    }
    if problem.features().labels && !matches!(format, Format::Csv | Format::Json) {
        let fate = match format {
            Format::Dlx => "become comments",
            _ => "are left out",
        };
        warn(format!(
            "the options' labels {fate}; CSV and JSON keep them"
        ));
    }
    Ok(Status::Answered)
}
