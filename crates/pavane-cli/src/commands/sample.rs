//! `pavane sample`: uniformly random solutions.

use pavane::Outcome;

use super::answers::{no_solution, print_solutions};
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::output::Style;
use crate::search::{Flags, Seed};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// How many to draw; each is independent of the others, so one may come twice
    #[arg(short, long = "number", value_name = "N", default_value_t = 1)]
    n: u64,

    #[command(flatten)]
    seed: Seed,

    /// How to print a solution
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: Style,

    #[command(flatten)]
    search: Flags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    let problem = run.read(&args.input)?;
    let query = run.query(&problem)?;
    let seed = args.seed.value();
    let samples = match run.search_or_abandon(&problem, || query.sample(args.n, seed)) {
        Outcome::Found(samples) => samples,
        Outcome::Stopped(reason) => return Ok(run.stopped(reason)),
        Outcome::Impossible => return no_solution(&query, &problem, args.output.no_solution()),
    };
    args.seed.report();
    let stop = run.search(|| print_solutions(&run, &problem, args.output, samples))?;
    Ok(stop.map_or(Status::Answered, |reason| run.stopped(reason)))
}
