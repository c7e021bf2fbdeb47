//! Drawings that state no rule. Each is either the picture of a constraint that has been read, or
//! a sign that the puzzle may have a rule in its prose alone.

use std::collections::BTreeMap;

use super::Position;
use super::clues::Clues;
use super::keys::{KEYS, key_name};
use super::object::Object;
use crate::input::{InputError, quoted, refuse};
use crate::sudoku::ConstraintKind as Kind;

/// The keys, and what a warning calls their elements.
const DRAWINGS: [(&str, &str); 5] = [
    ("line", "lines"),
    ("circle", "circles"),
    ("rectangle", "rectangles"),
    ("text", "text"),
    ("cage", "cages that are only drawn"),
];

pub struct Drawing<'a> {
    key: &'static str,
    plural: &'static str,
    json: &'a str,
}

/// Takes the drawings out of a puzzle, and any fog.
pub fn take<'a>(
    puzzle: &mut Object<'a>,
    clues: &mut Clues,
) -> Result<Vec<Drawing<'a>>, InputError> {
    if puzzle.discard("fogofwar foglight") {
        clues.doubt("fog".into());
    }
    let mut drawings = Vec::new();
    for (key, plural) in DRAWINGS {
        let elements = puzzle.list(key)?.into_iter();
        drawings.extend(elements.map(|json| Drawing { key, plural, json }));
    }
    Ok(drawings)
}

/// Notes a doubt for each drawing that none of the constraints accounts for.
pub fn judge(drawings: Vec<Drawing>, clues: &mut Clues) -> Result<(), InputError> {
    let mut kinds_on = BTreeMap::<_, Vec<Kind>>::new();
    for constraint in &clues.constraints {
        for cells in constraint.parts() {
            kinds_on
                .entry(as_set(cells.clone()))
                .or_default()
                .push(constraint.kind());
        }
    }
    for Drawing { key, plural, json } in drawings {
        let mut drawing = Object::new(json, format!("a `{key}`"))?;
        let (value, label) = (drawing.text("value"), drawing.text("fromConstraint"));
        if key == "cage" && clues.take_note(&value)? {
            continue;
        }
        // A drawing may reach outside the grid, where no constraint has cells.
        let shapes = match key {
            "line" => drawing.lines().ok(),
            "cage" if value.is_empty() => drawing.cells("cells").ok().map(|own| vec![own]),
            _ => None,
        };
        let kind = kind_of(&label);
        let fits = |own: &Kind| kind.map_or(key != "line" || own.is_line(), |kind| kind == *own);
        let is_part = |cells| {
            kinds_on
                .get(&as_set(cells))
                .is_some_and(|own| own.iter().any(fits))
        };
        match kind {
            Some(_) if key != "line" && kinds_on.values().flatten().any(fits) => {}
            None if !label.is_empty() => {
                let label = quoted(&label);
                refuse!("a `{key}` stands for {label}, which pavane does not know")
            }
            _ if shapes.is_some_and(|own| own.into_iter().all(is_part)) => {}
            _ => clues.doubt(plural.into()),
        }
    }
    Ok(())
}

fn as_set(mut cells: Vec<Position>) -> Vec<Position> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The kind that the label of a drawing names, in any version of the scripts.
fn kind_of(label: &str) -> Option<Kind> {
    match &*key_name(label) {
        "" => None,
        "germanwhispers" | "dutchwhispers" => Some(Kind::Whisper),
        "entropic" => Some(Kind::Entropic),
        name => Some(KEYS.iter().find(|key| key_name(key.label) == name)?.kind),
    }
}
