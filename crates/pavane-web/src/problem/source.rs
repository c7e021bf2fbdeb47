//! A problem as the user gave it.

use pavane::format::{self, Format, Loaded, printable};
use pavane::{Problem, Query, Selection};
use serde::Deserialize;
use tsify::Tsify;

use crate::fault::Fault;
use crate::host;
use crate::wording::for_the_page;

#[derive(Deserialize, Tsify)]
pub struct ProblemSource {
    text: String,
    /// Its name on the command line. If that is empty, the content decides.
    #[serde(default)]
    format: String,
    /// Labels, and option numbers from 1, as they were typed.
    #[serde(default)]
    force: String,
    #[serde(default)]
    forbid: String,
    /// Whether the primary items lose their upper bounds.
    #[serde(default)]
    cover: bool,
}

impl ProblemSource {
    pub fn load(&self) -> Result<Loaded, Fault> {
        let format = Format::named(&self.format);
        if format.is_none() && !self.format.is_empty() {
            return Err(Fault::new(format!("there is no format `{}`", self.format)));
        }
        let mut loaded = format::parse(&self.text, format).map_err(|error| {
            let guessed = error.guessed_format().map(Format::description);
            let mut fault = Fault::from(error);
            fault.message = for_the_page(&fault.message);
            if let Some(guessed) = guessed {
                fault.message += &format!(" (the text was taken for {guessed})");
            }
            fault
        })?;
        if self.cover {
            loaded.problem = loaded.problem.covering();
        }
        Ok(loaded)
    }

    /// The forced options, and the forbidden ones.
    pub fn decisions(&self, problem: &Problem) -> Result<[Selection; 2], Fault> {
        let select = |verb: &str, list: &str| {
            problem.select(list).map_err(|error| {
                let name = printable(error.name());
                Fault::new(format_args!("cannot {verb} `{name}`: {error}"))
            })
        };
        Ok([
            select("force", &self.force)?,
            select("forbid", &self.forbid)?,
        ])
    }

    pub fn query<'a>(&self, problem: &'a Problem) -> Result<Query<'a>, Fault> {
        let [forced, forbidden] = self.decisions(problem)?;
        let query = host::query(problem).force(forced.options)?;
        Ok(query.forbid(forbidden.options)?)
    }
}

/// The options in a line in the style `rows`, or else the first word that names none.
pub fn option_numbers<'a>(list: &'a str, problem: &Problem) -> Result<Vec<usize>, &'a str> {
    let option = |word: &'a str| match word.parse::<usize>() {
        Ok(number) if (1..=problem.option_count()).contains(&number) => Ok(number - 1),
        _ => Err(word),
    };
    let words = list.split_whitespace();
    words.map(option).collect()
}
