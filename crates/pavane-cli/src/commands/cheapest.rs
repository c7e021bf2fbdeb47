//! `pavane cheapest`: the solution of least cost, or several in order.

use pavane::Unproved;

use super::answers::{no_solution, print_solutions};
use crate::failure::{Failure, Status, note, warn};
use crate::input::Input;
use crate::output::Style;
use crate::search::Flags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Print the N cheapest solutions, in order
    #[arg(
        short = 'k',
        long = "limit",
        value_name = "N",
        default_value_t = 1,
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    count: u64,

    /// How to print a solution
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: Style,

    #[command(flatten)]
    search: Flags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    let problem = run.read(&args.input)?;
    if !problem.features().costs {
        warn("no option has a cost, so every solution costs 0");
    }
    let query = run.query(&problem)?;
    let count = usize::try_from(args.count).unwrap_or(usize::MAX);
    match run.search(|| query.cheapest(count)) {
        Ok(solutions) if solutions.is_empty() => {
            no_solution(&query, &problem, args.output.no_solution())
        }
        Ok(solutions) => {
            print_solutions(&run, &problem, args.output, solutions.iter().map(Ok))?;
            Ok(Status::Answered)
        }
        Err(unproved) => {
            print_solutions(
                &run,
                &problem,
                args.output,
                unproved.solutions().iter().map(Ok),
            )?;
            let status = run.stopped(unproved.reason());
            note(so_far(&unproved));
            Ok(status)
        }
    }
}

/// What a search that was stopped does know.
fn so_far(unproved: &Unproved) -> String {
    let bound = unproved.lower_bound();
    let Some((best, gap)) = unproved.solutions().first().zip(unproved.gap()) else {
        return format!("No solution yet; if there is one, it costs at least {bound}");
    };
    let (cost, proved) = (best.cost(), unproved.proved());
    if proved > 0 {
        return format!(
            "The cheapest costs {cost}, but the list is proved only as far as solution {proved}"
        );
    }
    let share = gap as f64 / cost.abs().max(bound.abs()) as f64;
    format!(
        "The best so far costs {cost} and none costs less than {bound}: a gap of {gap} ({:.2}%)",
        100.0 * share
    )
}
