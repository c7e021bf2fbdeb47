//! `pavane completions` and `pavane manual`, both made from the definitions of the commands.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;

use super::Arguments;
use crate::failure::{Failure, Status};
use crate::input::shown;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

#[derive(clap::Args)]
pub struct Pages {
    /// Where to write pavane.1, pavane-solve.1 and the rest [default: print the first]
    folder: Option<PathBuf>,
}

pub fn completions(args: Completions) -> Result<Status, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Arguments::command(), "pavane", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Answered)
}

pub fn pages(args: Pages) -> Result<Status, Failure> {
    match args.folder {
        None => clap_mangen::Man::new(Arguments::command()).render(&mut io::stdout())?,
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), &folder))
            .map_err(|error| Failure::at(format!("cannot write in {}", shown(&folder)), error))?,
    }
    Ok(Status::Answered)
}
