//! An object whose fields are taken out one by one, so that any that is left can be refused.

use itertools::Itertools;

use super::Position;
use crate::input::{InputError, joined, quoted, refuse};
use crate::sudoku::constraint::cell_name;
use crate::sudoku::json;

/// The most unknown fields that a message lists.
const MOST_NAMES: usize = 6;

pub struct Object<'a> {
    /// What a message calls it.
    pub title: String,
    /// Those that are not taken yet.
    fields: Vec<(String, &'a str)>,
}

impl<'a> Object<'a> {
    pub fn new(value: &'a str, title: String) -> Result<Self, InputError> {
        let Some(fields) = json::fields(value) else {
            refuse!("{title} must be an object, not {}", quoted(value));
        };
        if let Some(name) = fields.iter().map(|own| &*own.0).duplicates().next() {
            refuse!("{title} has {} twice", quoted(name));
        }
        Ok(Self { title, fields })
    }

    /// The value of a field, even if that says nothing.
    pub fn take_any(&mut self, name: &str) -> Option<&'a str> {
        let at = self.fields.iter().position(|own| own.0 == name)?;
        Some(self.fields.remove(at).1)
    }

    pub fn take(&mut self, name: &str) -> Option<&'a str> {
        self.take_any(name).filter(|value| !json::is_empty(value))
    }

    /// Drops the fields with these names, and says whether any of them said something.
    pub fn discard(&mut self, names: &str) -> bool {
        names.split(' ').filter_map(|own| self.take(own)).count() > 0
    }

    /// A string or a number, which is empty if it is missing.
    pub fn text(&mut self, name: &str) -> String {
        let text = self.take(name).map(json::text);
        text.unwrap_or_default().trim().into()
    }

    pub fn flag(&mut self, name: &str) -> Result<bool, InputError> {
        match self.take(name) {
            None => Ok(false),
            Some("true") => Ok(true),
            Some(value) => Err(self.bad_value(name, &json::text(value))),
        }
    }

    pub fn list(&mut self, name: &str) -> Result<Vec<&'a str>, InputError> {
        let value = self.take(name).unwrap_or("[]");
        json::elements(value).ok_or_else(|| self.bad_value(name, value))
    }

    pub fn number(&self, name: &str, value: &str) -> Result<usize, InputError> {
        let text = json::text(value);
        let number = text.strip_suffix(".0").unwrap_or(&text).parse();
        number.map_err(|_| self.bad_value(name, &text))
    }

    pub fn numbers(&mut self, name: &str) -> Result<Vec<usize>, InputError> {
        let list = self.list(name)?;
        list.iter().map(|own| self.number(name, own)).collect()
    }

    pub fn cell(&self, name: &str, value: &str) -> Result<Position, InputError> {
        let text = json::text(value);
        cell_name(&text).ok_or_else(|| self.bad_value(name, &text))
    }

    pub fn cells(&mut self, name: &str) -> Result<Vec<Position>, InputError> {
        let list = self.take(name).unwrap_or("[]");
        self.cells_in(name, list)
    }

    /// The cells of each line.
    pub fn lines(&mut self) -> Result<Vec<Vec<Position>>, InputError> {
        let lines = self.list("lines")?;
        lines
            .iter()
            .map(|own| self.cells_in("lines", own))
            .collect()
    }

    fn cells_in(&self, name: &str, list: &str) -> Result<Vec<Position>, InputError> {
        let cells = json::elements(list).ok_or_else(|| self.bad_value(name, list))?;
        cells.iter().map(|own| self.cell(name, own)).collect()
    }

    pub fn bad_value(&self, name: &str, value: &str) -> InputError {
        let title = &self.title;
        let value = if value.is_empty() {
            "nothing".into()
        } else {
            quoted(value)
        };
        InputError::new(format!(
            "{title} has {value} in `{name}`, which pavane cannot read"
        ))
    }

    /// Refuses the fields that are left, unless they say nothing.
    pub fn finish(&self) -> Result<(), InputError> {
        let mut left = self.fields.iter().filter(|own| !json::is_empty(own.1));
        let names = Vec::from_iter(left.by_ref().take(MOST_NAMES).map(|own| quoted(&own.0)));
        if !names.is_empty() {
            let more = left.next().map(|_| "more".into());
            let names = joined(names.into_iter().chain(more), "and");
            refuse!("{} has {names}, which pavane does not know", self.title);
        }
        Ok(())
    }
}
