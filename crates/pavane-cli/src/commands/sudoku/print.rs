//! `pavane sudoku print`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use pavane::Stop;
use pavane_puzzles::sudoku::{Booklet, Entry, Paper, Solver, Ungraded, Verdict};

use super::source::Source;
use crate::failure::{Failure, Status, fail, warn};
use crate::input::named_file;
use crate::output::save;
use crate::search::Limits;

/// Some thousands of pages, all of which are held in memory.
const MOST_PUZZLES: usize = 20_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The file to write; several pages of SVG go to NAME-1.svg and so on [default: standard output]
    #[arg(long, short = 'o', value_name = "FILE")]
    to: Option<PathBuf>,

    /// The format [default: by the file's extension, or else pdf]
    #[arg(long, value_enum, value_name = "FORMAT")]
    output: Option<Format>,

    /// The size of the page: a4 or letter
    #[arg(long, default_value = "a4")]
    paper: Paper,

    /// How many puzzles go on a page [default: by their size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=30))]
    per_page: Option<u8>,

    /// The heading of each page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Leave out the pages of solutions
    #[arg(long)]
    no_solutions: bool,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Pdf,
    Svg,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let (run, path) = (args.limits.start()?, named_file(args.to.as_deref()));
    let extension = path
        .and_then(Path::extension)
        .map(|own| own.to_ascii_lowercase());
    let format = match (args.output, extension.as_ref().and_then(|own| own.to_str())) {
        (Some(format), _) => format,
        (None, Some("svg")) => Format::Svg,
        (None, Some("pdf") | None) => Format::Pdf,
        _ => fail!("name a .pdf or an .svg file, or the format with --output"),
    };
    if path.is_none() && format == Format::Pdf && io::stdout().is_terminal() {
        fail!("a terminal cannot show a PDF; name a file with --to");
    }
    let entries = run.abandonable("waiting for puzzles", || args.entries())?;

    let mut booklet = Booklet::new()
        .paper(args.paper)
        .title(args.title.clone().unwrap_or_default());
    if let Some(count) = args.per_page {
        booklet = booklet.per_page(count.into());
    }
    let mut solver = super::solver(&args.limits, &run);
    for entry in &entries {
        let added = args.add(entry, &mut solver, &mut booklet);
        added.map_err(|reason| run.stopped(reason))?;
    }
    let files = match format {
        Format::Pdf => vec![booklet.pdf()?],
        Format::Svg => booklet.svg().into_iter().map(String::into_bytes).collect(),
    };
    match (path, &files[..]) {
        (None, [only]) => io::stdout().write_all(only)?,
        (None, _) => fail!("SVG has a file for each page; name the first with --to"),
        (Some(path), [only]) => save(path, |file| file.write_all(only))?,
        (Some(path), _) => {
            for (page, bytes) in (1..).zip(&files) {
                let mut name = path.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{page}.svg"));
                save(&path.with_file_name(name), |file| file.write_all(bytes))?;
            }
        }
    }
    Ok(Status::Answered)
}

impl Args {
    /// All the puzzles. One that is malformed spoils the booklet, so nothing is printed.
    fn entries(&self) -> Result<Vec<Entry>, Failure> {
        let (mut reader, _) = self.source.open(None)?;
        let entries: Result<Vec<_>, _> = reader.by_ref().take(MOST_PUZZLES + 1).collect();
        self.source.warn_of(&mut reader);
        match entries.map_err(|error| self.source.failure(error))? {
            none if none.is_empty() => Err(self.source.failure("there is no puzzle")),
            all if all.len() <= MOST_PUZZLES => Ok(all),
            _ => Err(self.source.failure(format_args!(
                "that is over the limit of {MOST_PUZZLES} puzzles in a booklet"
            ))),
        }
    }

    fn add(&self, entry: &Entry, solver: &mut Solver, booklet: &mut Booklet) -> Result<(), Stop> {
        let (solution, fault) = match solver.check(entry.puzzle())? {
            Verdict::Unique(solution) => (Some(solution), None),
            Verdict::Several(solution, _) => (Some(solution), Some(Ungraded::Several)),
            Verdict::Impossible(_) => (None, Some(Ungraded::Impossible)),
        };
        let grade = match fault.map_or_else(|| solver.path(entry.puzzle()), Err) {
            Ok(path) => path.difficulty().to_string(),
            Err(Ungraded::Stopped(reason)) => return Err(reason),
            Err(_) => String::new(),
        };
        if let Some(fault) = fault {
            let (name, line) = (self.source.name(), entry.line());
            warn(format_args!("{name}: line {line}: {fault}"));
        }
        booklet.add(entry, &grade, solution.filter(|_| !self.no_solutions));
        Ok(())
    }
}
