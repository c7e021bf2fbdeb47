//! `pavane estimate`: how many solutions to expect, and how long they would take to list.

use pavane::{Estimate, Interval, Magnitude};

use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::output::TextOrJson;
use crate::search::{Flags, counted, grouped, span};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// How many random probes to make [default: a second or two's worth]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    probes: Option<u64>,

    /// The seed of the probes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How to print the estimate
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: TextOrJson,

    #[command(flatten)]
    search: Flags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    let problem = run.read(&args.input)?;
    let query = run.query(&problem)?;
    let estimate = run.search_or_abandon(&problem, || query.estimate(args.seed, args.probes));
    let estimate = estimate.map_err(|reason| run.stopped(reason))?;
    run.print(match args.output {
        TextOrJson::Text => text(&estimate, run.threads()),
        TextOrJson::Json => json(&estimate, run.threads()),
    })?;
    let stopped = estimate.stopped().map(|reason| run.stopped(reason));
    Ok(stopped.unwrap_or(Status::Answered))
}

fn text(estimate: &Estimate, threads: usize) -> String {
    let (solutions, seconds) = (estimate.solutions(), estimate.seconds());
    if let Some(count) = estimate.exact() {
        let took = time(seconds.expected());
        return format!("solutions  exactly {count}\nlisting    took {took}");
    }
    let threads = counted(threads, "thread");
    let none_seen = solutions.expected().to_f64() == 0.0;
    let mut lines = vec![
        match none_seen {
            true => "solutions  none seen, which does not show that there are none".into(),
            false => format!("solutions  {}", range(solutions, |count| count.to_string())),
        },
        format!("listing    {} on {threads}", range(seconds, time)),
        format!("probes     {}", grouped(estimate.probes())),
    ];
    if seconds.high().is_none() || (solutions.high().is_none() && !none_seen) {
        lines.push("A few probes outweigh the rest, so the truth may be far higher.".into());
        lines.push("More --probes may settle it.".into());
    }
    if estimate.counts_on_symmetry() {
        lines.push("The time counts on symmetry, which --checkpoint and --part do without.".into());
        lines.push("For those, estimate with --engine tuned.".into());
    }
    if estimate.count_may_be_far_quicker() {
        lines.push("If you need only their number, `pavane count` may be far quicker.".into());
    }
    lines.join("\n")
}

fn range(interval: Interval, spell: impl Fn(Magnitude) -> String) -> String {
    let (expected, low) = (spell(interval.expected()), spell(interval.low()));
    match interval.high().map(spell) {
        Some(high) => format!("about {expected} (95% range: {low} to {high})"),
        None => format!("perhaps {expected} (probably over {low}; no upper bound)"),
    }
}

fn time(seconds: Magnitude) -> String {
    match seconds.to_f64() {
        finite if finite.is_finite() => span(finite),
        _ => format!("{seconds} s"),
    }
}

/// Magnitudes are strings, as counts are: they can be beyond any reader's numbers.
fn json(estimate: &Estimate, threads: usize) -> String {
    let interval = |interval: Interval| {
        serde_json::json!({
            "expected": interval.expected().to_string(),
            "low": interval.low().to_string(),
            "high": interval.high().map(|high| high.to_string()),
        })
    };
    let object = serde_json::json!({
        "solutions": interval(estimate.solutions()),
        "seconds": interval(estimate.seconds()),
        "exact": estimate.exact().map(|count| count.to_string()),
        "probes": estimate.probes(),
        "symmetry": estimate.counts_on_symmetry(),
        "count_may_be_far_quicker": estimate.count_may_be_far_quicker(),
        "threads": threads,
    });
    object.to_string()
}
