//! `pavane pack`: polyominoes and polycubes.

mod counting;
mod listing;
mod source;
mod style;

use std::io::{self, IsTerminal, Write};

use pavane::format::Format;
use pavane::{Outcome, Query, Solution};
use pavane_puzzles::packing::{Model, Obstacle};

use crate::failure::{Failure, Status, note};
use crate::input::format_parser;
use crate::output::{is_coloured, write_problem};
use crate::search::{Flags, JobFlags, Run, Seed};
use source::Source;
use style::Style;

#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("question").args(["all", "count", "random", "hint", "explain", "export"])),
    group(clap::ArgGroup::new("long").args(["all", "count"])),
    mut_arg("part", |flag| flag.requires("long").conflicts_with("limit")),
    mut_arg("checkpoint", |flag| flag.requires("long").conflicts_with("limit")),
    mut_arg("seed", |flag| flag.requires("random")),
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// List every packing
    #[arg(long)]
    all: bool,

    /// Count the packings
    #[arg(long)]
    count: bool,

    /// List or count no more than N; with --random, draw N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with_all = ["hint", "explain", "export"])]
    limit: Option<u64>,

    /// Take packings that differ by a rotation or a reflection of the board as one
    #[arg(long)]
    distinct: bool,

    /// Draw a packing uniformly at random
    #[arg(long)]
    random: bool,

    #[command(flatten)]
    seed: Seed,

    /// Show where one more piece can go
    #[arg(long)]
    hint: bool,

    /// Look hard for the reason why there is no packing
    #[arg(long)]
    explain: bool,

    /// Write the exact cover problem instead of solving it
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, default_missing_value = "dlx", value_parser = format_parser(Format::is_writable))]
    export: Option<Format>,

    /// How to print a packing
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: Style,

    #[command(flatten)]
    search: Flags,

    #[command(flatten)]
    job: JobFlags,
}

/// What every question starts from.
struct Asking<'a> {
    args: &'a Args,
    run: &'a Run,
    model: &'a Model,
    query: Query<'a>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    let puzzle = run.abandonable("reading the puzzle", || args.source.read())?;
    if args.source.has_ranges(&puzzle) {
        return counting::table(&args, &run, &puzzle);
    }
    let model = source::model(&run, &puzzle, &args.source.leave)?;
    let asking = Asking::new(&args, &run, &model)?;
    if let Some(format) = args.export {
        if asking
            .query
            .forced()
            .chain(asking.query.forbidden())
            .next()
            .is_some()
        {
            return Err(Failure::new(
                "an exported problem cannot hold --force or --forbid",
            ));
        }
        write_problem(model.problem(), format)?;
        Ok(Status::Answered)
    } else if args.count {
        asking.count()
    } else if args.explain {
        asking.explain()
    } else if args.random {
        asking.random()
    } else if args.all || args.limit.is_some_and(|limit| limit > 1) {
        asking.list()
    } else {
        match run.watch_briskly(model.problem(), || asking.query.solve()) {
            Outcome::Found(solution) if args.hint => asking.hint(&solution),
            Outcome::Found(solution) => asking.show(&[solution]),
            Outcome::Impossible => asking.none(),
            Outcome::Stopped(reason) => Ok(run.stopped(reason)),
        }
    }
}

impl<'a> Asking<'a> {
    fn new(args: &'a Args, run: &'a Run, model: &'a Model) -> Result<Self, Failure> {
        let query = run.query(model.problem())?;
        Ok(Self {
            args,
            run,
            model,
            query,
        })
    }

    fn show(&self, solutions: &[Solution]) -> Result<Status, Failure> {
        let mut printer = self.args.output.printer(self.model);
        let mut out = self.run.outlet()?;
        for solution in solutions {
            printer.print(solution.options(), &mut out)?;
        }
        printer.finish(&mut out)?;
        Ok(Status::Answered)
    }

    fn random(&self) -> Result<Status, Failure> {
        let wanted = self.args.limit.unwrap_or(1);
        let classes = self.args.distinct.then(|| self.model.classes(&self.query));
        let draws = if classes.is_some() { u64::MAX } else { wanted };
        let seed = self.args.seed.value();
        let drawn = self.run.watch_briskly(self.model.problem(), || {
            let Some(samples) = self.query.sample(draws, seed).into_result()? else {
                return Ok(None);
            };
            // A class has one representative, so keeping only those is fair to the classes.
            let kept = samples.filter(|sample| match (sample, &classes) {
                (Ok(sample), Some(classes)) => classes.is_representative(sample.options()),
                _ => true,
            });
            kept.take(wanted as usize)
                .collect::<Result<Vec<_>, _>>()
                .map(Some)
        });
        match drawn.into() {
            Outcome::Found(solutions) => {
                self.args.seed.report();
                self.show(&solutions)
            }
            Outcome::Impossible => self.none(),
            Outcome::Stopped(reason) => Ok(self.run.stopped(reason)),
        }
    }

    fn hint(&self, solution: &Solution) -> Result<Status, Failure> {
        let forced = Vec::from_iter(self.query.forced());
        let Some(hint) = self.model.hint(solution.options(), &forced) else {
            note("There is nothing left to place.");
            return Ok(Status::Answered);
        };
        let options = Vec::from_iter(hint.placements().iter().map(|placement| placement.option()));
        let mut printer = self.args.output.printer(self.model);
        let mut out = io::stdout().lock();
        if let (Style::Picture, Some(last)) = (self.args.output, hint.placements().last()) {
            let [layer, row, column] = last.cells().next().unwrap_or_default().map(|n| n + 1);
            let layer = if hint.is_flat() {
                String::new()
            } else {
                format!("layer {layer}, ")
            };
            writeln!(
                out,
                "Place {} as shown, from {layer}row {row}, column {column}.",
                last.name()
            )?;
        }
        printer.print(&options, &mut out)?;
        printer.finish(&mut out)?;
        Ok(Status::Answered)
    }

    fn explain(&self) -> Result<Status, Failure> {
        let mut out = io::stdout();
        match self.run.watch(|| self.model.explain(&self.query)) {
            Ok(Some(obstacle)) if self.args.output == Style::Svg => {
                note(format_args!("No packing: {obstacle}."));
                let picture = obstacle.picture().cloned();
                write!(
                    out,
                    "{}",
                    picture.unwrap_or_else(|| self.model.picture()).svg()
                )?;
            }
            Ok(Some(obstacle)) => writeln!(out, "{}", described(&obstacle, &out))?,
            Ok(None) => writeln!(out, "There is a packing.")?,
            Err(reason) => return Ok(self.run.stopped(reason)),
        }
        Ok(Status::Answered)
    }

    fn none(&self) -> Result<Status, Failure> {
        if self.args.output == Style::Rows {
            io::stdout().write_all(crate::output::Style::Rows.no_solution())?;
        }
        self.say_why_not();
        Ok(Status::NoSolution)
    }

    fn say_why_not(&self) {
        note(match self.model.explain_quickly(&self.query) {
            Some(obstacle) => described(&obstacle, &io::stderr()),
            None => "No packing: every way has been tried (--explain looks for a reason).".into(),
        });
    }
}

fn described(obstacle: &Obstacle, stream: &impl IsTerminal) -> String {
    let picture = obstacle
        .picture()
        .map(|picture| picture.text(is_coloured(stream)));
    let text = format!("No packing: {obstacle}.\n{}", picture.unwrap_or_default());
    text.trim_end().to_owned()
}
