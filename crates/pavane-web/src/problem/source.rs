//! A problem as the user gave it.

use pavane::format::{self, Format, Loaded, printable};
use pavane::{Problem, Query};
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
    /// Option numbers from 1, as they were typed.
    #[serde(default)]
    force: String,
    #[serde(default)]
    forbid: String,
}

impl ProblemSource {
    pub fn load(&self) -> Result<Loaded, Fault> {
        let format = Format::named(&self.format);
        if format.is_none() && !self.format.is_empty() {
            return Err(Fault::new(format!("there is no format `{}`", self.format)));
        }
        format::parse(&self.text, format).map_err(|error| {
            let guessed = error.guessed_format().map(Format::description);
            let mut fault = Fault::from(error);
            fault.message = for_the_page(&fault.message);
            if let Some(guessed) = guessed {
                fault.message += &format!(" (the text was taken for {guessed})");
            }
            fault
        })
    }

    pub fn query<'a>(&self, problem: &'a Problem) -> Result<Query<'a>, Fault> {
        let listed = |verb: &str, list: &str| {
            option_numbers(list, problem)
                .map_err(|word| Fault::new(no_such_option(verb, word, problem)))
        };
        let query = host::query(problem).force(listed("force", &self.force)?)?;
        Ok(query.forbid(listed("forbid", &self.forbid)?)?)
    }
}

/// The options in a list of numbers from 1, or else the first word that names none.
pub fn option_numbers<'a>(list: &'a str, problem: &Problem) -> Result<Vec<usize>, &'a str> {
    let option = |word: &'a str| match word.parse::<usize>() {
        Ok(number) if (1..=problem.option_count()).contains(&number) => Ok(number - 1),
        _ => Err(word),
    };
    let words = list.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(option).collect()
}

fn no_such_option(verb: &str, word: &str, problem: &Problem) -> String {
    let (word, count) = (printable(word), problem.option_count());
    format!("cannot {verb} `{word}`: options are numbered from 1, and the problem has {count}")
}
