//! JSON objects with a puzzle in one of their fields, as web services give them.

use std::fmt;
use std::sync::Arc;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{grid, record, title};
use crate::sudoku::read::line::{Kind, LONGEST_ROW, Line};
use crate::sudoku::read::lines::Halt;
use crate::sudoku::read::scanner::{Attempt, Claim, Form, Scanner};
use crate::sudoku::read::vocabulary::{is_label, mentions_in_field, puzzle_among};
use crate::sudoku::read::words::{excerpt, span};

/// The forms of a puzzle within a field.
const FORMS: [Form; 4] = [title::space, record::word, record::cells, grid::rows];

/// An array in C opens with a brace too. It has no key within this many lines, and JSON has.
const LINES_TO_A_KEY: usize = 3;

const DEEPEST: usize = 8;

/// The objects that start on a line. The array around them, if any, is only a frame.
pub fn objects(scanner: &mut Scanner, first: &Arc<Line>) -> Attempt {
    let is_frame = |c: char| c.is_whitespace() || "[],".contains(c);
    if !first.text.trim_start_matches(is_frame).starts_with('{') {
        return Ok(None);
    }
    let (mut text, mut nesting) = (String::new(), Nesting::default());
    let lines = 1 + scanner.count_while(|index, line| {
        text.extend([&line.text, "\n"]);
        line.text.chars().for_each(|c| nesting.take(c));
        nesting.depth > 0 && (nesting.has_key || index < LINES_TO_A_KEY)
    })?;
    if !nesting.has_key {
        return Ok(None);
    }
    let mut walk = Walk {
        claim: Claim::of(text.matches('\n').count().min(lines)),
        scanner,
        text: &text,
        counted: (0, first.number),
    };
    let mut rest = text.trim_start_matches(is_frame);
    while !rest.is_empty() {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        match values.next().transpose() {
            Ok(Some(value)) if value.get().starts_with('{') => walk.object(value.get(), 0)?,
            other => {
                let line = walk.line(rest) + other.err().map_or(0, |error| error.line() as u64 - 1);
                return Ok(Some(Claim::refusal(
                    walk.claim.lines,
                    line,
                    "this is not well-formed JSON",
                )));
            }
        }
        rest = rest[values.byte_offset()..].trim_start_matches(is_frame);
    }
    let mut claim = walk.claim;
    if claim.puzzles() == 0 {
        claim = Claim::refusal(
            claim.lines,
            first.number,
            "no field here holds a puzzle; name it `puzzle`",
        );
    }
    scanner.context.in_list = false;
    Ok(Some(claim))
}

/// Follows the braces outside strings, to find the line on which an object ends.
#[derive(Default)]
struct Nesting {
    depth: isize,
    in_string: bool,
    escaped: bool,
    has_key: bool,
    has_string: bool,
}

impl Nesting {
    fn take(&mut self, c: char) {
        match (std::mem::take(&mut self.escaped), self.in_string, c) {
            (false, true, '\\') => self.escaped = true,
            (false, _, '"') => (self.in_string, self.has_string) = (!self.in_string, true),
            (_, false, '{') => self.depth += 1,
            (_, false, '}') => self.depth -= 1,
            (_, false, ':') => self.has_key |= self.has_string,
            _ => {}
        }
    }
}

struct Walk<'a, 's> {
    claim: Claim,
    scanner: &'a Scanner<'s>,
    text: &'a str,
    /// An offset in the text, and its line.
    counted: (usize, u64),
}

impl Walk<'_, '_> {
    /// The line of a part of the text, which must not start before the last that was asked about.
    fn line(&mut self, part: &str) -> u64 {
        let ((from, line), to) = (self.counted, span(self.text, part).start);
        self.counted = (to, line + self.text[from..to].matches('\n').count() as u64);
        self.counted.1
    }

    fn object(&mut self, object: &str, depth: usize) -> Result<(), Halt> {
        let fields = serde_json::Deserializer::from_str(object).deserialize_map(Fields);
        let fields = fields.unwrap_or_default();
        let opening =
            |value: &str| String::from_iter(value.chars().filter(|c| !c.is_whitespace()).take(3));
        let is_data = |value: &str| value.len() >= 16 && !opening(value).contains('{');
        let names = fields
            .iter()
            .map(|(name, value)| if is_data(value) { &**name } else { "" });
        let unnamed = || {
            let is_word = |value| Line::new(0, value, None).kind == Kind::Record;
            fields.iter().position(|(_, value)| {
                is_data(value) && (opening(value).starts_with("[[") || is_word(value))
            })
        };
        let puzzle = puzzle_among(&Vec::from_iter(names)).or_else(unnamed);
        for (index, (name, value)) in fields.iter().enumerate() {
            let line = self.line(value);
            let mentions = mentions_in_field(line, name, value);
            let elements: Vec<&RawValue> = serde_json::from_str(value).unwrap_or_default();
            let mut parts = Vec::from_iter(elements.iter().map(|element| element.get()));
            let is_whole = |part: &&str| {
                part.starts_with('{')
                    || opening(part).starts_with("[[")
                    || part.starts_with('"') && part.len() > LONGEST_ROW + 2
            };
            if parts.is_empty() || !parts.iter().all(is_whole) {
                parts = vec![value];
            }
            if opening(value) == "[[{" {
                let cause =
                    "this is the JSON of f-puzzles or SudokuPad, which pavane does not read";
                self.claim = Claim::refusal(self.claim.lines, line, cause);
                return Ok(());
            } else if !mentions.is_empty() {
                self.claim.mentions.extend(mentions);
            } else if Some(index) == puzzle {
                parts.iter().try_for_each(|part| self.puzzle(part))?;
            } else if puzzle.is_none()
                && depth < DEEPEST
                && parts.iter().all(|part| part.starts_with('{'))
            {
                parts
                    .iter()
                    .try_for_each(|part| self.object(part, depth + 1))?;
            } else if !is_label(name) || is_data(value) && puzzle_among(&[name]).is_some() {
                self.claim
                    .warn(line, format!("skipped the field {}", excerpt(name)));
            }
        }
        Ok(())
    }

    /// Reads a string, or an array as if it were on one line.
    fn puzzle(&mut self, value: &str) -> Result<(), Halt> {
        let (number, hints) = (self.line(value), self.scanner.hints.clone());
        let text = serde_json::from_str(value)
            .unwrap_or_else(|_| Vec::from_iter(value.split_whitespace()).join(" "));
        let line = |text| Arc::new(Line::new(number, text, hints.alphabet.as_ref()));
        let lines = text.lines().map(line).collect();
        self.claim.absorb(Scanner::read(lines, hints, &FORMS)?);
        Ok(())
    }
}

/// Gives every field of an object in order, even those that share a name.
struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = Vec<(String, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let field = |(name, value): (String, &'a RawValue)| (name, value.get());
        std::iter::from_fn(|| map.next_entry().map(|entry| entry.map(field)).transpose()).collect()
    }
}
