//! The contract as data: the cases in `tests/cases/*.toml`.
//!
//! A case gives `run` (the arguments; `{}` is its file) and either `text` or a `file` of public
//! data. Public data is not part of the project, so those cases run only where `../shared/data`
//! lies beside the checkout.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::run::{command, finish, root};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    run: String,
    text: Option<String>,
    suffix: Option<String>,
    encoding: Option<Encoding>,
    file: Option<String>,
    #[serde(default)]
    status: i32,
    /// Standard output, or the public file that holds it.
    lines: Option<Vec<String>>,
    same_as: Option<String>,
    #[serde(default)]
    any_order: bool,
    /// Words that either stream must hold.
    #[serde(default)]
    mentions: Vec<String>,
    /// Words that neither stream may hold.
    #[serde(default)]
    lacks: Vec<String>,
}

#[derive(serde::Deserialize)]
enum Encoding {
    #[serde(rename = "utf-16")]
    Utf16,
}

impl Case {
    fn fault(&self, data: &Path, scratch: &Path) -> Option<String> {
        let own = scratch
            .join("input")
            .with_extension(self.suffix.as_deref().unwrap_or("txt"));
        let file = self.file.as_ref().map_or(own, |file| data.join(file));
        if let Some(text) = &self.text {
            let wide = || {
                format!("\u{feff}{text}")
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes)
                    .collect()
            };
            fs::write(
                &file,
                self.encoding
                    .as_ref()
                    .map_or(text.clone().into_bytes(), |_| wide()),
            )
            .unwrap();
        }
        let file = file.to_str().unwrap();
        let arguments = self
            .run
            .split_whitespace()
            .map(|word| word.replace("{}", file));
        let run = finish(command().args(arguments), "");

        let tidy = |text: &str| {
            let mut lines: Vec<_> = text
                .trim_end()
                .lines()
                .map(|l| l.trim_end().to_owned())
                .collect();
            if self.any_order {
                lines.sort();
            }
            lines
        };
        let stored = self
            .same_as
            .as_ref()
            .map(|name| fs::read_to_string(data.join(name)).unwrap());
        let wanted = stored.or(self.lines.as_ref().map(|lines| lines.join("\n")));
        let said = format!("{}{}", run.out, run.err).replace(file, "");
        let right = run.status == self.status
            && wanted.is_none_or(|wanted| tidy(&wanted) == tidy(&run.out))
            && self.mentions.iter().all(|word| said.contains(word))
            && !self.lacks.iter().any(|word| said.contains(word));
        (!right).then(|| format!("{run:?}"))
    }
}

fn check(cases: &str) {
    let cases: BTreeMap<String, Case> = toml::from_str(cases).unwrap();
    let (data, scratch) = (root().join("../shared/data"), tempfile::tempdir().unwrap());
    let mut runnable = cases
        .iter()
        .filter(|(_, case)| case.file.is_none() || data.is_dir())
        .peekable();
    assert!(runnable.peek().is_some());
    let fault = |(name, case): (&String, &Case)| {
        Some(format!("{name}: {}", case.fault(&data, scratch.path())?))
    };
    let faults: Vec<_> = runnable.filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn core() {
    check(include_str!("../cases/core.toml"));
}

#[test]
fn costs() {
    check(include_str!("../cases/costs.toml"));
}

#[test]
fn models() {
    check(include_str!("../cases/models.toml"));
}

#[test]
fn flags() {
    check(include_str!("../cases/flags.toml"));
}

#[test]
fn sudoku() {
    check(include_str!("../cases/sudoku.toml"));
}

#[test]
fn reading_problems() {
    check(include_str!("../cases/reading-problems.toml"));
}

#[test]
fn reading_models() {
    check(include_str!("../cases/reading-models.toml"));
}

#[test]
fn reading_sudoku() {
    check(include_str!("../cases/reading-sudoku.toml"));
}

#[test]
fn packing() {
    check(include_str!("../cases/packing.toml"));
}

#[test]
fn examples() {
    let cases = include_str!("../cases/examples.toml");
    check(cases);
    for entry in fs::read_dir(root().join("examples")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(
            name == "README.md" || cases.contains(&format!("examples/{name}")),
            "{name} has no case"
        );
    }
}
