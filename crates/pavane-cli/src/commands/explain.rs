//! `pavane explain`: why there is no solution.

use pavane::format::printable_json;
use pavane::{Explanation, Problem, Reason};
use serde_json::{Value, json};

use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::output::TextOrJson;
use crate::search::Flags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// How to print the explanation; the JSON has "reason" and what that rests on
    #[arg(long, value_enum, value_name = "STYLE", default_value_t)]
    output: TextOrJson,

    #[command(flatten)]
    search: Flags,
}

pub fn run(args: Args) -> Result<Status, Failure> {
    let run = args.search.start()?;
    let problem = run.read(&args.input)?;
    let query = run.query(&problem)?;
    let explanation = run.search(|| query.explain());
    let explanation = explanation.map_err(|reason| run.stopped(reason))?;
    run.print(match (args.output, &explanation) {
        (TextOrJson::Text, Some(explanation)) => explanation.describe(&problem),
        (TextOrJson::Text, None) => "There is a solution, so there is nothing to explain.".into(),
        (TextOrJson::Json, Some(explanation)) => {
            printable_json(&to_json(explanation, &problem).to_string()).into_owned()
        }
        (TextOrJson::Json, None) => json!({ "solvable": true }).to_string(),
    })?;
    Ok(match explanation.as_ref().map(Explanation::reason) {
        Some(&Reason::Conflict {
            stopped: Some(reason),
            ..
        }) => run.stopped(reason),
        _ => Status::Answered,
    })
}

/// Items are named, and options are numbered from 1.
fn to_json(explanation: &Explanation, problem: &Problem) -> Value {
    let name = |&item: &usize| problem.item(item).map(|item| item.name());
    let numbers = |options: &[usize]| Vec::from_iter(options.iter().map(|option| option + 1));
    let weighted = |items: &[(usize, u32)]| -> Value {
        let pair = |(item, weight): &(usize, u32)| json!({ "item": name(item), "weight": weight });
        items.iter().map(pair).collect()
    };
    let mut object = match explanation.reason() {
        Reason::Shortage {
            item,
            needed,
            options,
            ..
        } => {
            json!({ "reason": "shortage", "item": name(item), "needed": needed, "options": numbers(options) })
        }
        Reason::Counting {
            demands,
            supplies,
            exceptions,
            needed,
            available,
            ..
        } => {
            let excess =
                |(option, more): &(usize, u64)| json!({ "option": option + 1, "excess": more });
            json!({
                "reason": "counting",
                "demands": weighted(demands),
                "supplies": weighted(supplies),
                "exceptions": Value::from_iter(exceptions.iter().map(excess)),
                "needed": needed,
                "available": available,
            })
        }
        Reason::Colouring {
            modulus,
            weights,
            total,
            ..
        } => json!({
            "reason": "colouring",
            "modulus": modulus,
            "weights": weighted(weights),
            "total": total,
        }),
        Reason::Conflict { minimal, .. } => json!({ "reason": "conflict", "minimal": minimal }),
        _ => json!({ "reason": "other" }),
    };
    object["solvable"] = false.into();
    object["summary"] = explanation.summary(problem).into();
    object["items"] = explanation.items().iter().map(name).collect();
    object["forced"] = numbers(explanation.forced()).into();
    object["forbidden"] = numbers(explanation.forbidden()).into();
    object
}
