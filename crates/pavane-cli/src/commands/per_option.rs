//! `pavane count --per-option`: how many solutions hold each option.

use std::io::{self, BufWriter, Write};

use pavane::{OptionCounts, Problem};

use crate::failure::{Failure, Status, note};
use crate::search::Run;

pub fn run(run: &Run, problem: &Problem, json: bool) -> Result<Status, Failure> {
    let query = run.query(problem)?;
    let counts = match run.watch_briskly(problem, || query.count_per_option()) {
        Ok(counts) => counts,
        Err(reason) => return Ok(run.stopped(reason)),
    };
    let mut out = BufWriter::new(run.outlet()?);
    if json {
        write_json(&counts, &mut out)?;
    } else {
        for (number, count) in (1u64..).zip(counts.counts()) {
            // One write a line, so that a stop cannot leave half a number.
            out.write_all(format!("{number} {count}\n").as_bytes())?;
        }
    }
    out.flush()?;
    if !json {
        let (forced, useless) = (counts.forced().count(), counts.useless().count());
        note(format_args!(
            "Solutions: {}. Options in all of them: {forced}; in none: {useless}",
            counts.total()
        ));
    }
    Ok(Status::Answered)
}

/// Counts are strings, since most readers of JSON round large numbers.
fn write_json(counts: &OptionCounts, out: &mut impl Write) -> io::Result<()> {
    let each = counts.counts().iter().map(|count| format!("\"{count}\""));
    let number = |option: usize| (option + 1).to_string();
    let object = format!(
        "{{\"count\":\"{}\",\"per_option\":[{}],\"forced\":[{}],\"useless\":[{}]}}\n",
        counts.total(),
        joined(each),
        joined(counts.forced().map(number)),
        joined(counts.useless().map(number)),
    );
    out.write_all(object.as_bytes())
}

fn joined(values: impl Iterator<Item = String>) -> String {
    values.collect::<Vec<_>>().join(",")
}
