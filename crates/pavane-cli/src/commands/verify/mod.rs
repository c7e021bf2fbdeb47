//! `pavane verify`: are these options a solution, and if not, which item is wrong?

mod claims;
mod spellings;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use pavane::Problem;

use crate::failure::{Failure, Status, fail};
use crate::input::{self, Fewest, Input, named_file};
use crate::output::Style;
pub(super) use claims::{is_numbers, numbered, read_claims};
use spellings::Claim;
pub(super) use spellings::Spellings;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    fewest: Fewest,

    /// Option numbers from 1, or a file of what `solve` printed [default: standard input]
    #[arg(value_name = "SOLUTION")]
    solution: Vec<String>,

    /// The style that the solutions were printed in [default: by their first line]
    #[arg(long, value_enum)]
    style: Option<Style>,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let given = args.solution.join(" ");
    let is_listed = given.contains(|c: char| c.is_ascii_digit()) && is_numbers(&given);
    let file = match &args.solution[..] {
        _ if is_listed => None,
        [] => None,
        [file] => Some(PathBuf::from(file)),
        _ => fail!("a solution is option numbers, or one file"),
    };
    let is_piped = |path: &Option<PathBuf>| named_file(path.as_deref()).is_none();
    if !is_listed && is_piped(&file) && is_piped(&args.input.file) {
        fail!("the problem and the solution cannot both be on standard input");
    }
    let problem = args.fewest.apply(args.input.read()?);
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut claims, mut status) = (0u64, Status::Answered);
    let mut judge = |claim: Claim| {
        let verdict = verdict(&problem, &claim).unwrap_or_else(|fault| {
            status = Status::NoSolution;
            format!("invalid: {fault}")
        });
        claims += 1;
        writeln!(out, "{verdict}")
    };
    if is_listed {
        judge(numbered(&given).map_err(Failure::new)?)?;
    } else {
        read_claims(Spellings::new(&problem), file.as_deref(), args.style, judge)?;
    }
    out.flush()?;
    if claims == 0 {
        fail!("{} holds no solution", input::name(file.as_deref()));
    }
    Ok(status)
}

fn verdict(problem: &Problem, claim: &Claim) -> Result<String, String> {
    problem
        .verify(&claim.options)
        .map_err(|violation| violation.to_string())?;
    let cost = problem.cost_of(&claim.options);
    match claim.cost {
        Some(claimed) if claimed != cost => Err(format!("the cost is {cost}, not {claimed}")),
        _ if problem.features().costs => Ok(format!("valid, cost {cost}")),
        _ => Ok("valid".into()),
    }
}
