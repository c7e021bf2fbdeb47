//! `pavane solve`: one solution, or all of them.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use pavane::format::printable;
use pavane::{Outcome, Part, Problem, Query};

use crate::failure::{Failure, Status, note};
use crate::input::Input;
use crate::output::{Renderer, Style};
use crate::search::{Flags, JobFlags, Run};

#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("listing").args(["all", "limit"]).multiple(true)),
    mut_arg("part", |flag| flag.requires("listing")),
    mut_arg("checkpoint", |flag| flag.requires("listing")),
)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// List every solution
    #[arg(long)]
    all: bool,

    /// List at most this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Print only how many solutions there were
    #[arg(long, short)]
    quiet: bool,

    /// How to print a solution
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: Style,

    /// List into this new file; with --checkpoint, no solution is ever lost or repeated in it
    #[arg(
        long,
        value_name = "FILE",
        requires = "listing",
        conflicts_with = "quiet"
    )]
    to: Option<PathBuf>,

    #[command(flatten)]
    search: Flags,

    #[command(flatten)]
    job: JobFlags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    let problem = run.read(&args.input)?;
    // The methods for finding one solution are far stronger than a listing that ends early.
    let is_a_job = args.to.is_some() || args.job.part.is_some() || args.job.checkpoint.is_some();
    if is_a_job || args.limit.map_or(args.all, |limit| limit > 1) {
        list(&args, &run, &problem)
    } else {
        find_one(&args, &run, &problem)
    }
}

fn find_one(args: &Args, run: &Run, problem: &Problem) -> Result<Status, Failure> {
    let query = run.query(problem)?;
    match run.watch_briskly(problem, || query.solve()) {
        Outcome::Found(_) if args.quiet => writeln!(io::stdout(), "1")?,
        Outcome::Found(solution) => {
            let mut text = Vec::new();
            Renderer::new(problem, args.output).render(solution.options(), &mut text);
            let mut out = run.outlet()?;
            out.write_all(&text)?;
            out.flush()?;
        }
        Outcome::Impossible => return none(args, run, problem),
        Outcome::Stopped(reason) => return Ok(run.stopped(reason)),
    }
    Ok(Status::Answered)
}

fn list(args: &Args, run: &Run, problem: &Problem) -> Result<Status, Failure> {
    let style = args.output.to_possible_value().expect("no style is hidden");
    let label = format!("--output {}", style.get_name());
    let mut job = args.job.job(run, problem, &label)?;
    if let Some(limit) = args.limit {
        job = job.limit(limit);
    }
    // The separator follows each solution, so that listings can be joined end to end.
    let formatter = || {
        let mut renderer = Renderer::new(problem, args.output);
        move |options: &[usize], text: &mut Vec<u8>| {
            renderer.render(options, text);
            text.extend_from_slice(renderer.style().separator());
        }
    };
    let out = run.outlet()?;
    let listed = match &args.to {
        _ if args.quiet => run.watch_briskly(problem, || job.tally()),
        Some(path) => run.watch(|| job.write_file(path, formatter)),
        None => run.watch_briskly(problem, || job.write(out, formatter)),
    };
    match listed {
        // An empty part says nothing about the problem, and must not fail a job queue.
        Ok(0) if args.job.part.is_none_or(|part| part == Part::WHOLE) => none(args, run, problem),
        Ok(tally) => {
            if args.quiet || args.to.is_some() {
                writeln!(io::stdout(), "{tally}")?;
            }
            Ok(Status::Answered)
        }
        Err(error) => args.job.unfinished(run, error),
    }
}

fn none(args: &Args, run: &Run, problem: &Problem) -> Result<Status, Failure> {
    if args.quiet || args.to.is_some() {
        writeln!(io::stdout(), "0")?;
    } else {
        io::stdout().write_all(args.output.no_solution())?;
    }
    Ok(say_why_not(&run.query(problem)?, problem))
}

/// Says that there is no solution, with the reason if one is at hand.
pub fn say_why_not(query: &Query, problem: &Problem) -> Status {
    note(match query.explain_quickly() {
        Some(reason) => format!("No solution: {}", reason.summary(problem)),
        None => "No solution (`pavane explain` looks for the reason)".into(),
    });
    Status::NoSolution
}

/// Describes the first item that is in too few options, if there is one.
pub fn uncoverable(problem: &Problem) -> Option<String> {
    let mut holders = vec![0; problem.item_count()];
    let entries = problem.options().flat_map(|option| option.entries());
    entries.for_each(|(item, _)| holders[item.index()] += 1);
    problem.items().zip(holders).find_map(|(item, holders)| {
        let (name, need) = (printable(item.name()), *item.bounds()?.start());
        match holders {
            _ if holders >= need => None,
            0 => Some(format!("item `{name}` is in no option")),
            _ => Some(format!(
                "item `{name}` needs {need} options and is in only {holders}"
            )),
        }
    })
}
