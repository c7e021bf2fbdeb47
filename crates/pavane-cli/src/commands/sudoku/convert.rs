//! `pavane sudoku convert`.

use std::io::{self, Write};

use pavane_puzzles::sudoku::{Notation, ReadError};

use super::source::Source;
use crate::failure::{Failure, Status, note};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// How to write puzzles
    #[arg(
        long,
        visible_alias = "to",
        value_enum,
        value_name = "FORMAT",
        default_value_t
    )]
    output: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A rule file, or only the grid of a classic puzzle
    #[default]
    Rules,
    /// The JSON of f-puzzles, an object a line
    FPuzzles,
    /// A link that opens the puzzle in f-puzzles, one a line
    FPuzzlesLink,
    /// A link that opens the puzzle in SudokuPad, one a line
    SudokupadLink,
}

pub fn run(Args { source, output }: Args) -> Result<Status, Failure> {
    let notation = match output {
        Format::Rules => Notation::Rules,
        Format::FPuzzles => Notation::FPuzzles,
        Format::FPuzzlesLink => Notation::FPuzzlesLink,
        Format::SudokupadLink => Notation::SudokuPadLink,
    };
    let ((mut reader, _), mut out) = (source.open(None)?, io::stdout().lock());
    let (mut status, mut rule_file) = (None, RuleFile::default());
    while let Some(found) = reader.next() {
        source.warn_of(&mut reader);
        let text = match found {
            Ok(entry) if notation == Notation::Rules => {
                Ok(rule_file.next(entry.to_string(), entry.puzzle().rules().is_classic()))
            }
            Ok(entry) => {
                let place = |error| format!("line {}: {error}", entry.line());
                entry.export(notation).map_err(place)
            }
            Err(ReadError::Malformed(remark)) => Err(remark.to_string()),
            Err(error) => return Err(source.failure(error)),
        };
        writeln!(out, "{}", text.as_deref().map_or("invalid", str::trim_end))?;
        status.get_or_insert(Status::Answered);
        if let Err(cause) = text {
            note(format_args!("error: {}: {cause}", source.name()));
            status = Some(Status::BadInput);
        }
    }
    source.warn_of(&mut reader);
    status.ok_or_else(|| source.failure(ReadError::NoPuzzle))
}

/// What the puzzles so far mean for the next, if the whole output is to be read back.
#[derive(Default)]
struct RuleFile {
    /// Whether some rules have been written. They would hold for a bare grid after them.
    has_rules: bool,
    /// How many bytes the last puzzle had, if there was one.
    last_length: Option<usize>,
}

impl RuleFile {
    fn next(&mut self, mut text: String, is_classic: bool) -> String {
        if is_classic && self.has_rules {
            text.insert_str(0, "rules classic\n");
        }
        self.has_rules |= !is_classic;
        // Only lines of one length stand together. Others could be taken for the rows of a grid.
        let last_length = self.last_length.replace(text.len());
        let is_tall = text.lines().count() > 1;
        if last_length.is_some_and(|length| is_tall || length != text.len()) {
            text.insert(0, '\n');
        }
        text
    }
}
