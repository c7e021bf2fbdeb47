//! Reads JSON. Values stay as slices of the text until they are needed, so that a fault of meaning
//! has a place just as a fault of syntax does.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::VERSION;
use crate::format::ceiling::Ceilings;
use crate::format::error::{At, Fault, bounds_on_secondary, refuse, weight_and_colour};
use crate::matrix::OPEN;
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
    weight: Option<Raw<'a>>,
}

pub fn resembles(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '\'', '}']))
}

pub fn read(text: &str) -> Result<Problem, Fault> {
    if !text.trim_start().starts_with('{') {
        let message = "expected an object with \"items\" and \"options\", or a matrix of 0s and 1s";
        return Err(Fault::at(text.trim_start(), message));
    }
    let document = parse::<Document>(text);
    // A later version's new fields are not faults, so the version is judged first.
    let version = match &document {
        Ok(document) => document.version,
        Err(_) => parse::<Versioned>(text)?.version,
    };
    if let Some(version) = version
        && !(1..=VERSION).contains(&whole(version, "version")?)
    {
        refuse!(
            version.get(),
            "this is version {version}; the newest known here is {VERSION}"
        );
    }
    let (document, mut builder) = (document?, Problem::builder());
    let mut ceilings = Ceilings::default();
    for raw in document.items {
        let (item, high) = declare_item(&mut builder, raw)?;
        ceilings.note(item, high, raw.get());
    }
    for option in document.options {
        add_option(&mut builder, option)?;
    }
    ceilings.check(builder.build())
}

/// Gives the item's number, and any upper bound that is stated.
fn declare_item(builder: &mut Builder, raw: Raw) -> Result<(usize, Option<u32>), Fault> {
    let item = match raw.get().starts_with('{') {
        true => parse(raw.get())?,
        false => ItemObject {
            name: raw,
            bounds: None,
            secondary: None,
        },
    };
    let name = string(item.name)?;
    let (declared, high) = match (item.bounds, item.secondary == Some(true)) {
        (None, false) => (builder.primary(name), None),
        (None, true) => (builder.secondary(name), None),
        (Some(bounds), true) => return Err(bounds_on_secondary(&name)).at(bounds.get()),
        (Some(bounds), false) => {
            let [low, high] = match bounds.get().starts_with('[') {
                true => parse(bounds.get())?,
                false => [bounds; 2],
            };
            let low = whole(low, "bound")?;
            let high = (high.get() != "null").then(|| whole(high, "bound"));
            let high = high.transpose()?;
            (builder.bounded(name, low..=high.unwrap_or(OPEN)), high)
        }
    };
    Ok((declared.at(raw.get())?, high))
}

fn add_option(builder: &mut Builder, raw: Raw) -> Result<(), Fault> {
    let object = match raw.get().starts_with('[') {
        true => OptionObject {
            items: parse(raw.get())?,
            cost: None,
            label: None,
        },
        false => parse(raw.get())?,
    };
    let mut option = builder.option::<usize>([]).at(raw.get())?;
    for entry in object.items {
        option = add_entry(option, entry)?;
    }
    if let Some(cost) = object.cost {
        option = option.cost(whole(cost, "cost")?);
    }
    if let Some(label) = object.label {
        option.label(string(label)?);
    }
    Ok(())
}

fn add_entry<'b>(option: OptionBuilder<'b>, raw: Raw) -> Result<OptionBuilder<'b>, Fault> {
    let entry = match raw.get().starts_with('{') {
        true => parse(raw.get())?,
        false => EntryObject {
            name: raw,
            colour: None,
            weight: None,
        },
    };
    let name = string(entry.name)?;
    let added = match (entry.colour, entry.weight) {
        (None, None) => option.item(&*name),
        (Some(colour), None) => option.coloured(&*name, string(colour)?),
        (None, Some(weight)) => option.weighted(&*name, whole(weight, "weight")?),
        (Some(_), Some(_)) => return Err(weight_and_colour(&name)).at(raw.get()),
    };
    if let Err(error @ BuildError::UnknownItem { likely: None, .. }) = &added
        && name.contains(':')
    {
        let example = r#"{"name": "x", "colour": "red"}"#;
        refuse!(raw.get(), "{error}; a colour is written {example}");
    }
    added.at(raw.get())
}

/// A string, or a number as it is spelled.
fn string(raw: Raw<'_>) -> Result<Cow<'_, str>, Fault> {
    let spelled = raw.get();
    match spelled.as_bytes() {
        [b'-' | b'0'..=b'9', ..] => Ok(spelled.into()),
        [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => Ok(spelled[1..=inner.len()].into()),
        _ => parse::<String>(spelled).map(Cow::from),
    }
}

fn whole<T: TryFrom<i64>>(raw: Raw, what: &str) -> Result<T, Fault> {
    let spelled = raw.get().trim_matches('"');
    let exact = |float: &f64| float.fract() == 0.0 && float.abs() < EXACT_FLOATS;
    let float = || spelled.parse().ok().filter(exact).map(|float| float as i64);
    match spelled.parse().ok().or_else(float).map(T::try_from) {
        Some(Ok(number)) => Ok(number),
        _ => refuse!(
            raw.get(),
            "this {what} is not a whole number, or is out of range"
        ),
    }
}

/// Parses a slice of the text.
fn parse<'a, T: Deserialize<'a>>(part: &'a str) -> Result<T, Fault> {
    serde_json::from_str(part).map_err(|error| {
        let lines = part.split_inclusive('\n').map(str::len);
        let line_start: usize = lines.take(error.line().saturating_sub(1)).sum();
        let offset = line_start + error.column().saturating_sub(1);
        let message = error.to_string();
        let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
        Fault::at(part, cause).moved_by(offset.min(part.trim_end().len()))
    })
}
