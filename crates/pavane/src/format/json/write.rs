//! Writes JSON with an item or an option on each line, each in its shortest form. A problem
//! without weights is written as version 1, which every release reads.

use std::io::{self, Write};

use serde::Serialize;

use super::VERSION;
use crate::format::{Out, printable_json};
use crate::problem::{Item, OptionRef, Problem};

#[derive(Serialize)]
#[serde(untagged)]
enum Named<'a> {
    Plain(&'a str),
    Bounded {
        name: &'a str,
        bounds: (u32, Option<u32>),
    },
    Secondary {
        name: &'a str,
        secondary: bool,
    },
    Coloured {
        name: &'a str,
        colour: &'a str,
    },
    Weighted {
        name: &'a str,
        weight: u32,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Listed<'a> {
    Plain(Vec<Named<'a>>),
    Full {
        #[serde(skip_serializing_if = "Option::is_none")]
        label: Option<&'a str>,
        items: Vec<Named<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        cost: Option<i64>,
    },
}

pub fn write(problem: &Problem, out: &mut Out) -> io::Result<()> {
    let has_costs = problem.features().costs;
    let version = if problem.features().weights {
        VERSION
    } else {
        1
    };
    write!(out, "{{\n  \"version\": {version},\n  \"items\": ")?;
    write_list(problem.items().map(|each| item(each, version)), out)?;
    write!(out, ",\n  \"options\": ")?;
    write_list(problem.options().map(|each| option(each, has_costs)), out)?;
    writeln!(out, "\n}}")
}

fn write_list(values: impl Iterator<Item = impl Serialize>, out: &mut Out) -> io::Result<()> {
    let mut gap = "";
    out.write_all(b"[")?;
    for value in values {
        let json = serde_json::to_string(&value)?;
        write!(out, "{gap}\n    {}", printable_json(&json))?;
        gap = ",";
    }
    out.write_all(b"\n  ]")
}

/// Version 1 has no open bound, but without weights nothing reaches the largest one.
fn item(item: Item<'_>, version: u32) -> Named<'_> {
    let name = item.name();
    match item.bounds().map(|bounds| bounds.into_inner()) {
        Some((1, 1)) => Named::Plain(name),
        Some((low, high)) => Named::Bounded {
            name,
            bounds: (low, (version == 1 || !item.is_open()).then_some(high)),
        },
        None => Named::Secondary {
            name,
            secondary: true,
        },
    }
}

fn option(option: OptionRef<'_>, has_costs: bool) -> Listed<'_> {
    let entries = option.entries().zip(option.weights());
    let entries = entries.map(|((item, colour), weight)| match colour {
        Some(colour) => Named::Coloured {
            name: item.name(),
            colour,
        },
        None if weight > 1 => Named::Weighted {
            name: item.name(),
            weight,
        },
        None => Named::Plain(item.name()),
    });
    let items = entries.collect();
    match (option.label(), has_costs.then(|| option.cost())) {
        (None, None) => Listed::Plain(items),
        (label, cost) => Listed::Full { label, items, cost },
    }
}
