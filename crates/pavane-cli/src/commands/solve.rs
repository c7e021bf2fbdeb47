//! `pavane solve`.

use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::output::{Printer, Style};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// How to print each solution
    #[arg(long, value_enum, default_value_t)]
    output: Style,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let problem = args.input.read()?;
    let mut printer = Printer::new(&problem, args.output);
    let solution = problem.query().solve().into_result()?;
    match &solution {
        Some(solution) => printer.print(solution.options())?,
        None => printer.print_none()?,
    }
    printer.finish()?;
    Ok(solution.map_or(Status::NoSolution, |_| Status::Answered))
}
