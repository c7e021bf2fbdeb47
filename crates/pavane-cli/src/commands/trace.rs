//! `pavane trace`: the steps of dancing links.

use std::io::Write;

use itertools::Itertools;
use pavane::format::{printable, printable_json};
use pavane::{Action, Problem, TraceStep};
use serde_json::Value;

use crate::failure::{Failure, Status, note};
use crate::input::Input;
use crate::output::TextOrJson;
use crate::search::{Flags, counted};

/// Deeper levels are indented no further, which keeps a line's length bounded.
const MOST_INDENTS: usize = 16;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Go through the whole search [default: stop at the first solution]
    #[arg(long)]
    all: bool,

    /// Also show each node that is unlinked or relinked
    #[arg(long)]
    nodes: bool,

    /// How to print a step; the JSON has "step", "level" and what the step acts on
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: TextOrJson,

    #[command(flatten)]
    search: Flags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.with_links()?.start()?;
    let problem = run.read(&args.input)?;
    let query = run.query(&problem)?;
    let trace = run.abandonable("building the links", || query.trace());
    let (mut out, mut is_solved) = (run.stdout()?, false);
    for step in trace {
        if let Err(reason) = run.cancel().check(run.deadline()) {
            out.flush()?;
            return Ok(run.stopped(reason));
        }
        if args.nodes || !matches!(step.action, Action::Unlink { .. } | Action::Relink { .. }) {
            let line = match args.output {
                TextOrJson::Text => text(&step, &problem),
                TextOrJson::Json => json(&step, &problem),
            };
            out.write_all((line + "\n").as_bytes())?;
        }
        is_solved |= matches!(step.action, Action::Solution { .. });
        if is_solved && !args.all {
            break;
        }
    }
    out.flush()?;
    if !is_solved {
        note("There is no solution.");
    }
    Ok(Status::Answered)
}

fn item_name(problem: &Problem, item: usize) -> &str {
    problem
        .item(item)
        .expect("a trace has its problem's items")
        .name()
}

fn text(step: &TraceStep, problem: &Problem) -> String {
    let name = |item| printable(item_name(problem, item));
    let number = |option: usize| format!("option {}", option + 1);
    let between = |above: Option<usize>, below: Option<usize>| {
        let [above, below] = [above, below].map(|end| end.map_or("the header".into(), number));
        format!("between {above} and {below}")
    };
    let words = match step.action {
        Action::Choose { item, size, .. } => {
            format!(
                "choose {}, which has {}",
                name(item),
                counted(size, "option")
            )
        }
        Action::DeadEnd { item, .. } => format!("dead end: {} has too few options", name(item)),
        Action::Cover { item, .. } => format!("cover {}", name(item)),
        Action::Uncover { item, .. } => format!("uncover {}", name(item)),
        Action::Hide { option, .. } => format!("- hide {}", number(option)),
        Action::Unhide { option, .. } => format!("+ unhide {}", number(option)),
        Action::Unlink {
            item,
            above,
            below,
            size,
            ..
        } => {
            format!(
                "-   unlink from {}, {}; size {size}",
                name(item),
                between(above, below)
            )
        }
        Action::Relink {
            item,
            above,
            below,
            size,
            ..
        } => {
            format!(
                "+   relink into {}, {}; size {size}",
                name(item),
                between(above, below)
            )
        }
        Action::Try { option, .. } => {
            let items = problem
                .option(option)
                .expect("a trace has its problem's options");
            format!("try {}: {}", number(option), printable(&items.to_string()))
        }
        Action::Undo { option, .. } => format!("undo {}", number(option)),
        Action::Purify {
            item, ref colour, ..
        } => format!("purify {}:{}", name(item), printable(colour)),
        Action::Unpurify {
            item, ref colour, ..
        } => format!("unpurify {}:{}", name(item), printable(colour)),
        Action::Skip { item, .. } => format!("skip {}, which needs no more options", name(item)),
        Action::Exclude { option, .. } => format!("exclude {}", number(option)),
        Action::Restore { option, .. } => format!("restore {}", number(option)),
        Action::Solution { ref options, .. } if options.is_empty() => "solution: no options".into(),
        Action::Solution { ref options, .. } => {
            format!(
                "solution: {}",
                options.iter().map(|option| option + 1).format(" ")
            )
        }
        _ => json(step, problem),
    };
    let indent = "  ".repeat(step.level.min(MOST_INDENTS));
    format!("{:<2} {indent}{words}", step.level)
}

/// Items are named, and options are numbered from 1.
fn json(step: &TraceStep, problem: &Problem) -> String {
    let mut object = serde_json::to_value(step).expect("a step is plain data");
    for (key, value) in object.as_object_mut().into_iter().flatten() {
        let values = match value {
            Value::Array(values) => values.as_mut_slice(),
            single => std::slice::from_mut(single),
        };
        for value in values {
            *value = match (key.as_str(), value.as_u64()) {
                ("item" | "left" | "right", Some(item)) => item_name(problem, item as usize).into(),
                ("option" | "options" | "above" | "below", Some(option)) => (option + 1).into(),
                _ => continue,
            };
        }
    }
    printable_json(&object.to_string()).into_owned()
}
