//! A problem as the user gave it.

use pavane::format::{self, Format, Loaded};
use pavane::{Problem, Query};
use serde::Deserialize;
use tsify::Tsify;

use crate::fault::Fault;
use crate::host;

#[derive(Deserialize, Tsify)]
pub struct ProblemSource {
    text: String,
    /// Its name on the command line. Without one, the content decides.
    #[tsify(optional)]
    format: Option<String>,
}

impl ProblemSource {
    pub fn load(&self) -> Result<Loaded, Fault> {
        let format = self.format.as_deref().and_then(Format::named);
        Ok(format::parse(&self.text, format)?)
    }

    pub fn query<'a>(&self, problem: &'a Problem) -> Result<Query<'a>, Fault> {
        Ok(host::query(problem))
    }
}
