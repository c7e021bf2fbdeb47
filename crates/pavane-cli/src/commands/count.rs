//! `pavane count`: how many solutions there are.

use std::io::{self, Write};

use pavane::BigUint;

use super::solve::uncoverable;
use crate::failure::{Failure, Status, note};
use crate::input::Input;
use crate::search::{Flags, JobFlags};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Count no further than this
    #[arg(long, value_name = "N")]
    limit: Option<BigUint>,

    /// Print how many solutions hold each option, which shows the forced and the useless ones
    #[arg(long, conflicts_with_all = ["limit", "part", "checkpoint"])]
    per_option: bool,

    /// How to print the count
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: Style,

    #[command(flatten)]
    search: Flags,

    #[command(flatten)]
    job: JobFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// The number, in decimal
    #[default]
    Text,
    /// A JSON object with "count", and what `pavane merge` needs to check a part
    Json,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    let problem = run.read(&args.input)?;
    if args.per_option {
        return super::per_option::run(&run, &problem, args.output == Style::Json);
    }
    let mut job = args.job.job(&run, &problem, "")?;
    if let Some(limit) = args.limit {
        job = job.limit(limit);
    }
    let counted = run.watch_briskly(&problem, || match args.output {
        Style::Text => job.count().map(|count| count.to_string()),
        Style::Json => job.subtotal().map(|subtotal| subtotal.to_string()),
    });
    match counted {
        Ok(count) => writeln!(io::stdout(), "{count}")?,
        Err(error) => return args.job.unfinished(&run, error),
    }
    if let Some(reason) = uncoverable(&problem) {
        note(format_args!("No solution: {reason}"));
    }
    Ok(Status::Answered)
}
