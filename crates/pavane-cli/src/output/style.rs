//! The values of `--output` that several commands share.

use pavane::format;

/// How to print a solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// A line an option, with its items by name
    #[default]
    Names,
    /// A line a solution: its option numbers, ascending from 1
    Rows,
    /// A line a solution: a JSON object with "options" and any "cost"
    Json,
}

impl Style {
    /// What is printed when there is no solution.
    pub fn no_solution(self) -> &'static str {
        format::Style::from(self).no_solution()
    }
}

impl From<Style> for format::Style {
    fn from(style: Style) -> Self {
        match style {
            Style::Names => Self::Names,
            Style::Rows => Self::Rows,
            Style::Json => Self::Json,
        }
    }
}

/// How to print an answer that is not a solution.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    /// For people
    #[default]
    Text,
    /// A JSON object
    Json,
}
