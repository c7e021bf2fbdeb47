//! Where the puzzle comes from: a file, shortcuts, or both.

use std::path::PathBuf;

use pavane::format::printable;
use pavane_puzzles::packing::{Model, Puzzle};

use crate::failure::{Failure, warn};
use crate::input;
use crate::search::Run;

#[derive(clap::Args)]
#[group(skip)]
pub struct Source {
    /// The puzzle file; `-` for standard input. With --box and --pieces, none is needed
    file: Option<PathBuf>,

    /// The board: a rectangle such as 6x10, or a box such as 3x4x5
    #[arg(long = "box", value_name = "SIZE")]
    size: Option<String>,

    /// Built-in pieces, such as pentominoes, soma, dominoes or tetrominoes:x2,I-pentomino:fixed
    #[arg(long, value_name = "SETS")]
    pieces: Vec<String>,

    /// Keep the cells with these labels open; with --count, Jan..Dec counts for each in turn
    #[arg(long, value_name = "LABELS", value_delimiter = ',')]
    pub leave: Vec<String>,

    /// Let any cell stay empty
    #[arg(long)]
    partial: bool,
}

impl Source {
    pub fn read(&self) -> Result<Puzzle, Failure> {
        let (path, mut puzzle) = (self.file.as_deref(), Puzzle::builder());
        let name = input::name(path);
        if path.is_some() || self.size.is_none() && self.pieces.is_empty() {
            let text =
                Puzzle::read_text(input::open(path)?).map_err(|error| Failure::at(&name, error))?;
            puzzle = puzzle
                .text(&text)
                .map_err(|error| Failure::at(&name, error))?;
        }
        if let Some(size) = &self.size {
            puzzle = puzzle
                .size(size)
                .map_err(|error| Failure::at("--box", error))?;
        }
        for sets in &self.pieces {
            puzzle = puzzle
                .pieces(sets)
                .map_err(|error| Failure::at("--pieces", error))?;
        }
        if self.partial {
            puzzle = puzzle.partial();
        }
        let puzzle = puzzle.build().map_err(|error| match error.line() {
            Some(_) => Failure::at(&name, error),
            None => Failure::at(
                error,
                "a puzzle file, or --box and --pieces, must give both",
            ),
        })?;
        for warning in puzzle.warnings() {
            warn(format_args!("{name}: {warning}"));
        }
        Ok(puzzle)
    }

    pub fn has_ranges(&self, puzzle: &Puzzle) -> bool {
        self.leave.iter().any(|word| range(puzzle, word).is_some())
    }

    /// The labels that each word of `--leave` stands for.
    pub fn choices(&self, puzzle: &Puzzle) -> Result<Vec<Vec<String>>, Failure> {
        let labels = Vec::from_iter(puzzle.labels().map(String::from));
        let place = |label: &str| {
            let exact = labels.iter().position(|own| own == label);
            let is_alike = |own: &String| own.eq_ignore_ascii_case(label);
            let loose = || labels.iter().position(is_alike);
            let unknown = || format!("--leave: no cell is labelled `{}`", printable(label));
            exact.or_else(loose).ok_or_else(|| Failure::new(unknown()))
        };
        let choice = |word: &String| match range(puzzle, word) {
            None => Ok(vec![word.trim().to_owned()]),
            Some((first, last)) => {
                let (first, last) = (place(first.trim())?, place(last.trim())?);
                Ok(labels[first.min(last)..=first.max(last)].to_vec())
            }
        };
        self.leave.iter().map(choice).collect()
    }
}

fn range<'a>(puzzle: &Puzzle, word: &'a str) -> Option<(&'a str, &'a str)> {
    word.split_once("..")
        .filter(|_| puzzle.labels().all(|label| label != word))
}

pub fn model(run: &Run, puzzle: &Puzzle, leave: &[String]) -> Result<Model, Failure> {
    let puzzle = puzzle.clone().leave(leave);
    let puzzle = puzzle.map_err(|error| Failure::at("--leave", error))?;
    Ok(run.abandonable("placing the pieces", || puzzle.model())?)
}
