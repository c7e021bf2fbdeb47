//! Reads JSON. Values stay as slices of the text until they are needed, so that a fault of meaning
//! has a place just as a fault of syntax does.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::VERSION;
use crate::format::error::{Fault, offset_in};
use crate::problem::{BuildError, Builder, OptionBuilder, Problem};

/// Up to here, a whole number survives being written as a float, as `40.0`.
const EXACT_FLOATS: f64 = (1u64 << 53) as f64;

type Raw<'a> = &'a RawValue;

#[derive(Deserialize)]
#[serde(expecting = "an object with \"items\" and \"options\"")]
struct Versioned<'a> {
    #[serde(borrow)]
    version: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with \"items\" and \"options\""
)]
struct Document<'a> {
    #[serde(borrow)]
    items: Vec<Raw<'a>>,
    options: Vec<Raw<'a>>,
    version: Option<Raw<'a>>,
    #[serde(rename = "comment")]
    _comment: Option<Raw<'a>>,
    #[serde(rename = "$schema")]
    _schema: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ItemObject<'a> {
    #[serde(borrow)]
    name: Raw<'a>,
    bounds: Option<Raw<'a>>,
    secondary: Option<bool>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a list of items, or an object with \"items\""
)]
struct OptionObject<'a> {
    #[serde(borrow)]
    items: Vec<Raw<'a>>,
    cost: Option<Raw<'a>>,
    label: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryObject<'a> {
    #[serde(borrow)]
    name: Raw<'a>,
    #[serde(alias = "color")]
    colour: Option<Raw<'a>>,
}

pub fn resembles(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '\'', '}']))
}

pub fn read(text: &str) -> Result<Problem, Fault> {
    let json = Json { text };
    if !text.trim_start().starts_with('{') {
        let message = "expected an object with \"items\" and \"options\", or a matrix of 0s and 1s";
        return Err(Fault::at(text, text.trim_start(), message));
    }
    let document = json.parse::<Document>(text);
    // A later version's new fields are not faults, so the version is judged first.
    let version = match &document {
        Ok(document) => document.version,
        Err(_) => json.parse::<Versioned>(text)?.version,
    };
    if let Some(version) = version
        && !(1..=VERSION).contains(&json.whole(version, "version")?)
    {
        let message = format_args!("this is version {version}; the newest known here is {VERSION}");
        return Err(json.fault(version, message));
    }
    let (document, mut builder) = (document?, Problem::builder());
    for item in document.items {
        json.declare_item(&mut builder, item)?;
    }
    for option in document.options {
        json.add_option(&mut builder, option)?;
    }
    Ok(builder.build())
}

struct Json<'a> {
    text: &'a str,
}

impl<'a> Json<'a> {
    fn declare_item(&self, builder: &mut Builder, raw: Raw<'a>) -> Result<usize, Fault> {
        let item = match raw.get().starts_with('{') {
            true => self.parse(raw.get())?,
            false => ItemObject {
                name: raw,
                bounds: None,
                secondary: None,
            },
        };
        let name = self.name(item.name)?;
        let declared = match (item.bounds, item.secondary == Some(true)) {
            (None, false) => builder.primary(name),
            (None, true) => builder.secondary(name),
            (Some(bounds), true) => {
                let message =
                    format!("item `{name}` is secondary, and only a primary item has bounds");
                return Err(self.fault(bounds, message));
            }
            (Some(bounds), false) => {
                let [low, high] = match bounds.get().starts_with('[') {
                    true => self.parse(bounds.get())?,
                    false => [bounds; 2],
                };
                builder.bounded(name, self.whole(low, "bound")?..=self.whole(high, "bound")?)
            }
        };
        declared.map_err(|error| self.fault(raw, error))
    }

    fn add_option(&self, builder: &mut Builder, raw: Raw<'a>) -> Result<(), Fault> {
        let object = match raw.get().starts_with('[') {
            true => OptionObject {
                items: self.parse(raw.get())?,
                cost: None,
                label: None,
            },
            false => self.parse(raw.get())?,
        };
        let mut option = builder
            .option::<usize>([])
            .map_err(|error| self.fault(raw, error))?;
        for entry in object.items {
            option = self.add_entry(option, entry)?;
        }
        if let Some(cost) = object.cost {
            option = option.cost(self.whole(cost, "cost")?);
        }
        if let Some(label) = object.label {
            option.label(self.name(label)?);
        }
        Ok(())
    }

    fn add_entry<'b>(
        &self,
        option: OptionBuilder<'b>,
        raw: Raw<'a>,
    ) -> Result<OptionBuilder<'b>, Fault> {
        let entry = match raw.get().starts_with('{') {
            true => self.parse(raw.get())?,
            false => EntryObject {
                name: raw,
                colour: None,
            },
        };
        let name = self.name(entry.name)?;
        let added = match entry.colour {
            Some(colour) => option.coloured(&*name, self.name(colour)?),
            None => option.item(&*name),
        };
        added.map_err(|error| match error {
            BuildError::UnknownItem { likely: None, .. } if name.contains(':') => self.fault(
                raw,
                format!(r#"{error}; a colour is written {{"name": "x", "colour": "red"}}"#),
            ),
            _ => self.fault(raw, error),
        })
    }

    /// A string, or a number as it is spelled.
    fn name(&self, raw: Raw<'a>) -> Result<Cow<'a, str>, Fault> {
        let spelled = raw.get();
        match spelled.as_bytes() {
            [b'-' | b'0'..=b'9', ..] => Ok(spelled.into()),
            [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => {
                Ok(spelled[1..=inner.len()].into())
            }
            _ => self.parse::<String>(spelled).map(Cow::from),
        }
    }

    fn whole<T: TryFrom<i64>>(&self, raw: Raw, what: &str) -> Result<T, Fault> {
        let spelled = raw.get().trim_matches('"');
        let exact = |float: &f64| float.fract() == 0.0 && float.abs() < EXACT_FLOATS;
        let float = || spelled.parse().ok().filter(exact).map(|float| float as i64);
        let number = spelled
            .parse()
            .ok()
            .or_else(float)
            .and_then(|number| T::try_from(number).ok());
        number.ok_or_else(|| {
            self.fault(
                raw,
                format_args!("this {what} is not a whole number, or is out of range"),
            )
        })
    }

    /// Parses a slice of the text.
    fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, Fault> {
        serde_json::from_str(part).map_err(|error| {
            let earlier = part
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let within = earlier.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = error.to_string();
            let cause = message
                .rsplit_once(" at line ")
                .map_or(&*message, |(cause, _)| cause);
            Fault::new(
                offset_in(self.text, part) + within.min(part.trim_end().len()),
                cause,
            )
        })
    }

    fn fault(&self, raw: Raw, message: impl std::fmt::Display) -> Fault {
        Fault::at(self.text, raw.get(), message)
    }
}
