//! `pavane sample`: uniformly random solutions.

use std::io::{self, Write};

use pavane::Outcome;

use super::solve::say_why_not;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::output::{Renderer, Style};
use crate::search::{Flags, Seed};

/// Samples are written in lots of about this many bytes.
const LOT: usize = 1 << 15;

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
    let samples = match run.watch_briskly(&problem, || query.sample(args.n, seed)) {
        Outcome::Found(samples) => samples,
        Outcome::Stopped(reason) => return Ok(run.stopped(reason)),
        Outcome::Impossible => {
            io::stdout().write_all(args.output.no_solution())?;
            return Ok(say_why_not(&query, &problem));
        }
    };
    args.seed.report();
    let (mut out, mut renderer) = (run.outlet()?, Renderer::new(&problem, args.output));
    let stop = run.watch(|| {
        let (mut text, mut stop) = (Vec::new(), None);
        for (index, sample) in samples.enumerate() {
            match sample {
                Ok(solution) => {
                    if index > 0 {
                        text.extend_from_slice(args.output.separator());
                    }
                    renderer.render(solution.options(), &mut text);
                }
                Err(reason) => stop = Some(reason),
            }
            if text.len() >= LOT {
                out.write_all(&std::mem::take(&mut text))?;
            }
        }
        out.write_all(&text)?;
        out.flush().map(|()| stop)
    })?;
    Ok(stop.map_or(Status::Answered, |reason| run.stopped(reason)))
}
