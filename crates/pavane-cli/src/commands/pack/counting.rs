//! `pavane pack --count`.

use std::io::{self, Write};

use pavane::{BigUint, JobError};
use pavane_puzzles::packing::Puzzle;
use serde_json::json;

use super::{Args, Asking, Style, source};
use crate::failure::{Failure, Status};
use crate::search::Run;

impl Asking<'_> {
    pub(super) fn count(&self) -> Result<Status, Failure> {
        let (args, problem) = (self.args, self.model.problem());
        if args.distinct && args.job.part.is_some() {
            return Err(Failure::new(
                "classes cannot be counted in parts; leave out --distinct",
            ));
        }
        let counted = if args.job.part.is_some() && args.output == Style::Json {
            let job = args.job.job(self.run, problem, "")?;
            self.run
                .watch_briskly(problem, || job.subtotal())
                .map(|subtotal| subtotal.to_string())
        } else {
            self.number()?.map(|count| {
                if count == BigUint::ZERO && args.job.part.is_none() {
                    self.say_why_not();
                }
                line(args, &[], &count)
            })
        };
        match counted {
            Ok(text) => writeln!(io::stdout(), "{text}")?,
            Err(error) => return args.job.unfinished(self.run, error),
        }
        Ok(Status::Answered)
    }

    fn number(&self) -> Result<Result<BigUint, JobError>, Failure> {
        let (args, problem) = (self.args, self.model.problem());
        let classes = (args.distinct).then(|| {
            self.run
                .abandonable("searching", || self.model.classes(&self.query))
        });
        let mut job = args.job.job(self.run, problem, "")?;
        // So many packings are sure to hold as many classes as the limit.
        let largest_class = classes.as_ref().map_or(1, |classes| classes.symmetries());
        let enough = args.limit.map(|limit| BigUint::from(limit) * largest_class);
        if let Some(enough) = enough.clone() {
            job = job.limit(enough);
        }
        let count = self.run.watch(|| match (job.count(), &classes) {
            (Ok(total), Some(classes)) if Some(&total) != enough.as_ref() => {
                Ok(classes.count_from(total)?)
            }
            (Err(JobError::Stopped(stopped)), Some(classes)) => {
                Err(classes.in_classes(stopped).into())
            }
            (other, _) => other,
        });
        Ok(count.map(|count| {
            args.limit
                .into_iter()
                .map(BigUint::from)
                .fold(count, BigUint::min)
        }))
    }
}

/// A count for each choice of cells to leave open.
pub fn table(args: &Args, run: &Run, puzzle: &Puzzle) -> Result<Status, Failure> {
    if !args.count || args.job.part.is_some() || args.job.checkpoint.is_some() {
        return Err(Failure::new(
            "a range in --leave needs --count, without --part or --checkpoint",
        ));
    }
    let choices = args.source.choices(puzzle)?;
    let mut odometer = vec![0; choices.len()];
    loop {
        let chosen = choices
            .iter()
            .zip(&odometer)
            .map(|(labels, &index)| labels[index].clone());
        let labels = Vec::from_iter(chosen);
        let model = source::model(run, puzzle, &labels)?;
        match Asking::new(args, run, &model)?.number()? {
            Ok(count) => writeln!(io::stdout(), "{}", line(args, &labels, &count))?,
            Err(error) => return args.job.unfinished(run, error),
        }
        let turns = |&place: &usize| odometer[place] + 1 < choices[place].len();
        let Some(place) = (0..choices.len()).rfind(turns) else {
            return Ok(Status::Answered);
        };
        odometer[place] += 1;
        odometer[place + 1..].fill(0);
    }
}

fn line(args: &Args, labels: &[String], count: &BigUint) -> String {
    let count = count.to_string();
    match (args.output, labels) {
        (Style::Json, []) => json!({ "count": count }).to_string(),
        (Style::Json, _) => json!({ "leave": labels, "count": count }).to_string(),
        _ => [labels, &[count]].concat().join(" "),
    }
}
