//! A problem as the page draws and edits it.

use pavane::{BuildError, Item, OptionRef, Problem};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Serialize, Deserialize, Tsify)]
pub struct DanceMatrix {
    items: Vec<DanceItem>,
    options: Vec<Vec<DanceEntry>>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct DanceItem {
    name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[tsify(optional)]
    secondary: bool,
    /// Of a primary item that is not simply held once.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    bounds: Option<(u32, u32)>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct DanceEntry {
    item: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    colour: Option<String>,
}

impl DanceMatrix {
    pub fn of(problem: &Problem) -> Self {
        let item = |item: Item| DanceItem {
            name: item.name().into(),
            secondary: !item.is_primary(),
            bounds: item
                .bounds()
                .map(|bounds| bounds.into_inner())
                .filter(|&bounds| bounds != (1, 1)),
        };
        let entry = |(item, colour): (Item, Option<&str>)| DanceEntry {
            item: item.index(),
            colour: colour.map(String::from),
        };
        let option = |option: OptionRef| option.entries().map(entry).collect();
        Self {
            items: problem.items().map(item).collect(),
            options: problem.options().map(option).collect(),
        }
    }

    pub fn to_problem(&self) -> Result<Problem, BuildError> {
        let mut builder = Problem::builder();
        for item in &self.items {
            let (low, high) = item.bounds.unwrap_or((1, 1));
            match item.secondary {
                true => builder.secondary(&item.name)?,
                false => builder.bounded(&item.name, low..=high)?,
            };
        }
        for entries in &self.options {
            let mut option = builder.option::<usize>([])?;
            for entry in entries {
                option = match &entry.colour {
                    Some(colour) => option.coloured(entry.item, colour)?,
                    None => option.item(entry.item)?,
                };
            }
        }
        Ok(builder.build())
    }
}
