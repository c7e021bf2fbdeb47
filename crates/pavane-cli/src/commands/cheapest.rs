//! `pavane cheapest`: the solution of least cost, or several in order.

use pavane::{Gap, Problem, Ranking};

use super::answers::{no_solution, print_solutions};
use super::start::Start;
use crate::failure::{Failure, Status, note, warn};
use crate::input::{Fewest, Input};
use crate::output::Style;
use crate::search::Flags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    fewest: Fewest,

    /// Look for the dearest instead; with --fewest, for the most options
    #[arg(long, alias = "maximize")]
    maximise: bool,

    /// Print the N best solutions, in order
    #[arg(
        short = 'k',
        long = "limit",
        value_name = "N",
        default_value_t = 1,
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    count: u64,

    /// Stop once no solution can be better by more than this: a cost, as 40, or a percentage, as 1%
    #[arg(long, allow_hyphen_values = true)]
    gap: Option<Gap>,

    /// A solution to improve on: option numbers or labels, or a file of what pavane printed
    #[arg(long, value_name = "SOLUTION")]
    start: Option<Start>,

    /// How to print a solution
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: Style,

    #[command(flatten)]
    search: Flags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    if let Some(start) = &args.start {
        start.check_beside(&args.input)?;
    }
    let loaded = run.load(&args.input)?;
    // The costs of a file that maximises are negated already.
    let maximises = args.maximise && (args.fewest.fewest || !loaded.maximises);
    let problem = args.fewest.apply(loaded.problem);
    if !problem.features().costs && problem.option_count() > 0 {
        warn("no option has a cost, so every solution costs 0; --fewest makes each cost 1");
    }
    let query = run.query(&problem)?;
    let mut optimiser = query.optimiser();
    if maximises {
        optimiser = optimiser.maximise();
    }
    if let Some(gap) = args.gap {
        optimiser = optimiser.gap(gap);
    }
    if let Some(start) = &args.start {
        optimiser = run.abandonable("reading the start", || start.give(optimiser, &problem))?;
    }
    let count = usize::try_from(args.count).unwrap_or(usize::MAX);
    let print = |problem: &Problem, ranking: &Ranking| {
        print_solutions(
            &run,
            problem,
            args.output,
            ranking.solutions().iter().map(Ok),
        )
    };
    match run.search(|| optimiser.best(count)) {
        Ok(ranking) if ranking.solutions().is_empty() => {
            no_solution(&query, &problem, args.output.no_solution())
        }
        Ok(ranking) => {
            print(&problem, &ranking)?;
            if ranking.proved() < ranking.solutions().len() {
                let known = known(&ranking, maximises);
                note(format_args!("Stopped within --gap. {known}"));
            }
            Ok(Status::Answered)
        }
        Err(unproved) => {
            print(&problem, unproved.so_far())?;
            let status = run.stopped(unproved.reason());
            note(known(unproved.so_far(), maximises));
            Ok(status)
        }
    }
}

/// What a search that ended before its proof does know.
fn known(ranking: &Ranking, maximises: bool) -> String {
    let (best, beyond, limit) = match maximises {
        true => ("dearest", "more", "most"),
        false => ("cheapest", "less", "least"),
    };
    let Some(bound) = ranking.bound() else {
        return "No solution yet".into();
    };
    let Some((first, gap)) = ranking.solutions().first().zip(ranking.gap()) else {
        return format!("No solution yet; if there is one, it costs at {limit} {bound}");
    };
    let (cost, proved) = (first.cost(), ranking.proved());
    if proved > 0 {
        return format!(
            "The {best} costs {cost}, but the list is proved only as far as solution {proved}"
        );
    }
    // Between costs of opposite signs, a percentage means nothing.
    let share = match 100.0 * (gap as f64 / cost.abs().max(bound.abs()) as f64) {
        share @ ..=100.0 => format!(" ({share:.2}%)"),
        _ => String::new(),
    };
    format!(
        "The best so far costs {cost} and none costs {beyond} than {bound}: a gap of {gap}{share}"
    )
}
