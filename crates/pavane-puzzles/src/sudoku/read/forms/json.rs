//! JSON objects with a puzzle in one of their fields, as web services give them.

use serde_json::{Map, Value};

use super::{grid, record, title};
use crate::sudoku::read::claim::Claim;
use crate::sudoku::read::scanner::{Attempt, Form, Hints, Scanner};
use crate::sudoku::read::text::{Halt, Kind, Line};
use crate::sudoku::read::vocabulary::puzzle_among;

/// The forms of a puzzle within a field.
const FORMS: [Form; 4] = [title::space, record::word, grid::line, grid::rows];

/// An array in C opens with a brace too. It has no key within this many lines, and JSON has.
const LINES_TO_A_KEY: usize = 3;

/// The objects that start on a line. Any array around them is only a frame.
pub fn objects(scanner: &mut Scanner, first: &Line) -> Attempt {
    let is_frame = |c: char| c.is_whitespace() || "[],".contains(c);
    if !first.text.trim_start_matches(is_frame).starts_with('{') {
        return Ok(None);
    }
    let (mut text, mut depth, mut keys) = (String::new(), 0, 0);
    scanner.peek_while(|index, line| {
        text.extend([&line.text, "\n"]);
        let unescaped = line.text.replace("\\\\", "").replace("\\\"", "");
        for (index, outside) in unescaped.split('"').step_by(2).enumerate() {
            depth += outside.matches('{').count() as isize - outside.matches('}').count() as isize;
            keys += usize::from(index > 0 && outside.trim_start().starts_with(':'));
        }
        depth > 0 && (keys > 0 || index < LINES_TO_A_KEY)
    })?;
    if keys == 0 {
        return Ok(None);
    }
    let (claim, line) = (Claim::of(text.lines().count()), first.number);
    scanner.context.in_list = false;
    let value = match serde_json::from_str(&format!("[{}]", text.trim_matches(is_frame))) {
        Ok(value) if count_keys(&value) == keys => value,
        Ok(_) => {
            return Ok(Some(
                claim.refuse(line, "an object has two fields of one name"),
            ));
        }
        Err(error) => {
            let (line, error) = (line + error.line() as u64 - 1, error.to_string());
            let cause = error.split(" at line").next().unwrap_or_default();
            return Ok(Some(claim.refuse(line, format!("bad JSON: {cause}"))));
        }
    };
    let mut walk = Walk {
        claim,
        line,
        hints: &scanner.hints,
    };
    walk.value(&value)?;
    Ok(Some(match walk.claim.puzzles() {
        0 => walk
            .claim
            .refuse(line, "no field holds a puzzle; name it `puzzle`"),
        _ => walk.claim,
    }))
}

fn count_keys(value: &Value) -> usize {
    match value {
        Value::Object(fields) => fields.len() + fields.values().map(count_keys).sum::<usize>(),
        Value::Array(elements) => elements.iter().map(count_keys).sum(),
        _ => 0,
    }
}

/// Whether a value is text or rows that are long enough for a puzzle.
fn has_cells(value: &Value) -> bool {
    let is_word = |text| Line::new(0, text, None).kind == Kind::Record;
    value.as_str().is_some_and(is_word) || value[0][0].is_number()
}

struct Walk<'a> {
    claim: Claim,
    line: u64,
    hints: &'a Hints,
}

impl Walk<'_> {
    /// Reads an object, a list of puzzles, or one puzzle as a string or an array.
    fn value(&mut self, value: &Value) -> Result<(), Halt> {
        let text = match value {
            Value::Object(fields) => return self.object(fields),
            Value::Array(all) if value[0].is_object() || has_cells(&value[0]) => {
                return all.iter().try_for_each(|element| self.value(element));
            }
            Value::String(text) => text.clone(),
            _ => value.to_string(),
        };
        let line = |text| Line::new(self.line, text, self.hints.alphabet.as_ref());
        let part = Scanner::read(text.lines().map(line).collect(), self.hints.clone(), &FORMS)?;
        self.claim.absorb(part);
        Ok(())
    }

    fn object(&mut self, fields: &Map<String, Value>) -> Result<(), Halt> {
        if fields.values().any(|value| value[0][0].is_object()) {
            let cause = "this is the JSON of f-puzzles or SudokuPad, which pavane cannot read";
            self.claim.absorb(Claim::default().refuse(self.line, cause));
            return Ok(());
        }
        let names = fields
            .iter()
            .map(|(name, own)| if own.is_number() { "" } else { name });
        let names = Vec::from_iter(names);
        let is_unnamed = |(name, own): (&String, _)| !name.starts_with("sol") && has_cells(own);
        let puzzle = puzzle_among(&names).or_else(|| fields.iter().position(is_unnamed));
        for (index, (name, value)) in fields.iter().enumerate() {
            let may_hold = value.is_object() || value[0].is_object();
            if self.claim.ignore_field(self.line, name, &value.to_string()) {
                continue;
            } else if puzzle.map_or(may_hold, |puzzle| puzzle == index) {
                self.value(value)?;
            } else if has_cells(value) && puzzle_among(&[name]).is_some() {
                self.claim
                    .warn(self.line, format!("skipped the second puzzle, in `{name}`"));
            } else {
                self.claim.skip(self.line, name);
            }
        }
        Ok(())
    }
}
