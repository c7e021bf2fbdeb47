//! `pavane info`: a problem's size and features, and how it would be solved.

use std::io::{self, Write};

use pavane::format::Loaded;
use pavane::{Plan, Problem, Symmetry};
use serde::Serialize;

use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::output::TextOrJson;
use crate::search::Flags;

/// A longer number says no more to a reader than its length does.
const MOST_DIGITS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// How to print the description
    #[arg(long, value_enum, default_value_t)]
    output: TextOrJson,

    #[command(flatten)]
    search: Flags,
}

#[derive(Serialize)]
struct Description {
    format: &'static str,
    items: usize,
    primary_items: usize,
    secondary_items: usize,
    options: usize,
    entries: usize,
    items_per_option: Option<[usize; 2]>,
    options_per_item: Option<[usize; 2]>,
    features: Vec<&'static str>,
    engine: String,
    reason: String,
    /// As text, since a group's order soon passes what JSON's readers hold exactly.
    symmetries: String,
    symmetries_complete: bool,
    option_classes: usize,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    let loaded = run.abandonable("reading", || args.input.load())?;
    let query = run.query(&loaded.problem)?;
    let symmetry = query.symmetry().map_err(|reason| run.stopped(reason))?;
    let description = describe(&loaded, &query.plan(), &symmetry);
    let mut out = io::stdout().lock();
    match args.output {
        TextOrJson::Text => print(&description, &mut out)?,
        TextOrJson::Json => writeln!(out, "{}", serde_json::to_string(&description)?)?,
    }
    Ok(Status::Answered)
}

fn describe(loaded: &Loaded, plan: &Plan, symmetry: &Symmetry) -> Description {
    let problem = &loaded.problem;
    let primary_items = problem.items().filter(|item| item.is_primary()).count();
    let features = problem.features();
    let features = [
        ("secondary items", features.secondary_items),
        ("colours", features.colours),
        ("bounds", features.bounds),
        ("open bounds", problem.items().any(|item| item.is_open())),
        ("weights", features.weights),
        ("costs", features.costs),
        ("labels", features.labels),
    ];
    let used = features
        .iter()
        .filter_map(|&(name, used)| used.then_some(name));
    Description {
        format: loaded.format.name(),
        items: problem.item_count(),
        primary_items,
        secondary_items: problem.item_count() - primary_items,
        options: problem.option_count(),
        entries: problem.entry_count(),
        items_per_option: range(problem.options().map(|option| option.entries().len())),
        options_per_item: range(
            options_per_item(problem)
                .iter()
                .map(|&count| count as usize),
        ),
        features: used.collect(),
        engine: plan.engine().to_string(),
        reason: plan.reason().into(),
        symmetries: symmetry.order().to_string(),
        symmetries_complete: symmetry.is_complete(),
        option_classes: symmetry.option_orbits(),
    }
}

/// For each item, how many options hold it.
fn options_per_item(problem: &Problem) -> Vec<u32> {
    let mut counts = vec![0; problem.item_count()];
    for (item, _) in problem.options().flat_map(|option| option.entries()) {
        counts[item.index()] += 1;
    }
    counts
}

/// The least and the greatest.
fn range(sizes: impl Iterator<Item = usize> + Clone) -> Option<[usize; 2]> {
    Some([sizes.clone().min()?, sizes.max()?])
}

fn print(it: &Description, out: &mut impl Write) -> io::Result<()> {
    let spelled = |range: Option<[usize; 2]>| match range {
        Some([least, most]) if least < most => format!("{least} to {most}"),
        _ => range.unwrap_or_default()[0].to_string(),
    };
    let features = if it.features.is_empty() {
        "none".into()
    } else {
        it.features.join(", ")
    };
    writeln!(out, "format    {}", it.format)?;
    let kinds = format!(
        "{} primary, {} secondary",
        it.primary_items, it.secondary_items
    );
    writeln!(out, "items     {} ({kinds})", it.items)?;
    writeln!(out, "options   {}", it.options)?;
    let (per_option, per_item) = (spelled(it.items_per_option), spelled(it.options_per_item));
    let spread = format!("{per_option} per option, {per_item} per item");
    writeln!(out, "entries   {} ({spread})", it.entries)?;
    writeln!(out, "features  {features}")?;
    writeln!(out, "symmetry  {}", symmetry(it))?;
    writeln!(out, "engine    {}: {}", it.engine, it.reason)
}

fn symmetry(it: &Description) -> String {
    let order = match &it.symmetries[..] {
        "1" if it.symmetries_complete => return "none".into(),
        "1" => return "none found within the budget".into(),
        order if order.len() > MOST_DIGITS => format!("at least 10^{}", order.len() - 1),
        order if it.symmetries_complete => order.into(),
        order => format!("at least {order}"),
    };
    let classes = match it.option_classes {
        1 => "1 class".into(),
        count => format!("{count} classes"),
    };
    format!("{order} symmetries, which sort the options into {classes}")
}
