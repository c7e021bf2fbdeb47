//! The puzzle file: headings, each perhaps above a drawing. `docs/packing.md` describes it.

mod drawing;

use std::collections::BTreeMap;

use super::board::Board;
use super::piece::{Piece, Terms};
use super::puzzle::{Builder, Plan, check_piece_count};
use super::sets;
use crate::InputError;
use crate::input::{Line, check_version, lines, quoted, refuse};
use crate::space::Form;
pub(super) use drawing::{Drawing, Mark};

const HEADINGS: [&str; 5] = ["board", "piece", "pieces", "leave", "version"];

/// The longest name or label, so that a picture stays one.
pub(super) const LONGEST_NAME: usize = 16;

/// Adds all that a file says to a puzzle.
pub(super) fn read(text: &str, puzzle: &mut Builder) -> Result<(), InputError> {
    let mut lines = lines(text).peekable();
    while let Some(line) = lines.next() {
        let words = words(&line);
        let Some(heading) = heading(&line) else {
            if line.text.is_empty() || is_comment(&line) {
                continue;
            }
            return Err(line.error(format_args!(
                "expected `board`, `piece`, `pieces` or `leave`, not {}; a blank line ends a \
                 drawing, and `---` starts its next layer",
                quoted(line.text.trim())
            )));
        };
        let mut rows = Vec::new();
        if takes_drawing(heading, &words[1..]) {
            while lines.next_if(|line| line.text.is_empty()).is_some() {}
            let is_row = |line: &Line| !line.text.is_empty() && self::heading(line).is_none();
            rows.extend(std::iter::from_fn(|| lines.next_if(is_row)));
            if rows.is_empty() {
                return Err(line.error(format_args!("`{heading}` needs a drawing below it")));
            }
        }
        let section = Section {
            words: &words[1..],
            drawing: Drawing::new(rows),
            line: line.number,
        };
        (section.add_to(puzzle, heading)).map_err(|error| error.at(line.number))?;
    }
    Ok(())
}

fn words(line: &Line) -> Vec<&str> {
    let words = line
        .text
        .split(|c: char| c.is_whitespace() || ",:".contains(c));
    words.filter(|word| !word.is_empty()).collect()
}

fn heading(line: &Line) -> Option<&'static str> {
    let first = *words(line).first()?;
    (HEADINGS.into_iter()).find(|heading| heading.eq_ignore_ascii_case(first))
}

/// Outside a drawing, `#` starts a comment too, unless the line looks like a stray row.
fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    text == "#" || text.starts_with('#') && text.contains(char::is_alphanumeric)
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
    /// Those after the heading's first.
    words: &'a [&'a str],
    drawing: Drawing,
    line: usize,
}

impl Section<'_> {
    fn add_to(self, puzzle: &mut Builder, heading: &str) -> Result<(), InputError> {
        let line = Some(self.line);
        let pieces = match heading {
            "version" => return check_version(self.words),
            "board" => return self.board(puzzle),
            "leave" => {
                let labels = self
                    .words
                    .iter()
                    .map(|&label| (label.to_owned(), self.line));
                puzzle.leave.extend(labels);
                return Ok(());
            }
            "piece" => vec![self.piece()?],
            _ if self.drawing.is_empty() => sets::parse(&self.words.join(" "))?,
            _ => self.lettered_pieces()?,
        };
        (puzzle.pieces).extend(pieces.into_iter().map(|piece| Piece { line, ..piece }));
        check_piece_count(puzzle.pieces.len())
    }

    fn board(self, puzzle: &mut Builder) -> Result<(), InputError> {
        let (partial, size): (Vec<&str>, _) = self.words.iter().partition(|word| is_partial(word));
        puzzle.is_partial |= !partial.is_empty();
        puzzle.set_board(if size.is_empty() {
            Plan::Drawn(self.drawing, self.line)
        } else {
            Plan::Sized(Board::of_size(&size.join(" "))?)
        })
    }

    fn piece(&self) -> Result<Piece, InputError> {
        // A bare number is a name, since pieces are often numbered.
        let is_name = |word: &&&str| word.parse::<u32>().is_ok() || Terms::parse(&[word]).is_err();
        let name = self.words.first().filter(is_name);
        let terms = Terms::parse(&self.words[name.iter().count()..])?;
        let marks = self.drawing.by_symbol()?;
        if let Some(odd) = marks.iter().find(|mark| mark.symbol != marks[0].symbol) {
            let cause = format!(
                "a piece is drawn in one symbol, with `.` for gaps, but {} follows {}; \
                 in a drawing, only `//` starts a comment",
                quoted(&odd.symbol),
                quoted(&marks[0].symbol)
            );
            return Err(InputError::new(cause).at(odd.line));
        }
        let letter = marks.first().map(|mark| mark.symbol.as_str());
        let mut piece = new_piece(name.copied(), &marks, terms)?;
        if let (None, Some(letter)) = (name, letter.filter(|letter| is_sound_name(letter))) {
            piece.name = letter.to_owned();
        }
        Ok(piece)
    }

    /// Several pieces in one drawing, each in its own letter.
    fn lettered_pieces(&self) -> Result<Vec<Piece>, InputError> {
        let (terms, mut by_letter) = (Terms::parse(self.words)?, BTreeMap::<_, Vec<_>>::new());
        for mark in self.drawing.by_symbol()? {
            by_letter.entry(mark.symbol.clone()).or_default().push(mark);
        }
        let piece = |(letter, marks): (&String, &Vec<Mark>)| {
            if !is_sound_name(letter) {
                let cause = "under `pieces`, each piece is drawn in a letter or a digit of its own";
                return Err(InputError::new(cause).at(marks[0].line));
            }
            new_piece(Some(letter), marks, terms)
        };
        by_letter.iter().map(piece).collect()
    }
}

fn is_sound_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= LONGEST_NAME
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_'".contains(c))
}

fn new_piece(name: Option<&str>, marks: &[Mark], terms: Terms) -> Result<Piece, InputError> {
    if let Some(name) = name.filter(|name| !is_sound_name(name)) {
        let name = quoted(name);
        refuse!("{name} is not a name: that is up to {LONGEST_NAME} letters, digits, - or _");
    }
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
