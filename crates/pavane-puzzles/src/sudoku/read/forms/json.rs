//! JSON with puzzles in its fields or its elements, as web services and programs give it.

use serde_json::value::RawValue;

use super::{grid, link, record, title};
use crate::sudoku::json;
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::scanner::{Attempt, Form, Hints, Scanner};
use crate::sudoku::read::text::{Halt, Kind, Line, words::span};
use crate::sudoku::read::vocabulary::{is_solution, puzzle_among};

/// The forms of a puzzle within a string or an array.
const FORMS: [Form; 5] = [
    title::space,
    link::line,
    record::word,
    grid::line,
    grid::rows,
];

/// No service puts its puzzles deeper than this.
const DEEPEST: usize = 8;

/// A value that starts a line. An array that has a line for each element is only a frame.
pub fn value(scanner: &mut Scanner, first: &Line) -> Attempt {
    let start = first.text.trim();
    let is_object = start.trim_start_matches(['[', ' ']).starts_with('{');
    let is_list = start.starts_with("[\"") && first.kind == Kind::Record;
    if !(is_object || is_list || start == "[" && scanner.peek(1)?.is_some_and(opens_array)) {
        return Ok(None);
    }
    let parse = |text: &str| {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        Some(values.next()?.map(|value| span(text, value.get())))
    };
    let is_open = |text: &str| parse(text).is_none_or(|own| own.is_err_and(|own| own.is_eof()));
    let text = scanner.peek_text(is_open)?;
    let lines_to = |end: usize| text[..end].matches('\n').count();
    let place = match parse(&text) {
        Some(Ok(place)) => place,
        // An array in C opens with a brace too, but has no key.
        Some(Err(error)) if is_object && text.contains("\":") => {
            let indent = |line: &Line| line.text.find(|c| !" \t}".contains(c));
            let depth = |line: &Line| indent(line).unwrap_or(usize::MAX);
            let lines = scanner.peek_while(|at, line| at == 0 || depth(line) > depth(first))?;
            let line = first.number + error.line().clamp(1, lines.len()) as u64 - 1;
            let error = error.to_string();
            let cause = format!("bad JSON: {}", error.split(" at line").next().unwrap_or(""));
            return Ok(Some(Claim::of(lines.len()).refuse(line, cause)));
        }
        _ => return Ok(None),
    };
    let mut walk = Walk {
        claim: Claim::of(lines_to(place.end) + 1),
        hints: &scanner.hints,
        rest: &text,
        line: first.number,
    };
    walk.value(&text[place.clone()], 0)?;
    let (line, mut claim) = (walk.line_of(&text[place.end..]), walk.claim);
    let after = text[place.end..].lines().next().unwrap_or("");
    let after = Line::new(line, after.trim_start_matches([',', ']']), None);
    if claim.puzzles() == 0 {
        claim = claim.refuse(first.number, "no field holds a puzzle; name it `puzzle`");
    } else if after.kind == Kind::Record || after.text.contains('{') {
        claim = claim.refuse(line, "a second value starts on this line; give it its own");
    } else if matches!(after.kind, Kind::Text | Kind::Row | Kind::Spread) {
        claim.skip(line, &after.text);
    }
    scanner.context.in_list = false;
    Ok(Some(claim))
}

fn opens_array(line: Line) -> bool {
    line.text.trim() == "["
}

/// The first three characters of a value, which show how it is nested.
fn opening(value: &str) -> String {
    value.matches(|c| c > ' ').take(3).collect()
}

/// Whether a value is a grid: rows, or a word that is long enough.
fn is_grid(value: &str) -> bool {
    let is_word = || value.starts_with('"') && Line::new(0, value, None).kind == Kind::Record;
    opening(value).starts_with("[[") || is_word()
}

struct Walk<'a> {
    claim: Claim,
    hints: &'a Hints,
    /// The text from the last value that was met, and the line on which that starts.
    rest: &'a str,
    line: u64,
}

impl Walk<'_> {
    fn line_of(&mut self, value: &str) -> u64 {
        let passed;
        (passed, self.rest) = self.rest.split_at(span(self.rest, value).start);
        self.line += passed.matches('\n').count() as u64;
        self.line
    }

    /// Reads an object, a list of puzzles, or one puzzle as a string or an array.
    fn value(&mut self, value: &str, depth: usize) -> Result<(), Halt> {
        let line = self.line_of(value);
        let elements = json::elements(value).unwrap_or_default();
        let first = elements.first().copied().unwrap_or("");
        if depth < DEEPEST && value.starts_with('{') {
            return self.object(value, depth + 1);
        } else if depth < DEEPEST && (first.starts_with('{') || is_grid(first)) {
            let mut values = elements.into_iter();
            return values.try_for_each(|value| self.value(value, depth + 1));
        }
        let text = serde_json::from_str(value).unwrap_or_else(|_| value.replace([' ', '\n'], ""));
        let own = |text| Line::new(line, text, self.hints.alphabet.as_ref());
        let inner = Scanner::read(text.lines().map(own).collect(), self.hints.clone(), &FORMS)?;
        self.claim.absorb(match inner.puzzles() {
            0 => inner.refuse(line, "the value here holds no puzzle"),
            _ => inner,
        });
        Ok(())
    }

    /// The puzzle is in the field that is named so. Without one, each grid or object is read.
    fn object(&mut self, object: &str, depth: usize) -> Result<(), Halt> {
        let fields = json::fields(object).unwrap_or_default();
        // f-puzzles and SudokuPad both have an object for each cell.
        if let Some((name, _)) = fields.iter().find(|(_, value)| opening(value) == "[[{") {
            let cause = "this is SudokuPad's own JSON, which has only drawings and no rules";
            self.claim.absorb(match &**name {
                "cells" => Claim::of(0).refuse(self.line, cause),
                _ => link::f_puzzles(object, self.line, self.hints),
            });
            return Ok(());
        }
        let is_number = |value: &str| value.len() < 16 && value.parse::<f64>().is_ok();
        let names = fields
            .iter()
            .map(|(name, value)| if is_number(value) { "" } else { name });
        let named = puzzle_among(&Vec::from_iter(names));
        let is_puzzle = |(name, value): &(String, &str)| is_grid(value) && !is_solution(name);
        let is_solved = !fields.iter().any(is_puzzle);
        for (index, field @ (name, value)) in fields.iter().enumerate() {
            let line = self.line_of(value);
            let may_hold =
                is_puzzle(field) || is_solved && (is_grid(value) || opening(value).contains('{'));
            if named != Some(index) && self.claim.ignore_field(line, name, value) {
                continue;
            } else if named.map_or(may_hold, |named| named == index) {
                self.value(value, depth)?;
            } else if is_puzzle(field) {
                let message = format!("skipped the grid in {name:?}");
                self.claim.warn(line, message);
            } else {
                self.claim.skip(line, name);
            }
        }
        Ok(())
    }
}
