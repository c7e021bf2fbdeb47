//! `pavane verify`: are these options a solution, and if not, which item is wrong?

mod claims;
mod spellings;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use pavane::Problem;

use crate::failure::{Failure, Status};
use crate::input::{self, Input, named_file};
use crate::output::Style;
use claims::{Claim, is_numbers, numbered, read_claims};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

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
        _ => return Err(Failure::new("a solution is option numbers, or one file")),
    };
    if !is_listed
        && named_file(file.as_deref())
            .or(named_file(args.input.file.as_deref()))
            .is_none()
    {
        return Err(Failure::new(
            "the problem and the solution cannot both be on standard input",
        ));
    }
    let problem = args.input.read()?;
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
        read_claims(&problem, file.as_deref(), args.style, judge)?;
    }
    out.flush()?;
    if claims == 0 {
        return Err(Failure::new(format_args!(
            "{} holds no solution",
            input::name(file.as_deref())
        )));
    }
    Ok(status)
}

fn verdict(problem: &Problem, claim: &Claim) -> Result<String, String> {
    problem
        .verify(&claim.options)
        .map_err(|violation| violation.to_string())?;
    let options = claim
        .options
        .iter()
        .filter_map(|&option| problem.option(option));
    let cost: i128 = options.map(|option| i128::from(option.cost())).sum();
    match claim.cost {
        Some(claimed) if claimed != cost => Err(format!("the cost is {cost}, not {claimed}")),
        _ if problem.features().costs => Ok(format!("valid, cost {cost}")),
        _ => Ok("valid".into()),
    }
}
