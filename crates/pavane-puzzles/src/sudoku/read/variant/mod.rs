//! Rule files: puzzles with regions, cages and other extra rules. `docs/variants.md` has the format.

mod code;
mod grid;
mod layout;

use super::classify::Kind;
use super::lines::Halt;
use super::{Entry, Found, Reader};
use crate::InputError;
use crate::input::{self, Line, check_version, refuse};
use crate::sudoku::rules::Rule;
use crate::sudoku::{Puzzle, Rules, Shape};
use layout::Layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Heading {
    Version,
    Rules,
    Givens,
    Regions,
    Region,
    Cages,
    Sums,
    Cage,
}

/// The heading that a line starts with, and the rest of the line. Prose that happens to start
/// with such a word is none.
fn heading(text: &str) -> Option<(Heading, &str)> {
    let text = text.split("//").next()?.trim();
    let (word, rest) = text.split_at(
        text.find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(text.len()),
    );
    let rest = rest.trim_start_matches(|c: char| c == ':' || c.is_whitespace());
    let words = || {
        rest.split(|c: char| c.is_whitespace() || ",.+".contains(c))
            .filter(|w| !w.is_empty())
    };
    let has_digit = rest.contains(|c: char| c.is_ascii_digit());
    let is_list = || words().count() <= 2 || words().any(|word| Rule::named(word).is_some());
    let heading = match &*word.to_ascii_lowercase() {
        "version" if word == "version" && rest.parse::<u64>().is_ok() => Heading::Version,
        "rules" if is_list() => Heading::Rules,
        "givens" if rest.is_empty() => Heading::Givens,
        "regions" if rest.is_empty() => Heading::Regions,
        "cages" if rest.is_empty() => Heading::Cages,
        "sums" if rest.is_empty() || has_digit => Heading::Sums,
        "region" if has_digit => Heading::Region,
        "cage" if has_digit => Heading::Cage,
        _ => return None,
    };
    Some((heading, rest))
}

impl Reader<'_> {
    /// Reads what starts at the next line if it is a variant, and says whether it was.
    pub(super) fn scan_variant(&mut self, first: &super::classify::Line) -> Result<bool, Halt> {
        let number = first.number as usize;
        let is_samurai =
            self.rules.has(Rule::Samurai) && !matches!(first.kind, Kind::Blank | Kind::Comment);
        let entries = if let Some(puzzle) = code::killer(&first.text) {
            self.lines.advance(1);
            puzzle.map(|puzzle| vec![plain_entry(puzzle, number)])
        } else if is_samurai || heading(&first.text).is_some() {
            let lines = self.gather_variant()?;
            self.read_variant(lines, number)
        } else {
            return Ok(false);
        };
        (self.context.pattern, self.context.in_list) = (None, false);
        self.context.preamble.clear();
        match entries {
            Ok(entries) => {
                for mut entry in entries {
                    entry
                        .template
                        .iter_mut()
                        .for_each(|own| own.follows_gap = self.context.puzzles > 0);
                    self.context.puzzles += 1;
                    self.ready.push_back(Found::Entry(entry));
                }
            }
            Err(error) => self.reject(
                error.line().unwrap_or(number) as u64,
                error.message().into(),
            ),
        }
        Ok(true)
    }

    /// Takes the lines up to where another puzzle's rules begin.
    fn gather_variant(&mut self) -> Result<Vec<Line>, Halt> {
        let (mut lines, mut length, mut has_begun) = (Vec::new(), 0, false);
        while let Some(line) = self.lines.peek(length)? {
            let heading = heading(&line.text).map(|(heading, _)| heading);
            if has_begun && matches!(heading, Some(Heading::Version | Heading::Rules)) {
                break;
            }
            has_begun |= heading.is_some_and(|heading| heading != Heading::Version);
            let number = line.number as usize;
            let own = input::lines(&line.text)
                .next()
                .filter(|_| line.kind != Kind::Comment);
            let blank = (line.kind == Kind::Blank).then(String::new);
            lines.extend(
                blank
                    .or(own.map(|own| own.text))
                    .map(|text| Line { number, text }),
            );
            length += 1;
        }
        self.lines.advance(length);
        Ok(lines)
    }

    fn read_variant(&self, lines: Vec<Line>, start: usize) -> Result<Vec<Entry>, InputError> {
        let (mut rules, mut givens, mut layout) =
            (self.rules.clone(), Vec::new(), Layout::default());
        let mut section = Heading::Givens;
        for line in lines {
            let taken = match (heading(&line.text), section) {
                (Some((Heading::Version, rest)), _) => check_version(&[rest]),
                (Some((Heading::Rules, rest)), _) => rules.add_named(rest),
                (Some((heading, rest)), _) => {
                    section = heading;
                    let text = rest.to_owned();
                    layout.add(heading, Line { text, ..line })
                }
                (None, Heading::Givens) => {
                    givens.push(line.clone());
                    Ok(())
                }
                (None, Heading::Region | Heading::Cage) if !line.text.is_empty() => {
                    Err(line.error("expected a heading, such as `givens` or `cage`"))
                }
                (None, _) => layout.add(section, line.clone()),
            };
            taken.map_err(|error| error.at(line.number))?;
        }

        let named = self.shape.filter(|_| !rules.has(Rule::Samurai));
        let samurai = rules.has(Rule::Samurai).then_some(Shape::SAMURAI);
        let shape = samurai
            .or(named)
            .map_or_else(|| layout.shape(), |shape| Ok(Some(shape)))?;
        let mut entries = grid::read(&givens, shape, self.lines.alphabet.as_ref())?;
        if entries.is_empty() && !layout.is_empty() {
            let shape = shape.unwrap_or(Shape::CLASSIC);
            let puzzle =
                Puzzle::new(shape, &vec![0; shape.cell_count()]).map_err(InputError::new)?;
            entries.push(plain_entry(puzzle, start));
        } else if entries.is_empty() {
            refuse!("these rules are followed by no puzzle");
        }
        let ruled = |mut entry: Entry| {
            let rules = layout.complete(rules.clone(), entry.puzzle.shape())?;
            entry.puzzle = entry.puzzle.with_rules(rules)?;
            Ok(entry)
        };
        entries.into_iter().map(ruled).collect()
    }

    /// Adds the rules that the user named to the puzzles that have just been read.
    pub(super) fn apply_rules(&mut self) {
        if self.rules.is_classic() {
            return;
        }
        self.context.pattern = None;
        for found in &mut self.ready {
            let Found::Entry(entry) = found else { continue };
            let mut rules: Rules = entry.puzzle.rules().clone();
            rules.add_all(&self.rules);
            match entry.puzzle.clone().with_rules(rules) {
                Ok(puzzle) => entry.puzzle = puzzle,
                Err(error) => {
                    *found = Found::Malformed(super::Remark::new(entry.line, error.message()))
                }
            }
        }
    }
}

fn plain_entry(puzzle: Puzzle, line: usize) -> Entry {
    Entry {
        line: line as u64,
        ..puzzle.into()
    }
}
