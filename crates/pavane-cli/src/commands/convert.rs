//! `pavane convert`: the same problem in another format.

use std::path::PathBuf;

use itertools::Itertools;
use pavane::format::Format;
use pavane::{BuildError, Problem};

use crate::failure::{Failure, Status, fail, warn};
use crate::input::{Input, format_parser, named_file};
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

    /// Leave the costs out, for a format that cannot spell them
    #[arg(long)]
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
    let mut problem = args.input.read()?;
    if args.without_costs {
        problem = without_costs(&problem)?;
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

fn without_costs(problem: &Problem) -> Result<Problem, BuildError> {
    let mut builder = Problem::builder();
    for item in problem.items() {
        match item.bounds() {
            Some(bounds) => builder.bounded(item.name(), bounds)?,
            None => builder.secondary(item.name())?,
        };
    }
    for option in problem.options() {
        let mut copy = builder.option::<usize>([])?;
        for (item, colour) in option.entries() {
            copy = match colour {
                Some(colour) => copy.coloured(item.index(), colour)?,
                None => copy.item(item.index())?,
            };
        }
        if let Some(label) = option.label() {
            copy.label(label);
        }
    }
    Ok(builder.build())
}
