//! The puzzle file: headings, each perhaps above a drawing. `docs/packing.md` describes it.

mod builder;
mod doubts;
mod drawing;
mod foreign;
mod placed;

use std::collections::BTreeMap;
use std::str::FromStr;

use itertools::Itertools;

use super::board::Board;
use super::piece::{Piece, Terms, check_name, check_piece_count, is_sound_name};
use super::{Puzzle, sets};
use crate::input::{InputError, Line, check_version, lines, near_miss, quoted, refuse};
use crate::space::Form;
use builder::BoardSource;
pub use builder::Builder;
use drawing::{Drawing, Mark, is_one_cell};

const HEADINGS: [&str; 5] = ["board", "piece", "pieces", "leave", "version"];

/// What parts the words of a heading, beside white space.
const SEPARATORS: &str = ",:";

impl Puzzle {
    /// Starts a puzzle with no board and no pieces.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::builder().text(text)?.build()
    }
}

impl Builder {
    /// Adds what a puzzle file says, which may be only a board or only pieces.
    pub fn text(mut self, text: &str) -> Result<Self, InputError> {
        let text = tidy(text);
        let Err(error) = read_sections(&text, &mut self) else {
            return Ok(self);
        };
        let is_ours = |line: Line| matches!(heading(&line), Some("board" | "piece" | "pieces"));
        if !lines(&text).any(is_ours)
            && let Some(advice) = foreign::advice(&text)
        {
            refuse!(at error.line(), "{advice}");
        }
        Err(error)
    }
}

/// Turns every kind of line end into `\n`, and drops the characters that take no room in a drawing.
fn tidy(text: &str) -> String {
    let line_ends = ['\r', '\x0b', '\u{85}', '\u{2028}', '\u{2029}'];
    let trimmed = |line| str::trim_start_matches(line, '\r').trim_end();
    let text = text.lines().map(trimmed).join("\n");
    text.replace(line_ends, "\n")
        .replace(['\u{200b}', '\u{feff}'], "")
}

/// Every line is blank, a comment, a heading or a row of the drawing under one.
fn read_sections(text: &str, puzzle: &mut Builder) -> Result<(), InputError> {
    let mut lines = lines(text).peekable();
    let is_blank = |line: &Line| line.text.is_empty();
    while let Some(line) = lines.find(|line| !is_blank(line) && !is_comment(line)) {
        let Some(heading) = heading(&line) else {
            return Err(line.error(format_args!(
                "expected `board`, `piece`, `pieces` or `leave`, not {}; a blank line ends a \
                 drawing, and `---` starts its next layer",
                quoted(line.text.trim())
            )));
        };
        let line = without_comment(line);
        let words = &line.words(SEPARATORS)[1..];
        let mut take = |is_wanted: &dyn Fn(&Line) -> bool| {
            while lines.next_if(is_blank).is_some() {}
            Vec::from_iter(std::iter::from_fn(|| lines.next_if(is_wanted)))
        };
        let mut rows = Vec::new();
        if takes_drawing(heading, words) {
            rows = take(&|line| !is_blank(line) && self::heading(line).is_none());
            if rows.is_empty() {
                refuse!(at line.number, "`{heading}` needs a drawing below it");
            }
        }
        let stray = doubts::stray_rows(heading, &rows, &take(&is_comment));
        puzzle.warnings.extend(doubts::rows(&rows));
        puzzle.warnings.extend(misspelt_heading(&rows));
        puzzle.warnings.extend(stray);
        let section = Section {
            line: &line,
            words,
            drawing: Drawing::new(rows),
            puzzle,
        };
        section.add(heading).map_err(|e| e.at(line.number))?;
    }
    Ok(())
}

/// About the first row of a drawing that may have been meant as a heading.
fn misspelt_heading(rows: &[Line]) -> Option<InputError> {
    rows.iter().find_map(|row| {
        let first = *row.words(SEPARATORS).first()?;
        let heading = near_miss(first, HEADINGS)?;
        Some(row.error(format_args!(
            "{} is read as part of the drawing; is it the heading `{heading}`?",
            quoted(first)
        )))
    })
}

fn heading(line: &Line) -> Option<&'static str> {
    let first = *line.words(SEPARATORS).first()?;
    let is_it = |heading: &&str| heading.eq_ignore_ascii_case(first);
    HEADINGS.into_iter().find(is_it)
}

/// Outside a drawing, `#` starts a comment too, unless the line looks like a stray row.
fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    text == "#" || text.starts_with('#') && text.contains(char::is_alphanumeric)
}

/// In a heading, only a `#` that stands alone starts a comment: `#1` may be meant as a name.
fn without_comment(mut heading: Line) -> Line {
    let spaced = heading.text.replace('\t', " ") + " ";
    let end = spaced.find(" # ").unwrap_or(spaced.len());
    heading.text.truncate(end);
    heading
}

fn takes_drawing(heading: &str, words: &[&str]) -> bool {
    match heading {
        "board" => words.iter().all(|word| is_partial(word)),
        "pieces" => Terms::parse(words).is_ok(),
        heading => heading == "piece",
    }
}

fn is_partial(word: &str) -> bool {
    word.eq_ignore_ascii_case("partial")
}

struct Section<'a> {
    line: &'a Line,
    /// Those after the heading's first.
    words: &'a [&'a str],
    drawing: Drawing,
    puzzle: &'a mut Builder,
}

impl Section<'_> {
    fn add(mut self, heading: &str) -> Result<(), InputError> {
        let pieces = match heading {
            "version" => return check_version(self.words),
            "board" => return self.board(),
            "leave" => {
                self.leave();
                return Ok(());
            }
            "piece" => vec![self.piece()?],
            _ if self.drawing.is_empty() => {
                let start = self.line.text.find(char::is_alphabetic).unwrap_or(0);
                sets::parse(&self.line.text[start + heading.len()..])?
            }
            _ => self.lettered_pieces()?,
        };
        let line = Some(self.line.number);
        let pieces = pieces.into_iter().map(|piece| Piece { line, ..piece });
        self.puzzle.pieces.extend(pieces);
        check_piece_count(self.puzzle.pieces.len())
    }

    fn warn(&mut self, doubt: Option<InputError>) {
        let warning = doubt.map(|doubt| doubt.at(self.line.number));
        self.puzzle.warnings.extend(warning);
    }

    fn board(self) -> Result<(), InputError> {
        let (partial, size): (Vec<&str>, _) = self.words.iter().partition(|word| is_partial(word));
        self.puzzle.is_partial |= !partial.is_empty();
        self.puzzle.set_board(if size.is_empty() {
            BoardSource::Drawn(self.drawing, self.line.number)
        } else {
            BoardSource::Ready(Board::of_size(&size.join(" "))?)
        })
    }

    fn leave(&mut self) {
        let is_idle = self.words.is_empty();
        self.warn(is_idle.then(|| InputError::new("`leave` names no label, so it is skipped")));
        let placed = |&label: &&str| (label.to_owned(), self.line.number);
        self.puzzle.leave.extend(self.words.iter().map(placed));
    }

    fn piece(&mut self) -> Result<Piece, InputError> {
        // A bare number is a name, since pieces are often numbered.
        let is_name = |word: &&str| word.parse::<u32>().is_ok() || Terms::parse(&[word]).is_err();
        let first = self.words.first().copied();
        let name = first.filter(is_name);
        self.warn(first.and_then(|word| doubts::name_or_term(word, name.is_some())));
        let terms = Terms::parse(&self.words[name.iter().count()..])?;
        let marks = self.piece_marks()?;
        if let Some(odd) = marks.iter().find(|mark| mark.symbol != marks[0].symbol) {
            refuse!(
                at odd.line,
                "a piece is drawn in one symbol, with `.` for gaps, but {} follows {}; \
                 in a drawing, only `//` starts a comment",
                quoted(&odd.symbol),
                quoted(&marks[0].symbol)
            );
        }
        self.warn(doubts::split_by_spaces(&self.drawing, &marks));
        let letter = marks.first().map(|mark| mark.symbol.as_str());
        let mut piece = new_piece(name, &marks, terms)?;
        if let (None, Some(letter)) = (name, letter.filter(|letter| is_sound_name(letter))) {
            piece.name = letter.to_owned();
        }
        Ok(piece)
    }

    /// Several pieces in one drawing, each in its own letter.
    fn lettered_pieces(&mut self) -> Result<Vec<Piece>, InputError> {
        let (terms, mut by_letter) = (Terms::parse(self.words)?, BTreeMap::<_, Vec<_>>::new());
        for mark in self.piece_marks()? {
            by_letter.entry(mark.symbol.clone()).or_default().push(mark);
        }
        if by_letter.is_empty() {
            refuse!(
                "the drawing has no pieces: draw each in a letter of its own, for `.` is a gap"
            );
        }
        let mut letters = by_letter.values();
        self.warn(letters.find_map(|marks| doubts::shared_letter(marks)));
        let piece = |(letter, marks): (&String, &Vec<Mark>)| {
            if !is_sound_name(letter) {
                let cause = "under `pieces`, each piece is drawn in a letter or a digit of its own";
                return Err(marks[0].error(cause));
            }
            new_piece(Some(letter), marks, terms)
        };
        by_letter.iter().map(piece).collect()
    }

    /// The cells of a drawing of pieces. Between tabs, each is one symbol or a number.
    fn piece_marks(&self) -> Result<Vec<Mark>, InputError> {
        let marks = self.drawing.by_symbol()?;
        if let Some(odd) = marks.iter().find(|mark| !is_one_cell(&mark.symbol)) {
            refuse!(
                at odd.line,
                "{} is not one cell: a drawing with a tab in it has one between all its cells",
                quoted(&odd.symbol)
            );
        }
        Ok(marks)
    }
}

fn new_piece(name: Option<&str>, marks: &[Mark], terms: Terms) -> Result<Piece, InputError> {
    name.map(check_name).transpose()?;
    if marks.is_empty() {
        refuse!("the piece has no cells: draw them as `#`, for `.` is a gap");
    }
    Ok(Piece {
        name: name.unwrap_or_default().to_owned(),
        is_named: name.is_some(),
        form: Form::new(marks.iter().map(|mark| mark.cell)),
        count: terms.count.unwrap_or((1, 1)),
        moves: terms.moves.unwrap_or_default(),
        line: None,
    })
}
